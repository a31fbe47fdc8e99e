import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { STUBBORN } from "../../bench/stubborn_inputs.ts";
import { e2e, until } from "./harness.ts";

const { input: [{ path, bytes }] } = STUBBORN["JSON records"](30_000);

e2e("a large run that is killed goes on from its checkpoint, by the same way", {
  [path]: bytes,
}, async (box) => {
  const test = box.script(`exit(read("${path}").split('"id":').length > 29_700 ? 0 : 1);`);
  const run = (...more) => [path, "-j1", "--expect", "0", ...more, "--", ...test];
  const journal = (out) => box.read(`${out}/state/journal`).split("\n");
  const { child, finished } = box.start(run("-o", "killed"));
  await until("there is a checkpoint", () => box.exists("killed/state/journal.checkpoint"));
  child.kill("SIGKILL");
  await finished;
  const before = journal("killed").length;
  const { stderr } = await box.mbr(4, ["resume", "killed", "--max-tests", "16"]);
  assert(!stderr.includes("journal"), stderr);
  const resumed = journal("killed").slice(0, -1);
  assertLessOrEqual(before + 8, resumed.length);
  // The journal lacks the runs that check a verdict, and a faster machine has made more of them.
  await box.mbr(4, run("-o", "whole", "--max-tests", `${Math.ceil(1.2 * resumed.length) + 8}`));
  assertEquals(resumed, journal("whole").slice(0, resumed.length));
});
