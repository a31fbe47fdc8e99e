import { describeTiming, type Timing } from "../../model/timing.ts";
import type { Rules } from "./rules.ts";

export const DEFAULT_RATIO = 5;
/** Below this, a run's time is mostly noise. */
const FLOOR_MILLISECONDS = 100;
/** A search ends at the edge of what passes, so it must ask for more than the last check does. */
export const FULL_MARGIN = 1.5;

/** How many times over a run is slow enough. Under 1 it is not. */
export function slowness(timing: Timing, { ratio = DEFAULT_RATIO }: Rules): number {
  return timing.milliseconds / Math.max(FLOOR_MILLISECONDS, ratio * timing.referenceMilliseconds);
}

export function whyNotSlow(timing: Timing, rules: Rules, margin: number): string | undefined {
  if (slowness(timing, rules) >= margin) return undefined;
  return `it takes ${describeTiming(timing)}, where ${
    rules.ratio ?? DEFAULT_RATIO
  } times as much, ` +
    `and at least ${FLOOR_MILLISECONDS} ms, is asked for`;
}

/** The margin for an original that is slow enough this many times over. It must pass it itself. */
export function marginFor(slowness: number): number {
  return Math.min(FULL_MARGIN, Math.sqrt(Math.max(1, slowness)));
}
