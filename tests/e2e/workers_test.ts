import { assert, assertEquals, assertMatch } from "@std/assert";
import { IN_GROUP, leaving, linux, OUT_OF_GROUP, untilAllEnded } from "../evaluator/running.ts";
import { e2e, haystack, line, MBR, until } from "./harness.ts";

const WORKER = line([...MBR, "worker", "-j", "2"]);

e2e("workers reduce a project to the same bytes as one local job", {
  "project/a.txt": haystack(40, { 7: "first" }),
  "project/deep/b.txt": haystack(40, { 31: "second" }),
  "project/deep/unneeded.txt": haystack(10, {}),
  "test.sh": `#!/bin/sh\n[ -z "$BROKEN" ] && grep -rq first project && grep -rq second project`,
}, async (box) => {
  const reduce = (...flags: string[]) =>
    box.mbr(0, ["project", "--expect", "0", "--effort", "quick", ...flags, "--", "./test.sh"]);
  await reduce("-j", "1", "-o", "local");
  const workers = ["--worker", `env BROKEN=1 ${WORKER}`, "--worker", `2*${WORKER}`];
  await reduce("-j", "0", "-o", "remote", ...workers);
  assertEquals(box.tree("remote/reduced"), box.tree("local/reduced"));
  const [, ...good] = box.report("remote").workers;
  assert(good[0].tests + good[1].tests > 10);
  assertEquals(box.list(box.tmp), []);
}, { posix: true });

e2e("a worker is sent a program that lies outside the copy", {
  "p/a.txt": haystack(6, { 4: "first" }),
  "p/deep/b.txt": haystack(6, {}),
}, async (box) => {
  const test = box.program("test", box.finds({ "p/a.txt": "first" }));
  await box.mbr(0, ["p", "--expect", "0", "-j0", "--worker", WORKER, "--", test]);
  assertEquals([box.tree("mbr-out/reduced"), box.list(box.tmp)], [{ "p/a.txt": "first\n" }, []]);
});

e2e("with no worker left and no local job, the exit code is 5", { "a.txt": "a" }, async (box) => {
  const { stderr } = await box.mbr(5, ["a.txt", "-j", "0", "--worker", "/no/ssh", "--", "false"]);
  assertMatch(stderr, /no worker is left.*no.ssh/s);
});

for (const [where, flags] of [["locally", []], ["on a worker", ["-j", "0", "--worker", WORKER]]]) {
  e2e(`Ctrl-C ends all that a hanging test started ${where}`, { "a.txt": "a" }, async (box) => {
    const hang = `trap "" TERM; touch "$OUT/hanging"; sleep 100`;
    const script = leaving([...IN_GROUP, ...OUT_OF_GROUP], hang);
    const { child, finished } = box.start(
      ["a.txt", ...flags, "--env", `OUT=${box.top}`, "--", "sh", "-c", script],
    );
    await until("the test hangs", () => box.exists("../hanging"));
    child.kill("SIGINT");
    assertEquals((await finished).code, 130);
    await untilAllEnded(box.top);
    assertEquals(box.list(box.tmp), []);
  }, { ignore: !linux });
}

e2e("without local jobs, a file that the command misses gets a notice", {
  "a.sh": ". ./lib.sh\n",
  "lib.sh": "true\n",
}, async (box) => {
  const remote = ["-j", "0", "--worker", WORKER];
  const { stderr } = await box.mbr(0, ["check", "a.sh", ...remote, "--", "bash", "a.sh"]);
  assertMatch(stderr, /add --with lib\.sh/);
}, { posix: true });

e2e("a worker that hangs and dies while it is checked disturbs no local test", {
  "a.txt": "one\nkeep\n",
  // The worker dies once a local test has timed out, and the best result is timed again.
  "test.sh": `#!/bin/bash
if [ -n "$WORKER_PID" ]; then
  until [ -e "$OUT/timed-again" ]; do sleep 0.1; done
  kill -9 "$WORKER_PID"
fi
[ -e "$OUT/hung" ] && touch "$OUT/timed-again"
[ -s a.txt ] && ! grep -q keep a.txt && mkdir "$OUT/hung" && sleep 100
grep -q keep a.txt`,
  "worker.sh": `#!/bin/sh\nWORKER_PID=$$ exec ${WORKER}`,
}, async (box) => {
  const flags = ["-j1", "--worker", box.path("worker.sh"), "--env", `OUT=${box.top}`];
  await box.mbr(0, ["a.txt", "--expect", "0", ...flags, "--", "./test.sh"]);
  assertEquals(box.read("mbr-out/reduced/a.txt").trim(), "keep");
  assert(box.exists("../timed-again"));
}, { posix: true });
