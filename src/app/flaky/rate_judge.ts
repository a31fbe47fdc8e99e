import { describeRate, NO_RUNS, type Rate, sumOfRates } from "../../model/failure_rate.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import type { Rules } from "../../predicate/rules/rules.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { isHit, type Judgement, rateOf, type RunOnce } from "../judge/judgement.ts";
import type { RunOptions } from "../judge/trials.ts";
import {
  type Bounds,
  isReproducible,
  keepsRate,
  leastRate,
  relativeError,
  runsToRuleOut,
} from "./sequential_tests.ts";

/** How much a verdict may cost, and how often it may be wrong. */
export interface Rigour extends Bounds {
  /** After this many hits, the evidence decides however weak it is. */
  readonly mostHits: number;
  /** Then a candidate is accepted instead, unless it has been shown to be rarer. */
  readonly isLenient?: boolean;
  /** The chance of rejecting a candidate that has the failure, because no run showed it. */
  readonly missChance: number;
}

export interface Sampling extends RunOptions {
  /** The most runs at once. */
  readonly width?: number;
}

/** A verdict, and the runs that it rests on. */
export interface RatedJudgement extends Judgement {
  readonly rate: Rate;
}

/** The original gets more runs with each verdict, until its rate has this relative error. */
const ROUGH_ERROR = 0.13;
/**
 * The original is run in blocks, of at least this many runs and a share of those so far. If it took
 * turns with a candidate, a test that fails every second run would seem to favour one of them.
 */
const BLOCK = { runs: 12, share: 0.25 };
/** After this many misses, an ending that none of them had is taken to be no matter of chance. */
const TELLING_MISSES = 8;
/** Runs of the original may take this long, or else as long as those of all candidates. */
const ORIGINAL_MILLISECONDS = 60_000;
/** With this weight, the rate of the original counts as known. */
const AS_KNOWN = 1000;

/** Judges candidates under a flaky test, by comparing how often they fail with the original. */
export class RateJudge {
  /** How the runs ended that missed the failure on inputs that have it, such as `exit code 0`. */
  readonly #missEndings: (string | undefined)[] = [];
  readonly #spent = { original: 0, candidates: 0 };

  /** `original` is how often `files` have failed so far. */
  constructor(
    private readonly files: FileSet,
    public original: Rate,
    private readonly rules: Pick<Rules, "repeat" | "quorum">,
    private readonly once: RunOnce,
  ) {}

  /** Runs the original until it is clear whether it fails often enough now. */
  async measureOriginal(options: RunOptions): Promise<RatedJudgement> {
    const runs: Judgement[] = [];
    while (true) {
      runs.push(await this.once(unedited(this.files), { ...options, fresh: !runs.some(isHit) }));
      const rate = rateOf(runs);
      const holds = isReproducible(rate, leastRate(this.rules.repeat));
      if (holds === undefined) continue;
      if (holds) this.#learn(runs, rate);
      return { ...runs.findLast((run) => isHit(run) === holds)!, rate };
    }
  }

  /** With `fresh`, copies are fresh until one shows the failure. */
  async judge(candidate: Candidate, rigour: Rigour, sampling: Sampling): Promise<RatedJudgement> {
    const { width = 1, ...options } = sampling;
    let rate = NO_RUNS;
    let hit: Judgement | undefined;
    let miss: Judgement | undefined;
    const endings: (string | undefined)[] = [];
    while (true) {
      const count = Math.max(1, Math.min(width, rate.runs >> 1));
      const fresh = options.fresh && !hit;
      const runs = await this.#repeat("candidates", count, candidate, { ...options, fresh });
      const misses = runs.filter((run) => !isHit(run));
      rate = sumOfRates(rate, rateOf(runs));
      hit ??= runs.find(isHit);
      miss = misses[0] ?? miss;
      endings.push(...misses.map(endingOf));
      const isBehind = hit && this.original.runs < rate.runs;
      if (isBehind || rate.runs === 1 && relativeError(this.original) > ROUGH_ERROR) {
        await this.#runOriginal(width, options);
      }
      const holds = this.#decide(rate, miss, rigour, options);
      if (holds) this.#rememberEndings(endings);
      if (holds) return { ...hit!, rate };
      if (holds === undefined) continue;
      const reason = hit ? `it fails in only ${describeRate(rate)}` : miss!.reason;
      return { ...miss!, reason, rate };
    }
  }

  #decide(
    rate: Rate,
    miss: Judgement | undefined,
    rigour: Rigour,
    { budgeted }: RunOptions,
  ): boolean | undefined {
    const { repeat = 1, quorum = 1 } = this.rules;
    if (budgeted && quorum > 1 && rate.hits < quorum) {
      return rate.runs - rate.hits > repeat - quorum ? false : undefined;
    }
    if (rate.hits === 0) {
      if (rate.runs < repeat) return undefined;
      const isRuledOut = budgeted && this.#isNoChance(miss!) ||
        rate.runs >= runsToRuleOut(this.original, rigour.missChance);
      return isRuledOut ? false : undefined;
    }
    // Half a miss is added, or a few runs that all failed would rule out any miss by chance.
    const weight = this.#mayRunOriginal ? 1 : AS_KNOWN;
    const { hits, runs } = this.original;
    const original = { hits: weight * hits, runs: weight * (runs + 0.5) };
    const isOver = rate.hits >= rigour.mostHits;
    const bounds = isOver && !rigour.isLenient ? { ...rigour, accept: 0, reject: 0 } : rigour;
    const holds = keepsRate(rate, original, bounds);
    if (miss && holds === false) return false;
    // One hit may be an accident, however rare the failure is.
    return isOver || rate.hits > 1 && holds || undefined;
  }

  /** Whether a run ended as no miss by chance has, as with a syntax error where those exit 0. */
  #isNoChance(miss: Judgement): boolean {
    const isTelling = miss.verdict === "timeout" || this.#missEndings.length >= TELLING_MISSES;
    return isTelling && !this.#missEndings.includes(endingOf(miss));
  }

  get #mayRunOriginal(): boolean {
    return this.#spent.original < Math.max(ORIGINAL_MILLISECONDS, this.#spent.candidates);
  }

  async #runOriginal(width: number, { signal }: RunOptions): Promise<void> {
    const goal = this.original.runs + Math.max(BLOCK.runs, BLOCK.share * this.original.runs);
    while (this.original.runs < goal && this.#mayRunOriginal) {
      const count = Math.min(width, Math.ceil(goal - this.original.runs));
      const runs = await this.#repeat("original", count, unedited(this.files), { signal });
      this.#learn(runs, rateOf(runs));
    }
  }

  #learn(runs: readonly Judgement[], rate: Rate): void {
    this.original = sumOfRates(this.original, rate);
    this.#rememberEndings(runs.filter((run) => !isHit(run)).map(endingOf));
  }

  #rememberEndings(endings: readonly (string | undefined)[]): void {
    const known = this.#missEndings;
    for (const ending of endings) {
      if (known.length < TELLING_MISSES || !known.includes(ending)) known.push(ending);
    }
  }

  async #repeat(
    account: "original" | "candidates",
    count: number,
    candidate: Candidate,
    options: RunOptions,
  ): Promise<Judgement[]> {
    const began = performance.now();
    const runs = await Promise.all(
      Array.from({ length: count }, () => this.once(candidate, options)),
    );
    this.#spent[account] += count * (performance.now() - began);
    return runs;
  }
}

function endingOf({ observation }: Judgement): string | undefined {
  return observation && describeEnding(observation.outcome);
}
