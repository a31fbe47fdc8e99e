import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { e2e, fromSource, haystack, isBinary, MBR } from "./harness.ts";

const HAY = haystack(60, { 7: "alpha", 41: "omega" });
const BOTH = "#!/bin/sh\ngrep -q alpha in.txt && grep -q omega in.txt\n";
const FILES = { "in.txt": HAY, "both.sh": BOTH };
const SCRIPT = ["in.txt", "--expect", "0", "--", "./both.sh"];
const squeezed = (text: string) => text.replace(/\s/g, "");

e2e("a run leaves a whole result folder, and the user's files as they were", FILES, async (box) => {
  const { stdout, stderr } = await box.mbr(0, ["--env", "TOKEN=hush-hush", ...SCRIPT]);
  assertEquals(squeezed(stdout), "alphaomega");
  assertEquals(box.tree("mbr-out/reduced"), { "in.txt": stdout });
  assertStringIncludes(stderr, "result: mbr-out/reduced/in.txt");
  assertEquals(box.list(), ["both.sh", "in.txt", "mbr-out"]);
  assertEquals(box.read("in.txt"), HAY);
  assertEquals(box.list(box.tmp), []);
  assertEquals(box.list("mbr-out"), [
    "events.ndjson",
    "reduced",
    "reduction.diff",
    "report.html",
    "report.json",
    "report.md",
    "reproduce.sh",
    "state",
  ]);
  const { status, original, final, command } = box.report();
  assertEquals([status, original.bytes, final.bytes], ["completed", HAY.length, stdout.length]);
  assertEquals(command, ["./both.sh"]);
  for (const name of ["report.json", "report.md", "report.html", "events.ndjson"]) {
    assert(!box.read(`mbr-out/${name}`).includes("hush-hush"), name);
  }
  const events = box.read("mbr-out/events.ndjson").trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  assertEquals([events.at(-1).type, events.at(-1).status], ["finished", "completed"]);
  await box.mbr(0, [], { program: [box.path("mbr-out/reproduce.sh")] });
  await box.mbr(0, ["replay", "mbr-out"]);
});

e2e(
  "--json prints the report alone, and a second run takes the next folder",
  FILES,
  async (box) => {
    box.write("mbr-out/mine.txt", "mine");
    const { stdout, stderr } = await box.mbr(0, ["--json", "-q", ...SCRIPT]);
    assertEquals(JSON.parse(stdout), box.report("mbr-out-2"));
    assertEquals(stderr, "");
    assertEquals(box.list("mbr-out"), ["mine.txt"]);
  },
);

e2e(
  "one job makes no run but the search's, three before it and three after",
  FILES,
  async (box) => {
    box.write("both.sh", BOTH.replace("\n", `\necho >> '${box.top}/calls'\n`));
    await box.mbr(0, ["-j1", ...SCRIPT]);
    const { tests, passes } = box.report();
    assertEquals(tests.executed, box.read("../calls").length);
    const searched = passes.reduce((sum: number, pass: { tests: number }) => sum + pass.tests, 0);
    assertEquals(tests.executed, searched + 6);
  },
);

e2e("the result has the same bytes at 1, 3 and 16 jobs", {
  "a.js": "function f(a, b) {\n  let t = a + b;\n  return g(t, [1, 2, boom]);\n}\n" +
    "const unused = { x: 1, y: [2, 3] };\nfunction g(u, v) { if (u) { spark(v); } }\nf(1, 2);\n",
  "test.sh": "#!/bin/sh\ngrep -q 'boom *]' a.js && grep -q 'spark *(' a.js && " +
    "[ $(tr -cd '({' < a.js | wc -c) = $(tr -cd ')}' < a.js | wc -c) ]\n",
}, async (box) => {
  for (const jobs of ["1", "3", "16"]) {
    await box.mbr(0, ["a.js", "-j", jobs, "-o", jobs, "--expect", "0", "--", "./test.sh"]);
    assertEquals(box.tree(`${jobs}/reduced`), box.tree("1/reduced"));
  }
  assert(box.report("1").final.bytes < 30);
});

e2e("a project loses files, and its support comes back pristine", {
  "src/a.txt": HAY,
  "src/deep/b.txt": "noise\n",
  "src/keep.cfg": "kept as it is\n",
  "src/big.log": "left out\n",
  "run.sh": "#!/bin/sh\n[ -e src/big.log ] && exit 2\necho x >> src/keep.cfg; touch built.o\n" +
    "grep -qs alpha src/a.txt\n",
}, async (box) => {
  const rules = ["--protect", "*.cfg", "--exclude", "*.log", "--expect", "0"];
  await box.mbr(0, ["--workspace", ".", "src", ...rules, "--", "./run.sh"]);
  const tree = box.tree("mbr-out/reduced");
  assertEquals(Object.keys(tree), ["run.sh", "src/a.txt", "src/keep.cfg"]);
  assertEquals([squeezed(tree["src/a.txt"]), tree["src/keep.cfg"]], ["alpha", "kept as it is\n"]);
});

e2e("--stdin, --env and {} reach the command", FILES, async (box) => {
  const command = ["sh", "-c", 'grep "$WORD" && grep -q omega "$0"', "{}"];
  const options = ["--stdin", "--env", "WORD=alpha", "--stdout-contains", "alpha"];
  const { stdout } = await box.mbr(0, ["in.txt", ...options, "--", ...command]);
  assertEquals(squeezed(stdout), "alphaomega");
});

e2e("a config file says it all, and flags win", {
  ...FILES,
  "mbr.json": '\ufeff{\r\n"paths": ["in.txt"], "command": ["./both.sh"], "expect": 0,\r\n' +
    '"output": "from-config", "max-tests": 5, "quiet": true}',
}, async (box) => {
  await box.mbr(0, ["--config", "mbr.json", "--max-tests", "9999"]);
  assertEquals(squeezed(box.read("from-config/reduced/in.txt")), "alphaomega");
});

e2e("check says what would be kept, in flags that can be pasted back", {
  "in.txt": HAY,
  "tool.sh":
    "#!/bin/sh\ngrep -q alpha in.txt || exit 0\necho 'error: the table is full' >&2; exit 3\n",
}, async (box) => {
  const { stdout } = await box.mbr(0, ["check", "in.txt", "--", "./tool.sh"]);
  assertStringIncludes(stdout, "error: the table is full");
  assertEquals(box.list(), ["in.txt", "tool.sh"]);
  const flags = /^as flags: (.*)/m.exec(stdout)![1];
  const paste = ["sh", "-c", `"$@" in.txt ${flags} -- ./tool.sh`, "sh"];
  assertEquals(squeezed((await box.mbr(0, MBR, { program: paste })).stdout), "alpha");
});

e2e(
  "help leads with examples, and passes lists names that --only-pass takes",
  FILES,
  async (box) => {
    assertMatch((await box.mbr(0, ["--help"])).stdout, /^.*\n\nExamples:\n {2}mbr bug\.c/);
    assertMatch((await box.mbr(0, ["--version"])).stdout, /^mbr \d+\.\d+\.\d+\n$/);
    assertMatch((await box.mbr(0, ["passes"])).stdout, /^line +classic/m);
    await box.mbr(0, ["--strategy", "classic", "--only-pass", "line", ...SCRIPT]);
    assertEquals(box.read("mbr-out/reduced/in.txt"), "alpha\nomega\n");
  },
);

e2e("the library's entry point is the command line too", FILES, async (box) => {
  const { stdout } = await box.mbr(0, SCRIPT, { program: fromSource(["-A"], "mod.ts") });
  assertEquals(squeezed(stdout), "alphaomega");
}, { ignore: isBinary });
