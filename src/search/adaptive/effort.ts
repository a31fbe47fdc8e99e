import type { Attempt } from "./attempts.ts";
import type { State } from "./state.ts";

/** An attempt gets a test if it has this chance, or is expected to save this share of the files. */
const LEAST = { chance: 0.02, share: 0.0015 };
/** The share is no longer enough for a sort of attempt that has failed so often in a row. */
const PATIENCE = 12;
/** At `quick` effort a test must be expected to save this many bytes, or this share. */
const QUICK = { bytes: 32, share: 1 / 8 };

/** Whether an attempt is worth a test, at the effort of the search. */
export function isWorthATest(attempt: Attempt, { effort, proposals }: State): boolean {
  const { tracked: { proposal }, basis, failure, hope, streak, worth, score } = attempt;
  const { solid } = proposals.revision.size;
  if (effort === "max") return true;
  if (effort === "quick" && score < Math.min(QUICK.bytes, solid * QUICK.share)) return false;
  if (proposal.isEssential) return true;
  if (basis === "retry" && failure?.outcome === "timeout") return false;
  return hope >= LEAST.chance || streak < PATIENCE && hope * worth >= solid * LEAST.share;
}
