import { LocalRunner } from "../../evaluator/local_runner.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { missingFileNames } from "../../predicate/output/missing_files.ts";
import { shorten, transcribe } from "../../predicate/output/transcript.ts";
import { pasteable } from "../../report/pasteable.ts";
import { unedited } from "../../source/candidate.ts";
import { withNeighbour } from "../../workspace/neighbour.ts";
import { type Neighbour, wantedNeighbours } from "./neighbours.ts";
import type { StartUpContext } from "./context.ts";

/** With its file, a command may have far more to do than it had without. */
const PATIENCE_MILLISECONDS = 10_000;

export interface Suspect {
  readonly command: number;
  readonly observation: Observation;
  /** Whether another run shows the same failure, if there is one to keep. */
  readonly failsAlike?: (other: Observation) => boolean;
}

/** Refuses a failure that a second copy, with a neighbour that the command asked for, lacks. */
export async function diagnoseMissingFile(
  { command, observation, failsAlike }: Suspect,
  { plan: { options, commands, jobs }, snapshot, surroundings, trials, meter }: StartUpContext,
): Promise<Refusal | undefined> {
  const cwd = options.cwd ?? Deno.cwd();
  const limit = options.timeoutMilliseconds ?? PATIENCE_MILLISECONDS + 5 * observation.milliseconds;
  const wanted = wantedNeighbours(observation, commands[command], snapshot, surroundings, cwd);
  if (jobs === 0) {
    // The second copy is made here, and this machine may not run the command.
    for (const { typed } of wanted) {
      meter.notice(
        `the command asks for ${typed}, which is not in the copy; ` +
          `unless that is the bug, stop and add --with ${pasteable([typed])}`,
      );
    }
    return undefined;
  }
  for (const neighbour of wanted) {
    let runner: LocalRunner;
    try {
      runner = new LocalRunner(withNeighbour(snapshot, neighbour.source, neighbour.place), options);
    } catch (error) {
      if (error instanceof Refusal) continue; // It is unreadable, or past a limit.
      throw error;
    }
    try {
      const other = await trials.once(unedited(snapshot.files), command, { runner }, limit);
      if (!missingFileNames(other).includes(neighbour.name) && !failsAlike?.(other)) {
        return needsFile(neighbour, observation);
      }
    } finally {
      await runner.close();
    }
  }
}

function needsFile({ name, typed }: Neighbour, observation: Observation): Refusal {
  const { stdout, stderr } = transcribe(observation);
  const line = `${stderr}\n${stdout}`.split("\n").find((line) => line.includes(name));
  const workspace = typed.startsWith("..") ? "a --workspace that holds both" : "--workspace .";
  return new Refusal("the command needs a file that is not in the copy", {
    details: line ? [`it printed: ${shorten(line.trim())}`] : [],
    hint: `with ${typed} it behaves differently; add --with ${pasteable([typed])} or ${workspace}`,
    status: "baseline-failed",
  });
}
