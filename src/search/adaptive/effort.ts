import type { Attempt } from "./attempts.ts";
import type { State } from "./state.ts";

/** An attempt gets a test if it has this chance, or is expected to save this share of the files. */
const LEAST = { chance: 0.02, share: 0.0015 };
/** The model can be wrong, so at the end it is enough to save this much and be at all likely to parse. */
const LARGE_GAIN = { bytes: 10, share: 1 / 6 };
/** The chance to parse that an attempt needs: as a rule, and if it is essential or would save much. */
const PARSING = { usual: 0.2, least: 0.1 };
/** A text this short has few attempts left, and each byte counts, so there two bytes will do. */
const TINY_BYTES = 32;
/** A sort of attempt that has failed so often in a row needs the chance, whatever it would save. */
const PATIENCE = 12;
/** At `quick` effort a test must be expected to save this many bytes, or this share. */
const QUICK = { bytes: 32, share: 1 / 8 };

/** Whether an attempt is worth a test, at the effort of the search. */
export function isWorthATest(
  attempt: Attempt,
  { effort, model, proposals, tidiedAt }: State,
): boolean {
  const { tracked: { proposal }, basis, failure, passing, hope, streak, worth, score } = attempt;
  const { solid } = proposals.revision.size;
  if (effort === "max") return true;
  if (effort === "quick" && score < Math.min(QUICK.bytes, solid * QUICK.share)) return false;
  // Only a test that has reported a syntax error is known to mind them.
  const mustParse = model.learnt.reported[0] && !proposals.hints?.isMalformed;
  const isLarge = worth >= Math.max(LARGE_GAIN.bytes, solid * LARGE_GAIN.share);
  // The model may know nothing of a sort of attempt that has not failed yet.
  if (tidiedAt && isLarge && streak === 0 && basis === "first") return true;
  const leastParsing = isLarge || proposal.isEssential ? PARSING.least : PARSING.usual;
  if (mustParse && passing[0] < leastParsing) return false;
  if (proposal.isEssential) return true;
  if (basis === "retry" && failure?.outcome === "timeout") return false;
  if (hope >= LEAST.chance) return true;
  const isLastChance = tidiedAt && (isLarge || solid <= TINY_BYTES && worth >= 2);
  if (isLastChance && passing[0] >= PARSING.least && streak < 3 * PATIENCE) return true;
  return streak < PATIENCE && hope * worth >= solid * LEAST.share;
}
