import type { Attempt } from "./attempts.ts";
import type { Losses } from "./losses.ts";
import type { Extent, Memory } from "./memory.ts";
import type { Proposals } from "./proposals.ts";

/**
 * What can speak against a candidate once it is built, and the share of its chance that this
 * leaves, until verdicts say otherwise. Most tools stop at an undefined name, but not all.
 */
const DOUBTS = {
  "loses the failing place": 0.05,
  "orphans a name": 0.1,
  "loses much that was needed": 0.15,
  "loses a caller": 0.4,
  "loses what was needed": 0.5,
};
/** So many needed places are "much". */
const MUCH = 3;

export type Doubt = keyof typeof DOUBTS;

/** The gravest doubt about a candidate. `needed` has the places that could not go before. */
export function doubtAbout(
  { tracked: { pass, proposal } }: Attempt,
  losses: Losses,
  proposals: Proposals,
  needed: readonly Extent[],
): Doubt | undefined {
  if (proposal.isProbe || proposal.amend || pass.isCosmetic) return undefined;
  // The others mean to keep what the code does, by a value or a name of their own making.
  if (pass.invents && !pass.discards) return undefined;
  const { document } = proposals;
  const [failing, ...callers] = document.clues.spots;
  if (failing && losses.includes(failing)) return "loses the failing place";
  if (proposals.hasNames(pass) && losses.orphansAName(document)) return "orphans a name";
  const lost = needed.filter((extent) => losses.covers(extent)).length;
  if (lost >= MUCH) return "loses much that was needed";
  if (callers.some((spot) => losses.includes(spot))) return "loses a caller";
  return lost ? "loses what was needed" : undefined;
}

/** The attempt with the chance and the score that a doubt leaves it. */
export function doubted(attempt: Attempt, doubt: Doubt, memory: Memory): Attempt {
  const share = Math.min(1, memory.luck(doubt, DOUBTS[doubt]));
  const { chance, score } = attempt;
  return {
    ...attempt,
    chance: chance * share,
    score: score * share,
    doubt: { name: doubt, expected: chance, share },
  };
}
