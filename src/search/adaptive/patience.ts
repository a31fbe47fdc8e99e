import type { Size } from "../size.ts";
import type { Attempt } from "./attempts.ts";
import type { Memory, Need } from "./memory.ts";

export type Effort = "quick" | "normal" | "max";

/** A sort of attempt that has failed this often in a row is given up, unless effort is `max`. */
const PATIENCE = 40;
/** A doubt that leaves less than this chance saves the test. */
const LEAST_CHANCE = 0.015;
/** At `quick` effort a test must promise this many bytes, or this share of what is left. */
const QUICK_BYTES = 32;
const QUICK_SHARE = 1 / 8;
/** A failure is worth another try before the last lap once the files have shrunk to this share. */
const RETRY_SHARE = 0.5;
/** Near the end, less change than that outdates a failure. */
const LATE_SHARE = 0.85;

/** Whether an attempt is worth a test at all, at this effort. */
export function isWorthATest(
  attempt: Attempt,
  memory: Memory,
  effort: Effort,
  size: Size,
): boolean {
  const { tracked: { count, proposal }, score, sort, failure } = attempt;
  if (effort === "max") return true;
  if (effort === "quick" && score < Math.min(QUICK_BYTES, size.solid * QUICK_SHARE)) return false;
  if (proposal.isEssential) return true;
  return !failure?.hung && (count > 1 || memory.streak(sort) < PATIENCE);
}

/** Whether a doubt has left an attempt so little chance that it counts as failed with no test. */
export function isHopeless({ doubt, chance, isInsisted, tracked }: Attempt): boolean {
  return !!doubt && chance < LEAST_CHANCE && !isInsisted && !tracked.proposal.isEssential;
}

/** Whether a place that could not go is still taken to be needed. */
export function stillHolds({ solid }: Need, size: Size, isInLastLap = false): boolean {
  return isInLastLap ? size.solid === solid : size.solid > solid * RETRY_SHARE;
}

/** Whether an attempt is due now. Otherwise it waits for the last lap. */
export function isDue({ failure }: Attempt, size: Size): boolean {
  return !failure || size.solid <= failure.solid * RETRY_SHARE;
}

/** Whether a failure is worth another try before the single tokens get theirs. */
export function isOutdated({ failure }: Attempt, size: Size): boolean {
  return !!failure && size.solid <= failure.solid * LATE_SHARE;
}
