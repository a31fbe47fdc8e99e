/**
 * Sequential tests on the rate of a failure. Each is asked after every run, and answers `undefined`
 * until the runs so far settle it. Evidence is a natural logarithm of a likelihood ratio, so a
 * bound of 3 is passed by chance about once in e³ = 20 times.
 */
import { type Rate, sumOfRates } from "../../model/failure_rate.ts";
import type { Failure } from "../../predicate/failure.ts";

/** A failure that shows this often is kept with no flag. */
const USUAL_LEAST_RATE = 0.3;
/** One that is this many times rarer still is refused. Between the two, either may happen. */
const REFUSED_BELOW = 6;
/** Both errors end a run before it begins, so they are held to about one in a thousand. */
const REPRODUCIBLE_EVIDENCE = 7;

/** The lowest rate that is sure to be kept. `--repeat N` says that a rarer failure is expected. */
export function leastRate(repeat = 1): number {
  return Math.min(USUAL_LEAST_RATE, 3 / repeat);
}

/** Wald's test of whether a failure shows often enough to reduce by. */
export function isReproducible(rate: Rate, least: number): boolean | undefined {
  const evidence = logLikelihood(rate, least) - logLikelihood(rate, least / REFUSED_BELOW);
  return Math.abs(evidence) < REPRODUCIBLE_EVIDENCE ? undefined : evidence > 0;
}

/** After so many runs without the failure, an input that has it is missed at most this `chance`. */
export function runsToRuleOut({ hits, runs }: Rate, chance: number): number {
  // A few runs overstate a rate as often as not, so one more miss is counted.
  const missRate = 1 - Math.max(hits, 1) / (Math.max(runs, 1) + 1);
  return Math.max(2, Math.ceil(Math.log(chance) / Math.log(missRate)));
}

/** The standard error of a rate, as a share of it. One more miss is counted, as above. */
export function relativeError({ hits, runs }: Rate): number {
  return Math.sqrt((1 - hits / (runs + 1)) / hits);
}

/**
 * The runs that it takes to tell that an input cannot show a failure: one, unless that is flaky.
 */
export function repeatsFor({ rules, rate }: Pick<Failure, "rules" | "rate">): number {
  return Math.max(rules.repeat ?? 1, rate ? runsToRuleOut(rate, 0.001) : 1);
}

export interface Bounds {
  /** The share of the original's rate that counts as too rare. */
  readonly share: number;
  /** The evidence that accepts. */
  readonly accept: number;
  /** The evidence that rejects. */
  readonly reject: number;
}

/**
 * Whether a candidate fails as often as the original, rather than only `share` as often. Both rates
 * are estimates, so each hypothesis is weighed at the rate of the original that suits it best.
 */
export function keepsRate(
  candidate: Rate,
  original: Rate,
  { share, accept, reject }: Bounds,
): boolean | undefined {
  const same = bestLikelihood(candidate, original, 1);
  const evidence = same - bestLikelihood(candidate, original, share);
  if (evidence >= accept) return true;
  if (evidence <= -reject) return false;
  // A candidate that is far rarer shows it sooner against its own rate than against `share`.
  const [own, usual] = [candidate.hits / candidate.runs, original.hits / original.runs];
  const apart = logLikelihood(candidate, own) + logLikelihood(original, usual);
  // Fitting that rate to the runs gains about 1 by itself.
  return own < share * usual && apart - same >= reject + 1 ? false : undefined;
}

/** The greatest log-likelihood of both samples, if the candidate's rate is `share` of the other. */
function bestLikelihood(candidate: Rate, original: Rate, share: number): number {
  const { hits, runs } = sumOfRates(candidate, original);
  // The derivative is zero at the smaller root of a·p² − b·p + hits.
  const a = runs * share;
  const b = original.runs + candidate.hits + share * (candidate.runs + original.hits);
  const rate = Math.min(1, (b - Math.sqrt(Math.max(0, b * b - 4 * a * hits))) / (2 * a));
  return logLikelihood(original, rate) + logLikelihood(candidate, share * rate);
}

function logLikelihood({ hits, runs }: Rate, rate: number): number {
  const misses = runs - hits;
  return (hits && hits * Math.log(rate)) + (misses && misses * Math.log(1 - rate));
}
