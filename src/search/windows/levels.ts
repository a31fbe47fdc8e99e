import type { Attempt } from "../adaptive/attempts.ts";
import {
  FULLY_SEEN_BYTES,
  hasTooManyNodes,
  hasTooManySpans,
  MOST_SPANNED_BYTES,
} from "../adaptive/limits.ts";
import type { Planner } from "../adaptive/plan.ts";
import type { Proposals } from "../adaptive/proposals.ts";
import type { Phase } from "../adaptive/search.ts";

/** A kind of sweep. */
export interface Level {
  readonly windowBytes: number;
  isDue(phase: Phase, whole: Proposals): boolean;
  attempts(planner: Planner): Attempt[] | undefined;
}

/** Takes only what promises `least` bytes, so that no window waits for another's small change. */
function skimming(windowBytes: number, least: number): Level {
  return {
    windowBytes,
    isDue: ({ tidiedAt }, whole) =>
      !tidiedAt && whole.revision.size.bytes > 2 * windowBytes && hasTooManyNodes(whole),
    attempts: (planner) => planner.heaviestFirst(least),
  };
}

/** From coarse to fine. The last two make a local minimum of what is too large for one plan. */
export const LEVELS: readonly Level[] = [
  skimming(128 * 1024, 1024),
  skimming(64 * 1024, 128),
  skimming(32 * 1024, 16),
  {
    windowBytes: FULLY_SEEN_BYTES,
    isDue: ({ tidiedAt }, whole) => !!tidiedAt && hasTooManyNodes(whole),
    attempts: (planner) => planner.thorough(),
  },
  {
    windowBytes: MOST_SPANNED_BYTES / 2,
    isDue: ({ effort }, whole) => effort === "max" && hasTooManySpans(whole.revision),
    attempts: (planner) => planner.exhaustive("max"),
  },
];

/** The index of the next level that is due in this phase, if any is. */
export function nextLevel(phase: Phase, whole: Proposals): number | undefined {
  const at = LEVELS.findIndex((level, index) => index >= phase.level && level.isDue(phase, whole));
  return at < 0 ? undefined : at;
}
