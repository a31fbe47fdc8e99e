import { join, resolve } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { LocalRunner } from "../../evaluator/local_runner.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { unedited } from "../../source/candidate.ts";
import { withNeighbour } from "../../workspace/neighbour.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { StartUpContext } from "../startup/context.ts";

/** A larger folder is not worth copying for one line of a refusal. */
const MOST_COPIED = { bytes: 256 * 2 ** 20, files: 10_000 };

/**
 * Runs a command among all of the user's files, without changing any: under a throw-away layer, or
 * else in a full copy. It gives a clause that says why, if neither can be had.
 */
export async function runInOwnFolder(
  command: number,
  timeoutMilliseconds: number,
  context: StartUpContext,
): Promise<Observation | string> {
  const { plan, snapshot, surroundings, trials } = context;
  if (plan.jobs === 0) return "--jobs 0 runs nothing on this machine";
  const underLayer = await trials.inOwnFolder(command, timeoutMilliseconds);
  if (underLayer) return underLayer;
  if (!isGranted({ name: "read", path: surroundings.top })) return "mbr may not read all of it";
  let runner: LocalRunner | undefined;
  try {
    runner = new LocalRunner(wholeFolder(context), plan.options);
    return await trials.once(unedited(snapshot.files), command, { runner }, timeoutMilliseconds);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `no full copy of it can be made: ${error.message}`;
  } finally {
    await runner?.close();
  }
}

function wholeFolder(
  { plan: { options }, snapshot, surroundings: { top } }: StartUpContext,
): Snapshot {
  const output = options.output && resolve(options.cwd ?? ".", options.output);
  const given = new Set(snapshot.support);
  let whole = snapshot;
  for (const { name } of Deno.readDirSync(top)) {
    if (join(top, name) !== output) whole = withNeighbour(whole, join(top, name), name);
    const added = whole.support.filter((file) => !given.has(file));
    const bytes = added.reduce((sum, { size }) => sum + size, 0);
    if (added.length > MOST_COPIED.files || bytes > MOST_COPIED.bytes) {
      throw new Refusal("it is too large");
    }
  }
  return whole;
}
