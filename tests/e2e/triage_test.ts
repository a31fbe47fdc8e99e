import {
  assert,
  assertEquals,
  assertLessOrEqual,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { generate } from "../../bench/triage/findings.ts";
import { replayTriage, resumeTriage, triage } from "../../mod.ts";
import {
  e2e,
  flagsFor,
  haystack,
  isBinary,
  line,
  lockedDown,
  MBR,
  REPRODUCE,
  ROOT,
  until,
} from "./harness.ts";

const posix = true;
/** Each word is a bug at a line of its own. It reads a file, or else stdin. */
const TOOL = String.raw`#!/bin/sh
text=$(cat "$@")
crash() { echo "tool: tool.c:$1: run: Assertion '$2' failed." >&2; exit 134; }
case $text in
  *alpha*) crash 10 first ;;
  *beta*) crash 20 second ;;
  *gamma*delta*) crash 30 third ;;
  *delta*) crash 40 '<b>|fourth' ;;
  *loop*) exec sleep 60 ;;
  *coin*) mkdir "$MBR_WRITABLE/tossed" 2>/dev/null && crash 50 fifth ;;
  *@@*|*typo*) echo "error: unexpected token" >&2; exit 1 ;;
esac
exit 0
`;
const noisy = (word, lines = 6) => haystack(lines, { 2: word });
const TWO_BUGS = { "tool": TOOL, "in/a": noisy("alpha"), "in/b": noisy("beta") };

function found(box, output = "mbr-out") {
  return Object.fromEntries(
    box.report(output).bugs.map(({ reproducer, count }) => [
      box.read(`${output}/${reproducer.path}`).trim(),
      count,
    ]),
  );
}

async function compile(box, compiler, source, ...flags) {
  const args = [join(ROOT, "bench/triage", source), "-g", ...flags, "-o", "parser"];
  await box.mbr(0, args, { program: [compiler] });
}

e2e(
  "five planted bugs give five results, in one run of each input and 150 a bug",
  {},
  async (box) => {
    await compile(box, "gcc", "settings.c", "-DMAIN", "-DCHECKS");
    generate(box.path("found"), 40);
    await box.mbr(0, ["triage", "found", "-j1", "--", "./parser", "{}"]);
    const { bugs, tests } = box.report();
    assertEquals(bugs.map(({ count, status }) => [count, status]), Array(5).fill([8, "completed"]));
    assertLessOrEqual(tests, 40 + 5 * 150);
    for (const { reproducer } of bugs) assertLessOrEqual(reproducer.bytes, 20);
  },
  { posix, needs: ["gcc"] },
);

e2e("under libFuzzer, aborts through one helper are told apart by their callers", {
  "found/a": new Uint8Array([73, 77, 72, 2, 255, 255]),
  "found/b": new Uint8Array([73, 77, 84, 3, 37, 255, 0]),
}, async (box) => {
  await compile(box, "clang", "image.c", "-fsanitize=fuzzer,address");
  await box.mbr(4, ["triage", "found", "-j1", "--max-tests", "30", "--", "./parser", "{}"]);
  const stacks = box.report().bugs.map(({ failure }) =>
    /at (\w+) .* from (\w+)/.exec(failure.at(-1))
  );
  assertEquals(stacks.map((names) => names.slice(1).join()).sort(), [
    "die,read_header",
    "die,read_text",
  ]);
  const { stderr } = await box.mbr(2, [
    "triage",
    "found",
    "-o",
    "other",
    "--",
    "./parser",
    "-runs=1",
  ]);
  assertStringIncludes(stderr, "starts to fuzz");
  assert(!box.exists("other"));
}, { posix, needs: ["clang"] });

e2e("two callers of one assertion are two bugs, and replay sees a new build of a copied program", {
  "parser.c": `#include <assert.h>
    #include <stdio.h>
    #include <string.h>
    char text[99];
    void need(int holds) { assert(holds); }
    void tag(void) { need(FIXED || !strstr(text, "<t>")); }
    void entity(void) { need(!strstr(text, "&&&")); }
    int main(void) { fread(text, 1, 98, stdin); tag(); entity(); }`,
  "in/a": "a <t>",
  "in/b": "b &&& b",
  "in/c": "c c <t> c",
}, async (box) => {
  const build = (flag) =>
    box.mbr(0, ["-g", flag, "parser.c", "-o", "parser"], { program: ["gcc"] });
  await build("-DFIXED=0");
  await box.mbr(0, ["triage", "in", "-j1", "--with", "parser", "--", "./parser"]);
  assertEquals(found(box), { "<t>": 2, "&&&": 1 });
  await build("-DFIXED=1");
  const { stdout } = await box.mbr(0, ["replay", "mbr-out"]);
  assertEquals(stdout.match(/^\w+/gm), ["fixed", "fails"]);
}, { posix, needs: ["gcc", "gdb"] });

e2e("AFL's folder is read as it is, and what shows no bug is listed apart", {
  "tool": TOOL,
  "out/main/fuzzer_stats": "alpha",
  "out/main/queue/id:000000": "beta",
  "out/main/crashes/README.txt": "beta",
  "out/main/crashes/id:000000,sig:11,src:000001": noisy("alpha", 9),
  "out/main/crashes/id:000001,sig:11,src:000002": noisy("alpha", 9),
  "out/main/crashes/é <i>`\x1b[2J.txt": noisy("gamma\ndelta"),
  "out/main/crashes/empty": "",
  "out/main/crashes/invalid": "typo",
  "out/main/crashes/once": "coin",
  "out/main/hangs/id:000000": "loop",
}, async (box) => {
  const raw = String.raw`printf 'alpha\0\377' > "out/main/crashes/$(printf 'caf\351')"`;
  if (Deno.build.os === "linux") await box.mbr(0, ["-c", raw], { program: ["sh"] });
  const before = box.list("out/main/crashes");
  const args = ["triage", "out", "-j2", "-o", "out/bugs", "--timeout", "2s", "--", "./tool", "@@"];
  const { stdout, stderr } = await box.mbr(0, args);
  assertEquals(box.list("out/main/crashes"), before);
  // No input has the last bug: it turns up when gamma is cut.
  const results = Object.entries(found(box, "out/bugs")).map((
    [text, count],
  ) => [text.replace(/\s/g, ""), count]);
  assertEquals(results, [["alpha", Deno.build.os === "linux" ? 3 : 2], ["gammadelta", 1], [
    "delta",
    0,
  ]]);
  const { apart, bugs } = box.report("out/bugs");
  assertEquals(
    Object.entries(apart).map((
      [kind, { examples }],
    ) => [kind, ...examples.map((path) => path.slice(9))]),
    [["flaky", "crashes/once"], ["hang", "hangs/id:000000"], ["rejected", "crashes/invalid"], [
      "pass",
      "crashes/empty",
    ]],
  );
  assertEquals(bugs[1].reproducer.path, `${bugs[1].name}/reduced/input.txt`);
  const [markdown, html, list] = ["report.md", "report.html", "inputs.ndjson"].map((name) =>
    box.read(`out/bugs/${name}`)
  );
  for (const text of [stdout, stderr, markdown, html, list]) assert(!text.includes("\x1b"));
  assertNotMatch(html, /<i>|<b>\|/);
  assertEquals(list.trim().split("\n").length, box.report("out/bugs").inputs);

  await box.mbr(4, ["triage", "out", "--max-tests", "1", "--", "./tool", "@@"]);
  assertEquals(box.report().inputs, box.report("out/bugs").inputs, "a result is no input");

  await box.mbr(0, ["replay", `out/bugs/${bugs[0].name}`]);
  await box.mbr(134, [], { program: [box.path(`out/bugs/${bugs[1].name}/${REPRODUCE}`)] });
}, { posix });

e2e(
  "a budget leaves a result for each bug, resume takes in new inputs, and replay finds the fixes",
  TWO_BUGS,
  async (box) => {
    await box.mbr(4, ["triage", "in", "-j1", "--max-tests", "20", "--", "./tool"]);
    const { bugs } = box.report();
    assertEquals(bugs.map(({ reproducer }) => box.exists(`mbr-out/${reproducer.path}`)), [
      true,
      true,
    ]);
    await box.mbr(0, ["resume", `mbr-out/${bugs[0].name}`]);
    box.write("in/c", noisy("delta"));
    box.write("in/d", noisy("alpha", 20));
    await box.mbr(0, ["resume", "mbr-out"]);
    assertEquals(found(box), { alpha: 2, beta: 1, delta: 1 });
    const { tests } = box.report();
    const { stdout } = await box.mbr(0, ["resume", "mbr-out", "--json"]);
    assertEquals(JSON.parse(stdout).tests - tests, 2, "only the control runs");

    box.write("tool", TOOL.replace("crash 10 first", "").replace("20 second", "21 other"));
    const replayed = await box.mbr(0, ["replay", "mbr-out"]);
    assertMatch(replayed.stdout, /^fixed +first/m);
    assertMatch(replayed.stdout, /^changed +second.*now: other/m);
    assertMatch(replayed.stdout, /^fails +b-fourth/m);
    box.write("tool", "#!/bin/sh\n");
    await box.mbr(3, ["replay", "mbr-out"]);
  },
  { posix },
);

for (const [signal, code] of [["SIGINT", 130], ["SIGKILL", 137]]) {
  e2e(`a triage resumes after ${signal}`, {
    ...TWO_BUGS,
    // The twelfth run waits for the signal.
    "tool": TOOL.replace(
      "text=",
      'echo >> "$MBR_WRITABLE/runs"\n[ $(wc -l < "$MBR_WRITABLE/runs") = 12 ] && touch "$MBR_WRITABLE/waits" && sleep 60\ntext=',
    ),
  }, async (box) => {
    const { child, finished } = box.start(["triage", "in", "-j1", "--", "./tool", "{}"]);
    await until("a run waits", () => box.exists("../waits"));
    child.kill(signal);
    assertEquals((await finished).code, code);
    if (signal === "SIGINT") assertEquals(Object.keys(found(box)).length, 2);
    await box.mbr(0, ["resume", "mbr-out"]);
    assertEquals(found(box), { alpha: 1, beta: 1 });
  }, { posix });
}

e2e("two bugs behind one message are both found, and one bug is not found twice", {
  "tool": `#!/bin/sh\ngrep -Eq 'alpha|beta' "$1" || exit 0\necho 'internal error' >&2\nexit 3\n`,
  "in/a": noisy("alpha"),
  "in/b": noisy("alpha", 7),
  "in/c": noisy("beta", 8),
  "in/d": noisy("beta", 9),
  "in/e": noisy("beta", 10),
}, async (box) => {
  await box.mbr(0, ["triage", "in", "-j1", "--", "./tool", "{}"]);
  assertEquals(found(box), { alpha: 2, beta: 3 });
  assertStringIncludes(box.read("mbr-out/report.md"), "the two may be one bug");
}, { posix });

e2e("groups whose results are alike are merged", {
  "tool": TOOL.replace("*alpha*)", "*beta*alpha*) crash 10 other ;;\n*alpha*)").replace(
    "*beta*) crash 20 second ;;",
    "",
  ),
  "in/a": noisy("alpha"),
  "in/b": noisy("beta alpha"),
}, async (box) => {
  await box.mbr(0, ["triage", "in", "-j1", "--", "./tool", "{}"]);
  assertEquals(found(box), { alpha: 2 });
  assertEquals(box.list("mbr-out").length, 6);
}, { posix });

e2e("a crash on empty input is a bug like any other", {
  "tool": TOOL.replace("*alpha*)", '"") crash 5 empty ;;\n*alpha*)'),
  "in/a": "",
  "in/b": noisy("beta"),
}, async (box) => {
  await box.mbr(0, ["triage", "in", "-j1", "--", "./tool", "{}"]);
  assertEquals(found(box), { "": 1, "beta": 1 });
  assertMatch((await box.mbr(0, ["replay", "mbr-out"])).stdout, /^fails +empty/m);
}, { posix });

e2e("workers alone can do a triage, of inputs with several extensions", {
  ...TWO_BUGS,
  "in/c.txt": noisy("delta"),
}, async (box) => {
  const worker = line([...MBR, "worker", "-j2"]);
  await box.mbr(0, ["triage", "in", "-j0", "--worker", worker, "--", "./tool", "{}"]);
  assertEquals(found(box), { alpha: 1, beta: 1, delta: 1 });
}, { posix });

e2e(
  "a triage and its resume work under the flags that mbr permissions prints",
  TWO_BUGS,
  async (box) => {
    const args = ["triage", "in", "-j1", "--with", "tool", "--", "sh", "-c", "./tool < {}"];
    const options = lockedDown(await flagsFor(box, args));
    await box.mbr(0, args, options);
    await box.mbr(0, ["resume", "mbr-out"], options);
    assertEquals(found(box), { alpha: 1, beta: 1 });
  },
  { posix, ignore: isBinary },
);

e2e(
  "a triage that cannot begin says why, and leaves nothing",
  { ...TWO_BUGS, "none/README": "" },
  async (box) => {
    const refused = async (code, args, reason) =>
      assertStringIncludes((await box.mbr(code, ["triage", ...args])).stderr, reason);
    await refused(2, ["none", "--", "./tool"], "there is no input in none");
    await refused(2, ["gone", "--", "./tool"], "cannot read gone");
    await refused(2, ["in", "--in-place", "--", "./tool"], "does not take --in-place");
    await refused(5, ["in", "--", "./missing", "{}"], "cannot start");
    assert(!box.exists("mbr-out"));
    await refused(3, ["in", "--", "true"], "found 0 bugs in 2 inputs");
  },
  { posix },
);

e2e("the library triages, resumes and replays, and every bug is rough before any is polished", {
  ...TWO_BUGS,
  "tool": TOOL.replace("*alpha*)", "*a1*a2*a3*a4*a5*a6*a7*a8*) crash 5 long ;;\n*alpha*)"),
  "in/a": [1, 2, 3, 4, 5, 6, 7, 8].map((at) => noisy(`a${at}`)).join(""),
}, async (box) => {
  const turns = [];
  const options = { cwd: box.folder, paths: ["in"], command: ["./tool", "{}"], jobs: 1 };
  const { status, bugs } = await triage({
    ...options,
    output: "bugs",
    maxTests: 110,
    onEvent: ({ type, bug }) => type === "reduced" && turns.push(bug.name),
  });
  assertEquals([status, bugs.length], ["budget-exhausted", 2]);
  assertEquals(turns.slice(0, 2).sort(), bugs.map(({ name }) => name).sort());
  assertMatch(turns[2], /^long/);
  const signal = AbortSignal.abort();
  assertEquals((await resumeTriage(box.path("bugs"), { signal })).inputs, 2);
  assertEquals((await replayTriage(box.path("bugs"))).map(({ verdict }) => verdict), [
    "fails",
    "fails",
  ]);
}, { posix });

e2e("a tool that is copied with the input has its bugs told apart by their lines", {
  "tool.js": `const text = require("fs").readFileSync(0, "utf8");
function first() { return null.x; }
function second() { return null.x; }
if (text.includes("a")) first();
if (text.includes("b")) second();
`,
  "in/a": "a",
  "in/b": "b",
}, async (box) => {
  await box.mbr(4, [
    "triage",
    "in",
    "-j1",
    "--with",
    "tool.js",
    "--max-tests",
    "8",
    "--",
    "node",
    "tool.js",
  ]);
  const places = box.report().bugs.map(({ title }) => title.replace(/.* in /, ""));
  assertEquals(places.sort(), ["first (tool.js:2)", "second (tool.js:3)"]);
}, { needs: ["node"] });
