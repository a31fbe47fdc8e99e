import type { Rigour } from "./rate_judge.ts";

/**
 * How far a run trusts its test. Whenever a result fails a check, it goes up a level.
 *
 * - `steady`: one run is a verdict.
 * - `wary`: the same, after one lucky accept. The result is confirmed by more runs.
 * - `doubting`: after another, each accept takes a second run.
 * - `flaky`: runs are repeated, but the rate of a result is measured well only now and then.
 * - `careful`, `strict`, `strictest`: some cuts make the failure rarer, so each step is measured,
 *   ever more closely.
 */
export type Level = "steady" | "wary" | "doubting" | FlakyLevel;
export type FlakyLevel = "flaky" | "careful" | "strict" | "strictest";

export function isFlaky(level: Level): level is FlakyLevel {
  return level in STEPS;
}

/** The level after a lucky accept. A third is taken for flakiness. */
export const WARIER: Partial<Record<Level, Level>> = { steady: "wary", wary: "doubting" };

/** The level after a loss that is put down to chance. */
export const STRICTER: Record<Level, FlakyLevel> = {
  steady: "careful",
  wary: "careful",
  doubting: "careful",
  flaky: "careful",
  careful: "strict",
  strict: "strictest",
  strictest: "strictest",
};

const STEP = { accept: 4, reject: 3, missChance: 0.02 };

/** The test of one step of the search. */
export const STEPS: Record<FlakyLevel, Rigour> = {
  flaky: { ...STEP, share: 0.7, mostHits: 3, isLenient: true },
  careful: { ...STEP, share: 0.7, mostHits: 50 },
  strict: { ...STEP, share: 0.77, mostHits: 200 },
  // Many steps are tried and some pass by luck, so this aims above the 80% that a result must keep.
  strictest: { ...STEP, share: 0.83, mostHits: 600 },
};

/** A probe is run for what it prints, and is never a result. */
export const PROBE: Rigour = { ...STEPS.flaky, mostHits: 1 };

/** That the best result keeps 80% of the original's rate. A false alarm costs a new search. */
export const FULL_CHECK: Rigour = {
  share: 0.8,
  accept: 3,
  reject: 4,
  missChance: 0.001,
  mostHits: 600,
};
/** That it still fails, and not far more seldom. */
export const QUICK_CHECK: Rigour = { ...FULL_CHECK, reject: 6, mostHits: 3, isLenient: true };
/** Only that it still fails, in enough runs to report its rate. */
export const COUNT_ONLY: Rigour = {
  ...QUICK_CHECK,
  accept: Infinity,
  reject: Infinity,
  mostHits: 30,
};
