import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { BY_LINES, e2e, haystack, isWindows, line } from "./harness.ts";

const HAY = { "in.txt": haystack(24, { 3: "alpha", 12: "beta", 20: "omega" }) };
const SHORT = { "in.txt": "alpha\nhay\nomega\n" };
/** For a script to start and end, also on a busy machine. */
const AMPLE_MILLISECONDS = isWindows ? 4000 : 1500;
const squeezed = (text: string) => text.replace(/\s/g, "");

e2e("--require keeps what a second command needs", HAY, async (box) => {
  const finds = (word: string) => box.finds({ "in.txt": word });
  const rules = [
    "--expect",
    "0",
    "--require",
    line(finds("beta")),
    "--require",
    `${line(finds("omega"))} {}`,
  ];
  const { stdout } = await box.mbr(0, ["in.txt", ...rules, "--", ...finds("alpha")]);
  assertEquals(squeezed(stdout), "alphabetaomega");
});

e2e("with --require, the search hears the same at any job count", SHORT, async (box) => {
  const check = box.script('if (!has("in.txt", "omega")) fail("syntax error");');
  const journal = async (jobs: string) => {
    const flags = [...BY_LINES, "--require", line(check), "-j", jobs, "-o", jobs];
    await box.mbr(0, ["in.txt", ...flags, "--", ...box.failsOn({ "in.txt": "alpha" })]);
    return box.read(`${jobs}/state/journal`).split("\n");
  };
  const [alone, together] = [await journal("1"), await journal("3")];
  assert(alone.some((entry) => entry.includes('"rejection":"syntax"')));
  assertEquals(alone.filter((entry) => !together.includes(entry)), []);
});

e2e("--differs-from keeps a difference, and each command's way of ending", SHORT, async (box) => {
  const wrong = box.program("wrong", box.script('console.log(has("in.txt", "alpha") ? 41 : 42);'));
  const right = box.program(
    "right",
    box.script('has("in.txt", "omega") ? console.log(42) : exit(1);'),
  );
  const { stdout } = await box.mbr(0, [
    "in.txt",
    ...BY_LINES,
    "--differs-from",
    right,
    "--",
    wrong,
  ]);
  assertEquals(squeezed(stdout), "alphaomega");
  const report = box.read("mbr-out/report.md");
  assertMatch(
    report,
    /`..wrong[.\w]*` \(.*`..right[.\w]*` \(.*\n41\n.*\n..right[.\w]*\n.*\n42\n/s,
  );
  assertEquals(report.includes(box.folder), false);
  const same = await box.mbr(3, ["in.txt", "--differs-from", wrong, "--", wrong]);
  assertStringIncludes(same.stderr, "same stdout");
});

e2e("--differs-from does not slip to output that differs on every run", SHORT, async (box) => {
  const [wrong, right] = [41, 42].map((answer) =>
    box.program(
      `prints${answer}`,
      box.script(`console.log(has("in.txt", "alpha") ? ${answer} : Math.random());`),
    )
  );
  const { stdout } = await box.mbr(0, [
    "in.txt",
    ...BY_LINES,
    "--differs-from",
    right,
    "--",
    wrong,
  ]);
  assertEquals(squeezed(stdout), "alpha");
});

e2e("--expect timeout keeps a hang", { "in.txt": "one\nhang\nthree\n" }, async (box) => {
  const command = box.script('if (has("in.txt", "hang")) await sleep(600);');
  const rules = ["--expect", "timeout", "--timeout", `${AMPLE_MILLISECONDS}ms`, "-j3", ...BY_LINES];
  assertEquals(squeezed((await box.mbr(0, ["in.txt", ...rules, "--", ...command])).stdout), "hang");
  assertEquals(box.report().signature, `--expect timeout --timeout ${AMPLE_MILLISECONDS}ms`);
});

e2e(
  "with no --timeout, a candidate that hangs is rejected",
  { "in.txt": "alpha\nguard\n" },
  async (box) => {
    const test = box.script(`if (!has("in.txt", "guard")) await sleep(600);
exit(has("in.txt", "alpha") ? 0 : 1);`);
    const { stdout } = await box.mbr(0, [
      "in.txt",
      "--expect",
      "0",
      ...BY_LINES,
      "-j8",
      "--",
      ...test,
    ]);
    assertEquals(stdout, "alpha\nguard\n");
    assertStringIncludes(box.read("mbr-out/events.ndjson"), '"verdict":"timeout"');
  },
);

e2e(
  "a machine that stalls for a while makes no wrong verdict",
  { "in.txt": "noise\nalpha\n" },
  async (box) => {
    // The first smaller input that fails stalls, and so does the run that times the best again.
    const test = box.script(`if (!has("in.txt", "alpha")) exit(1);
if (!has("in.txt", "noise") && once("first")) await sleep(600);
if (exists(outside("first")) && once("second")) await sleep(600);`);
    const { stdout } = await box.mbr(0, [
      "in.txt",
      "--expect",
      "0",
      ...BY_LINES,
      "-j1",
      "--",
      ...test,
    ]);
    assertEquals([stdout, box.exists("../second")], ["alpha\n", true]);
    assert(!box.read("mbr-out/events.ndjson").includes('"verdict":"timeout"'));
  },
);

e2e("another crash that turns up is kept, at its smallest", {
  ...HAY,
  "tool.sh": "#!/bin/sh\ngrep -q alpha in.txt || exit 0\n" +
    "grep -q omega in.txt && kill -SEGV $$\nkill -ABRT $$\n",
}, async (box) => {
  const { stdout, stderr } = await box.mbr(0, ["in.txt", "--", "./tool.sh"]);
  assertEquals(squeezed(stdout), "alphaomega");
  const [other, ...more] = box.report().otherFailures;
  assertEquals([other.signature, more], ["SIGABRT", []]);
  assertStringIncludes(stderr, `mbr-out/${other.path}`);
  assertEquals(squeezed(box.read(`mbr-out/${other.path}/in.txt`)), "alpha");
}, { posix: true });

e2e("a crash in code that mbr has changed is no other failure", {
  "a.rs": "fn at() -> usize { let one = 1; one + one }\nfn main() { vec![1][at()]; }\n",
}, async (box) => {
  const command = ["sh", "-c", "rustc -Awarnings a.rs && ./a"];
  await box.mbr(0, ["a.rs", "--shortest", "-j1", "--only-pass", "replace", "--", ...command]);
  assertEquals(box.report().otherFailures, []);
}, { posix: true, needs: ["rustc"] });
