import {
  FULLY_SEEN_BYTES,
  hasTooManyNodes,
  hasTooManySpans,
  MOST_SPANNED_BYTES,
} from "../adaptive/limits.ts";
import { exhaustive, heaviestFirst, type Planner, thorough } from "../adaptive/plan.ts";
import type { State } from "../adaptive/state.ts";

/** A kind of sweep. */
export interface Level {
  readonly windowBytes: number;
  readonly planner: Planner;
  isDue(whole: State): boolean;
}

/** Takes only what promises `least` bytes, so that small gains in one window hold up no large ones in the next. */
function skimming(windowBytes: number, least: number): Level {
  return {
    windowBytes,
    isDue: ({ tidiedAt, proposals }) =>
      !tidiedAt && proposals.revision.size.bytes > 2 * windowBytes && hasTooManyNodes(proposals),
    planner: (state) => heaviestFirst(state, least),
  };
}

/** From coarse to fine. The last two make a local minimum of what is too large for one plan. */
export const LEVELS: readonly Level[] = [
  skimming(128 * 1024, 1024),
  skimming(64 * 1024, 128),
  skimming(32 * 1024, 16),
  {
    windowBytes: FULLY_SEEN_BYTES,
    isDue: ({ tidiedAt, proposals }) => !!tidiedAt && hasTooManyNodes(proposals),
    planner: thorough,
  },
  {
    windowBytes: MOST_SPANNED_BYTES / 2,
    isDue: ({ effort, proposals }) => effort === "max" && hasTooManySpans(proposals.revision),
    planner: (state) => exhaustive(state, "max"),
  },
];

/** The index of the next level that is due, if any is. */
export function nextLevel(whole: State): number | undefined {
  const at = LEVELS.findIndex((level, index) => index >= whole.level && level.isDue(whole));
  return at < 0 ? undefined : at;
}
