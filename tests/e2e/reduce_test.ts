import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { pasteable } from "../../src/report/pasteable.ts";
import {
  BY_LINES,
  e2e,
  fromSource,
  haystack,
  isBinary,
  isWindows,
  MBR,
  REPRODUCE,
  typeLine,
} from "./harness.ts";

const HAY = haystack(60, { 7: "alpha", 41: "omega" });
const FILES = { "in.txt": HAY };
const SHORT = { "in.txt": "alpha\nhay\nomega\n" };
const both = (box) => box.finds({ "in.txt": ["alpha", "omega"] });
const onBoth = (box) => ["in.txt", "--expect", "0", "--", ...both(box)];
const squeezed = (text: string) => text.replace(/\s/g, "");

e2e("a run leaves a whole result folder, and the user's files as they were", FILES, async (box) => {
  const test = box.program("both", both(box));
  const args = ["in.txt", "--env", "TOKEN=hush-hush", "--expect", "0", "--", test];
  const { stdout, stderr } = await box.mbr(0, args);
  assertEquals(squeezed(stdout), "alphaomega");
  assertEquals(box.tree("mbr-out/reduced"), { "in.txt": stdout });
  assertStringIncludes(stderr, "result: mbr-out/reduced/in.txt");
  assertEquals(box.list(), [test.slice(2), "in.txt", "mbr-out"]);
  assertEquals(box.read("in.txt"), HAY);
  assertEquals(box.list(box.tmp), []);
  assertEquals(box.list("mbr-out"), [
    "events.ndjson",
    "reduced",
    "reduction.diff",
    "report.html",
    "report.json",
    "report.md",
    ...isWindows ? ["reproduce.cmd"] : [],
    "reproduce.sh",
    "state",
  ]);
  const { status, original, final, command } = box.report();
  assertEquals([status, original.bytes, final.bytes], ["completed", HAY.length, stdout.length]);
  assertEquals(command, [test]);
  for (const name of ["report.json", "report.md", "report.html", "events.ndjson"]) {
    assert(!box.read(`mbr-out/${name}`).includes("hush-hush"), name);
  }
  const events = box.read("mbr-out/events.ndjson").trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  assertEquals([events.at(-1).type, events.at(-1).status], ["finished", "completed"]);
  await box.mbr(0, [], { program: [box.path(`mbr-out/${REPRODUCE}`)] });
  await box.mbr(0, ["replay", "mbr-out"]);
});

e2e(
  "--json prints the report alone, and a second run takes the next folder",
  FILES,
  async (box) => {
    box.write("mbr-out/mine.txt", "mine");
    const { stdout, stderr } = await box.mbr(0, ["--json", "-q", ...onBoth(box)]);
    assertEquals(JSON.parse(stdout), box.report("mbr-out-2"));
    assertEquals(stderr, "");
    assertEquals(box.list("mbr-out"), ["mine.txt"]);
  },
);

e2e(
  "one job makes no run but the search's, three before it and three after",
  SHORT,
  async (box) => {
    const test = box.script('append(outside("calls"), "."); exit(has("in.txt", "alpha") ? 0 : 1);');
    // Without the last flag, a run that a busy machine has slowed would be repeated.
    await box.mbr(0, ["-j1", "in.txt", "--expect", "0", "--allow-new-errors", "--", ...test]);
    const { tests, passes } = box.report();
    assertEquals(tests.executed, box.read("../calls").length);
    const searched = passes.reduce((sum: number, pass: { tests: number }) => sum + pass.tests, 0);
    assertEquals(tests.executed, searched + 6);
  },
);

e2e("the result has the same bytes at 1, 3 and 16 jobs", {
  "a.js": "function f(a, b) {\n  let t = a + b;\n  return g(t, [1, 2, boom]);\n}\n" +
    "const unused = { x: 1, y: [2, 3] };\nfunction g(u, v) { if (u) { spark(v); } }\nf(1, 2);\n",
}, async (box) => {
  const test = box.finds({ "a.js": ["[", "boom]", "spark(", ")"] });
  for (const jobs of ["1", "3", "16"]) {
    await box.mbr(0, ["a.js", "-j", jobs, "-o", jobs, "--expect", "0", "--", ...test]);
    assertEquals(box.tree(`${jobs}/reduced`), box.tree("1/reduced"));
  }
  assert(box.report("1").final.bytes < 30);
});

e2e("a project loses files, and its support comes back pristine", {
  "src/a.txt": "hay\nalpha\n",
  "src/deep/b.txt": "noise\n",
  "src/keep.cfg": "kept as it is\n",
  "src/big.log": "left out\n",
}, async (box) => {
  const test = box.program(
    "run",
    box.script(`if (exists("src/big.log")) exit(2);
append("src/keep.cfg", "x");
append("built.o", "");
exit(has("src/a.txt", "alpha") ? 0 : 1);`),
  );
  const rules = ["--protect", "*.cfg", "--exclude", "*.log", "--expect", "0"];
  await box.mbr(0, ["--workspace", ".", "src", ...rules, "--", test]);
  const tree = box.tree("mbr-out/reduced");
  assertEquals(Object.keys(tree), [test.slice(2), "src/a.txt", "src/keep.cfg"]);
  assertEquals([squeezed(tree["src/a.txt"]), tree["src/keep.cfg"]], ["alpha", "kept as it is\n"]);
});

e2e("--stdin, --env and {} reach the command", SHORT, async (box) => {
  const command = box.script(`const fed = await new Response(Deno.stdin.readable).text();
if (fed.includes(Deno.env.get("WORD")) && has(args[0], "omega")) console.log("both");`);
  const options = ["--stdin", "--env", "WORD=alpha", "--stdout-contains", "both", ...BY_LINES];
  const { stdout } = await box.mbr(0, ["in.txt", ...options, "--", ...command, "{}"]);
  assertEquals(squeezed(stdout), "alphaomega");
});

e2e("a config file says it all, and flags win", FILES, async (box) => {
  box.write(
    "mbr.json",
    `\ufeff{\r\n"paths": ["in.txt"], "command": ${JSON.stringify(both(box))}, "expect": 0,\r\n` +
      '"output": "from-config", "max-tests": 5, "quiet": true}',
  );
  await box.mbr(0, ["--config", "mbr.json", "--max-tests", "9999"]);
  assertEquals(squeezed(box.read("from-config/reduced/in.txt")), "alphaomega");
});

e2e("check says what would be kept, in flags that can be pasted back", SHORT, async (box) => {
  const tool = box.script(
    `if (has("in.txt", "alpha")) fail('error: the "table" is full & <shut>', 3);`,
  );
  const { stdout } = await box.mbr(0, ["check", "in.txt", "--", ...tool]);
  assertStringIncludes(stdout, 'error: the "table" is full');
  assertEquals(box.list(), ["in.txt"]);
  const flags = /^as flags: (.*)/m.exec(stdout)![1];
  const typed = `${pasteable([...MBR, "in.txt", ...BY_LINES])} ${flags} -- ${pasteable(tool)}`;
  assertEquals(squeezed((await typeLine(box, 0, typed)).stdout), "alpha");
});

e2e(
  "help leads with examples, and passes lists names that --only-pass takes",
  FILES,
  async (box) => {
    assertMatch((await box.mbr(0, ["--help"])).stdout, /^.*\n\nExamples:\n {2}mbr bug\.c/);
    assertMatch((await box.mbr(0, ["--version"])).stdout, /^mbr \d+\.\d+\.\d+\n$/);
    assertMatch((await box.mbr(0, ["passes"])).stdout, /^line +classic/m);
    await box.mbr(0, ["--strategy", "classic", "--only-pass", "line", ...onBoth(box)]);
    assertEquals(box.read("mbr-out/reduced/in.txt"), "alpha\nomega\n");
  },
);

e2e("the library's entry point is the command line too", FILES, async (box) => {
  const { stdout } = await box.mbr(0, onBoth(box), { program: fromSource(["-A"], "mod.ts") });
  assertEquals(squeezed(stdout), "alphaomega");
}, { ignore: isBinary });
