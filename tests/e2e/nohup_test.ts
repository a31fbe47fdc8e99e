import { assertEquals } from "@std/assert";
import { e2e, flagsFor, isBinary, line, lockedDown, MBR, until } from "./harness.ts";

const FILES = {
  "in.txt": "noise\nalpha\n",
  "test.sh": '#!/bin/sh\n: >"$TOP/started"\nuntil [ -e "$TOP/sent" ]; do sleep 0.02; done\n' +
    "grep -q alpha in.txt\n",
};
const RUN = ["in.txt", "--expect", "0", "-o", "out", "--", "./test.sh"];

/** Starts mbr, hangs up during its first test, and tells how it ended. */
async function hangUp(box, args, { program = MBR, env = {} } = {}, victim = (child) => child.pid) {
  const { child, finished } = box.start(args, { program, env: { ...env, TOP: box.top } });
  await until("a test runs", () => box.exists("../started"));
  Deno.kill(victim(child), "SIGHUP");
  await new Promise((resolve) => setTimeout(resolve, 100));
  box.write("../sent", "");
  const run = await finished;
  // The shell makes the mark itself, so no child of a test that was ended can make it again.
  for (const mark of ["../started", "../sent"]) Deno.removeSync(box.path(mark));
  return run;
}

for (const [name, args] of [["a run", RUN], ["the stand-in", ["creduce", "test.sh", "in.txt"]]]) {
  e2e(`under nohup, ${name} outlives a hang-up`, FILES, async (box) => {
    const { code, stdout } = await hangUp(box, args, { program: ["nohup", ...MBR] });
    assertEquals([code, stdout.trim().split("\n").at(-1)], [0, "alpha"]);
  }, { posix: true });
}

e2e("under nohup, a worker outlives a hang-up", FILES, async (box) => {
  const worker = line(["sh", "-c", 'echo $$ > "$TOP/pid"; exec nohup "$@" worker', "sh", ...MBR]);
  const args = ["-j0", "--worker", worker, ...RUN];
  const { code, stderr } = await hangUp(box, args, {}, () => Number(box.read("../pid")));
  assertEquals([code, stderr.includes("restarting")], [0, false]);
}, { posix: true });

e2e("locked down, a hang-up stops a run unless it is under nohup", FILES, async (box) => {
  const { program, env } = lockedDown(await flagsFor(box, RUN));
  assertEquals((await hangUp(box, RUN, { program, env })).code, 129);
  const deaf = { program: ["nohup", ...program], env };
  assertEquals((await hangUp(box, ["resume", "out"], deaf)).code, 0);
}, { posix: true, ignore: isBinary });
