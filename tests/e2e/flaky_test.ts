import {
  assert,
  assertEquals,
  assertLess,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { BY_LINES, e2e, haystack, line, MBR, type Sandbox, until } from "./harness.ts";

const HAY = { "in.txt": haystack(24, { 3: "alpha", 12: "beta", 20: "omega" }) };
const RESULT = "alpha\nomega\n";
const POSIX = { posix: true };
const HAS_BUG = "case $(cat in.txt) in *alpha*omega*) true;; *) false;; esac";
const FAIL = "{ echo 'error: lost update' >&2; exit 1; }";

/**
 * Writes `test.sh`, in which `run` counts the earlier runs. It takes one job, and turns off the
 * check against slow results, which repeats a run that a busy machine has delayed.
 */
function counting(box: Sandbox, script: string): string[] {
  box.write("../counter", "0\n");
  const counter = `${box.top}/counter`;
  box.write(
    "test.sh",
    `#!/bin/sh\nread run < ${counter}; echo $((run + 1)) > ${counter}\n${script}\n`,
  );
  return ["in.txt", "-j1", "--allow-new-errors", ...BY_LINES, "--", "./test.sh"];
}

/** Fails on an input with the bug in those of every ten runs that match a pattern. */
const failingIn = (runs: string) =>
  `case $((run % 10)) in ${runs}) ${HAS_BUG} && ${FAIL};; esac; exit 0`;
/** Exits 0 on an input with the bug, and once, after real progress, on one without it. */
const LUCKY = `if ${HAS_BUG}; then [ $(wc -l < in.txt) -lt 24 ] && touch "$TOP/shrunk"; exit 0; fi
[ -e "$TOP/shrunk" ] && grep -q omega in.txt && mkdir "$TOP/slipped"`;
const lucky = (
  box: Sandbox,
) => ["--expect", "0", "--env", `TOP=${box.top}`, ...counting(box, LUCKY)];

e2e("a flaky failure is kept with no flag, though the first runs miss it", HAY, async (box) => {
  const { stdout, stderr } = await box.mbr(0, counting(box, failingIn("[2345789]")));
  assertEquals(stdout, RESULT);
  assertStringIncludes(stderr, "the failure comes and goes");
  const { original, result } = box.report().failureRate;
  for (const { hits, runs } of [original, result]) assertLess(Math.abs(hits / runs - 0.7), 0.1);
  assertMatch(box.read("mbr-out/report.md"), /this result showed it in \d+ of \d+ runs \(\d+%\)/);
}, POSIX);

e2e(
  "flakiness that the first runs hide is found, and holds after resume on a worker",
  HAY,
  async (box) => {
    const args = counting(box, `[ $run -gt 14 ] || run=1\n${failingIn("[1245789]")}`);
    await box.mbr(4, ["--max-tests", "20", ...args]);
    const worker = ["-j0", "--worker", line([...MBR, "worker", "-j1"])];
    assertEquals((await box.mbr(0, ["resume", "mbr-out", ...worker])).stdout, RESULT);
    const { result } = box.report().failureRate;
    assertLess(result.hits, result.runs);
    for (let times = 0; times < 2; times++) await box.mbr(0, ["replay", "mbr-out"]);
  },
  POSIX,
);

e2e("a cut that makes the failure rarer is refused", HAY, async (box) => {
  const script = `grep -q beta in.txt && run=0\n${failingIn("[048]")}`;
  const { stdout } = await box.mbr(0, ["--repeat", "4", ...counting(box, script)]);
  assertEquals(stdout, "alpha\nbeta\nomega\n");
}, POSIX);

e2e("one lucky accept is undone, and the run goes on", HAY, async (box) => {
  const { stderr } = await box.mbr(0, ["--in-place", ...lucky(box)]);
  assertStringIncludes(stderr, "showed the failure once and not again");
  assertEquals([box.read("in.txt"), box.read("mbr-out/reduced/in.txt")], [RESULT, RESULT]);
}, POSIX);

e2e("creduce undoes a lucky accept too", HAY, async (box) => {
  counting(box, LUCKY);
  await box.mbr(0, ["creduce", "--n", "1", "--tidy", "./test.sh", "in.txt"], {
    env: { TOP: box.top },
  });
  assert(box.exists("../slipped"));
  assertMatch(box.read("in.txt"), /^alpha\s*omega\s*$/);
}, POSIX);

e2e("a run that stops after a lucky accept leaves a result that fails", HAY, async (box) => {
  await box.mbr(4, ["--max-tests", "25", ...lucky(box)]);
  assertLess(box.report().tests.executed, 26);
  assert(box.exists("../slipped"));
  assertMatch(box.read("mbr-out/reduced/in.txt"), /alpha[^]*omega/);
  assertLess(0, box.report().failureRate.result.hits);
  assertEquals((await box.mbr(0, ["resume", "mbr-out"])).stdout, RESULT);
}, POSIX);

e2e("resume recovers a run that was killed after a lucky accept", HAY, async (box) => {
  const args = lucky(box);
  const stalls = `[ -e "$TOP/slipped" ] && mkdir "$TOP/stalled" && sleep 60\n`;
  counting(box, stalls + LUCKY);
  const { child, finished } = box.start(args);
  await until("the run has slipped", () => box.exists("../stalled"));
  child.kill("SIGKILL");
  await finished;
  assertEquals((await box.mbr(0, ["resume", "mbr-out"])).stdout, RESULT);
}, POSIX);

e2e("a failure that is gone for good ends the run, and is not claimed", HAY, async (box) => {
  const { stderr } = await box.mbr(
    6,
    counting(box, `[ $run -lt 14 ] && ${HAS_BUG} && ${FAIL}; exit 0`),
  );
  assertStringIncludes(stderr, "now the original fails in 0 of");
  assertEquals(box.report().status, "final-failed");
  assertEquals(box.read("mbr-out/reduced/in.txt"), HAY["in.txt"]);
}, POSIX);

e2e("a failure that is too rare is refused, with a hint that fits the flags", HAY, async (box) => {
  const once = `[ $run = 0 ] && ${FAIL}; exit 0`;
  assertMatch((await box.mbr(3, counting(box, once))).stderr, /1 of \d+ runs[^]*add --repeat \d+/);
  assertEquals(box.report().status, "baseline-unstable");
  const { stderr } = await box.mbr(3, [
    "--repeat",
    "2",
    "--contains",
    "lost",
    ...counting(box, once),
  ]);
  assertStringIncludes(stderr, "raise --repeat");
  assertNotMatch(stderr, /add --repeat|--contains/);
}, POSIX);

e2e("a flaky test that hangs on empty input is measured at one job", HAY, async (box) => {
  const script = `[ -s in.txt ] || sleep 1000\n${failingIn("[0-8]")}\n`.replace(
    "run % 10",
    "(run + 8) % 10",
  );
  const { stderr } = await box.mbr(0, ["check", ...counting(box, script)]);
  assertStringIncludes(stderr, "the failure comes and goes");
}, POSIX);

e2e(
  "tests that disturb each other are refused, since repeating would not help",
  HAY,
  async (box) => {
    const lock = `${box.top}/lock`;
    const script = `mkdir ${lock} 2>/dev/null || { touch ${lock}-met; exit 0; }
for try in 1 2 3 4 5 6; do sleep 0.3; [ -e ${lock}-met ] && break; done; rmdir ${lock}; ${FAIL}`;
    const { stderr } = await box.mbr(3, ["in.txt", "-j2", "--", "sh", "-c", script]);
    assertMatch(stderr, /disturb each other[^]*--jobs 1/);
  },
  POSIX,
);

e2e(
  "a result that a signal leaves no time to run again is called unconfirmed",
  HAY,
  async (box) => {
    const stalled = `${box.top}/stalled`;
    const script = `[ -e ${stalled} ] && { touch ${stalled}-again; sleep 60; }
${HAS_BUG} || exit 0; [ $(wc -l < in.txt) -lt 24 ] && touch ${stalled}; ${FAIL}`;
    const { child, finished } = box.start(["--timeout", "60s", ...counting(box, script)]);
    await until("a step is accepted", () => box.exists("../stalled-again"));
    child.kill("SIGINT");
    assertStringIncludes((await finished).stderr, "This result is unconfirmed");
    assertStringIncludes(box.read("mbr-out/report.md"), "This result is unconfirmed");
    assertEquals(box.report().failureRate.result.hits, 0);
  },
  POSIX,
);
