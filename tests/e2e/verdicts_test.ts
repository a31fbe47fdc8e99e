import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { e2e, haystack } from "./harness.ts";

const HAY = { "in.txt": haystack(24, { 3: "alpha", 12: "beta", 20: "omega" }) };
const squeezed = (text: string) => text.replace(/\s/g, "");

/** Shell lines that set `run` to the number of earlier runs. It takes one job. */
const COUNT = 'read run < "$COUNTER"; echo $((run + 1)) > "$COUNTER"\n';
const counting = (top: string) => {
  Deno.writeTextFileSync(`${top}/counter`, "0\n");
  return ["-j1", "--env", `COUNTER=${top}/counter`];
};

e2e("--require keeps what a second command needs", HAY, async (box) => {
  const rules = [
    "--expect",
    "0",
    "--require",
    "grep -q 'beta' {}",
    "--require",
    "grep omega in.txt",
  ];
  const { stdout } = await box.mbr(0, ["in.txt", ...rules, "--", "grep", "alpha", "in.txt"]);
  assertEquals(squeezed(stdout), "alphabetaomega");
});

e2e("--differs-from keeps a difference, and each command's way of ending", {
  ...HAY,
  "wrong.sh": "#!/bin/sh\nif grep -q alpha in.txt; then echo 41; else echo 42; fi\n",
  "right.sh": "#!/bin/sh\ngrep -q omega in.txt && echo 42\n",
}, async (box) => {
  const { stdout } = await box.mbr(0, [
    "in.txt",
    "--differs-from",
    "./right.sh",
    "--",
    "./wrong.sh",
  ]);
  assertEquals(squeezed(stdout), "alphaomega");
  const report = box.read("mbr-out/report.md");
  assertMatch(report, /Attach `.\/wrong.sh`, `.\/right.sh`.*\n41\n.*\n.\/right.sh\n.*\n42\n/s);
  assertEquals(report.includes(box.folder), false);
  const same = await box.mbr(3, ["in.txt", "--differs-from", "./wrong.sh", "--", "./wrong.sh"]);
  assertStringIncludes(same.stderr, "same stdout");
});

e2e("--expect timeout keeps a hang", { "in.txt": "one\nhang\nthree\n" }, async (box) => {
  const command = ["sh", "-c", "grep -q hang in.txt && sleep 600"];
  const rules = ["--expect", "timeout", "--timeout", "1s", "-j", "8"];
  assertEquals(squeezed((await box.mbr(0, ["in.txt", ...rules, "--", ...command])).stdout), "hang");
  assertEquals(box.report().signature, "--expect timeout --timeout 1000ms");
});

e2e("with no --timeout, a candidate that hangs is rejected", {
  "in.txt": "alpha\nguard\n",
  "test.sh": "#!/bin/sh\ngrep -q guard in.txt || sleep 600\ngrep -q alpha in.txt\n",
}, async (box) => {
  const only = ["--strategy", "classic", "--only-pass", "line", "-j", "8"];
  const { stdout } = await box.mbr(0, ["in.txt", "--expect", "0", ...only, "--", "./test.sh"]);
  assertEquals(stdout, "alpha\nguard\n");
  assertStringIncludes(box.read("mbr-out/events.ndjson"), '"verdict":"timeout"');
});

e2e("a machine that stalls for a while makes no wrong verdict", {
  "in.txt": "noise\nalpha\n",
  // The first smaller input that fails stalls, and so does the run that times the best again.
  "test.sh": "#!/bin/sh\ngrep -q alpha in.txt || exit 1\n" +
    'if ! grep -q noise in.txt && mkdir "$TOP/first"; then sleep 600; fi\n' +
    'if [ -e "$TOP/first" ] && mkdir "$TOP/second"; then sleep 600; fi\n',
}, async (box) => {
  const options = [
    "--strategy",
    "classic",
    "--only-pass",
    "line",
    "-j1",
    "--env",
    `TOP=${box.top}`,
  ];
  const { stdout } = await box.mbr(0, ["in.txt", "--expect", "0", ...options, "--", "./test.sh"]);
  assertEquals([stdout, box.exists("../second")], ["alpha\n", true]);
  assert(!box.read("mbr-out/events.ndjson").includes('"verdict":"timeout"'));
});

e2e("a failure that shows in 70% of runs reduces as far as a steady one", {
  ...HAY,
  "tool.sh": `#!/bin/sh\n${COUNT}` +
    `case $((run % 20)) in $MISSES) exit 0;; esac\n` +
    "grep -q alpha in.txt && grep -q omega in.txt || exit 0\necho 'error: lost update' >&2; exit 1\n",
}, async (box) => {
  const script = box.read("tool.sh");
  box.write("steady.sh", script.replace("$MISSES", "none"));
  box.write("flaky.sh", script.replace("$MISSES", "1|5|6|7|13|18"));
  const steady = await box.mbr(0, [
    "in.txt",
    "-o",
    "steady",
    ...counting(box.top),
    "--",
    "./steady.sh",
  ]);
  const refused = await box.mbr(3, ["in.txt", ...counting(box.top), "--", "./flaky.sh"]);
  assertEquals(box.report().status, "baseline-unstable");
  assertMatch(refused.stderr, /showed in 1\d of 22 runs/);
  const advice = /--repeat \d+ --quorum \d+/.exec(refused.stderr)![0].split(" ");
  const flaky = await box.mbr(0, ["in.txt", ...advice, ...counting(box.top), "--", "./flaky.sh"]);
  assertEquals(flaky.stdout, steady.stdout);
  const mostRuns = box.report("steady").tests.executed * Number(advice[1]);
  assert(box.report().tests.executed < mostRuns, "a verdict ends at its first hit");
});

e2e("a result that does not confirm gives way to the last one that does", {
  ...HAY,
  // Once, and only after real progress, it lets through a candidate that lacks the failure.
  "test.sh": "#!/bin/sh\nif grep -q alpha in.txt && grep -q omega in.txt; then\n" +
    '  [ $(wc -l < in.txt) -lt 24 ] && touch "$TOP/shrunk"\n  exit 0\nfi\n' +
    '[ -e "$TOP/shrunk" ] && grep -q omega in.txt && mkdir "$TOP/slipped"\n',
}, async (box) => {
  const options = ["-j1", "--env", `TOP=${box.top}`, "--expect", "0", "--in-place"];
  const { stderr } = await box.mbr(6, ["in.txt", ...options, "--", "./test.sh"]);
  assertStringIncludes(stderr, "the last earlier result that confirms is saved");
  assertEquals(box.report().status, "final-failed");
  assertMatch(box.read("in.txt"), /alpha[^]*omega/);
  assert(box.read("in.txt").length < HAY["in.txt"].length);
  assertEquals(box.read("mbr-out/reduced/in.txt"), box.read("in.txt"));
  await box.mbr(0, ["replay", "mbr-out"]);
});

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
});

e2e("a flaky test that hangs on empty input is diagnosed at one job", {
  "a.txt": "a\n",
  "test.sh": `#!/bin/sh
[ -s a.txt ] || sleep 1000
rmdir "$OUT/odd" 2>/dev/null && exit 0
mkdir "$OUT/odd"; echo "error: boom"; exit 1`,
}, async (box) => {
  await box.mbr(3, ["a.txt", "-j1", "--env", `OUT=${box.top}`, "--", "./test.sh"]);
  assertEquals(box.report().status, "baseline-unstable");
});
