/** How often a failure showed. */
export interface Rate {
  /** The runs that showed it. */
  readonly hits: number;
  /** All runs. */
  readonly runs: number;
}

export const NO_RUNS: Rate = { hits: 0, runs: 0 };

export function sumOfRates(a: Rate, b: Rate): Rate {
  return { hits: a.hits + b.hits, runs: a.runs + b.runs };
}

/** Such as `14 of 20 runs (70%)`. */
export function describeRate({ hits, runs }: Rate): string {
  return `${hits} of ${runs} run${runs === 1 ? "" : "s"} (${Math.round(100 * hits / runs)}%)`;
}

/** How often a result and its original showed the failure. */
export interface FailureRates {
  /** The runs of the original. */
  readonly original: Rate;
  /** Only runs made after it was accepted, since the ones that chose it are biased. */
  readonly result: Rate;
}
