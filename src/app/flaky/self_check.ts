import {
  describeRate,
  type FailureRates,
  NO_RUNS,
  type Rate,
  sumOfRates,
} from "../../model/failure_rate.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Rules } from "../../predicate/rules/rules.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { isHit, type Judgement, rateOf, type RunOnce } from "../judge/judgement.ts";
import { printed } from "../judge/printed.ts";
import type { RunOptions } from "../judge/trials.ts";
import {
  COUNT_ONLY,
  FULL_CHECK,
  isFlaky,
  type Level,
  PROBE,
  QUICK_CHECK,
  STEPS,
  STRICTER,
  WARIER,
} from "./levels.ts";
import { type RatedJudgement, RateJudge, type Rigour, type Sampling } from "./rate_judge.ts";
import { RecheckSchedule } from "./recheck_schedule.ts";

/** A result with under 80% of the rate passes this many runs in a row about one time in twenty. */
const MOST_CONFIRMATIONS = 12;
/** The runs that tell a sound result from a lucky one, when going back under a steady test. */
const BISECTION_RUNS = 3;
/** A run that loses its failure more often than this would never end. */
const MOST_LOSSES = 8;

/** The best result has failed a check. */
export class LostFailure extends Error {
  override readonly name = "LostFailure";
}

/** What is known of a test. It is plain data, which `resume` takes up again. */
export interface Trust {
  readonly level: Level;
  /** How often the original has failed. */
  readonly original: Rate;
}

export interface CheckSetup {
  readonly original: FileSet;
  readonly once: RunOnce;
  readonly trust: Trust;
  readonly rules?: Pick<Rules, "repeat" | "quorum">;
  /** The fresh runs that confirm a result in any case. Further ones are paid from the 3%. */
  readonly confirmations: number;
  /** The best result now. */
  best(): FileSet;
  /** How many runs may go at once. */
  width(): number;
  /** Told of each result that has shown the failure again. */
  seen?(files: FileSet, run: Judgement): void;
}

/** Where a search goes on after a loss. */
export interface Recovery {
  readonly files: FileSet;
  /** A run of them that shows the failure. */
  readonly run: Judgement;
  readonly notice: string;
  /** Whether the loss is put down to chance, rather than to one wrong verdict. */
  readonly isFlaky: boolean;
}

export type SearchJudge = Pick<SelfCheck, "judge">;

/** Gives a search its verdicts, tests its best result again, and finds the way back from a loss. */
export class SelfCheck {
  #level: Level;
  #losses = 0;
  readonly #rates: RateJudge;
  readonly #schedule: RecheckSchedule;
  /** The runs of each result since it was accepted. */
  readonly #rechecks = new WeakMap<FileSet, Rate>();
  /** The check that goes on beside the search. */
  #pending: { done: Promise<void>; stopper: AbortController } | undefined;
  /** What that check threw. The test that began it may have been cancelled, so all throw it. */
  #thrown: { error: unknown } | undefined;

  constructor(private readonly setup: CheckSetup) {
    const { original, trust, rules = {}, once } = setup;
    this.#level = trust.level;
    this.#schedule = new RecheckSchedule(1 + setup.confirmations);
    this.#rates = new RateJudge(original, trust.original, rules, once);
  }

  get trust(): Trust {
    return { level: this.#level, original: this.#rates.original };
  }

  get isFlaky(): boolean {
    return isFlaky(this.#level);
  }

  ratesOf(files: FileSet): FailureRates {
    const { original } = this.#rates;
    const result = files === this.setup.original ? original : this.#rechecks.get(files);
    return { original, result: result ?? NO_RUNS };
  }

  /** A verdict for the search. It throws a `LostFailure` once a check of the best has failed. */
  async judge(
    candidate: Candidate,
    options: RunOptions = {},
  ): Promise<Judgement> {
    const { isProbe } = options;
    const due = !this.#pending && !this.#thrown && this.#schedule.take();
    if (due) await this.#checkBeside(due);
    if (this.#thrown) throw this.#thrown.error;
    const judgement = isFlaky(this.#level)
      ? await this.#rates.judge(candidate, isProbe ? PROBE : STEPS[this.#level], options)
      : await this.#steadyVerdict(candidate, options);
    this.#schedule.record(isHit(judgement) && !isProbe);
    return judgement;
  }

  /** Ends the check that goes on beside the search. Call it whenever the search ends. */
  async settle(): Promise<void> {
    this.#pending?.stopper.abort();
    await this.#pending?.done;
    if (!(this.#thrown?.error instanceof LostFailure)) this.#thrown = undefined;
  }

  /** The check of a finished result. */
  async confirm(): Promise<void> {
    if (this.#thrown) throw this.#thrown.error;
    const { best, confirmations, width } = this.setup;
    const options = { fresh: true, width: width() };
    if (this.isFlaky) return await this.#require(this.#test(best(), FULL_CHECK, options));
    const spare = this.#level === "steady" ? this.#schedule.spare : Infinity;
    const more = Math.max(
      confirmations ? 0 : 1,
      Math.min(spare, MOST_CONFIRMATIONS - confirmations),
    );
    this.#schedule.spend(more);
    if (confirmations) await this.#require(this.#run(best(), confirmations, options));
    // A fresh copy may mean a whole build, and these runs only look for flakiness.
    if (more) await this.#require(this.#run(best(), more, {}));
  }

  /** The least check that shows the failure again, for a run that stops early. */
  async checkQuickly(options: RunOptions): Promise<void> {
    if (this.#thrown) throw this.#thrown.error;
    await this.#require(this.#check(QUICK_CHECK, options));
  }

  /** The best result, or if the latest checks never saw it fail, the newest that one did. */
  newestUnrefuted(newestFirst: readonly FileSet[]): FileSet {
    const rateOf = (files: FileSet) => this.ratesOf(files).result;
    const checked = newestFirst.filter((files) => rateOf(files).runs > 0);
    if (checked.length === 0 || rateOf(checked[0]).hits > 0) return newestFirst[0];
    return checked.find((files) => rateOf(files).hits > 0) ?? this.setup.original;
  }

  /**
   * After a `LostFailure`: trusts the test less, and finds the newest result that is sound. The
   * original comes last. It throws a `Refusal` if even that fails too seldom now.
   */
  async recover(newestFirst: readonly FileSet[], options: RunOptions = {}): Promise<Recovery> {
    this.#thrown = undefined;
    const fresh = { ...options, fresh: true };
    const warier = WARIER[this.#level];
    const recovery = warier && await this.#undoLuckyAccept(newestFirst, fresh);
    if (recovery) {
      this.#level = warier;
      return recovery;
    }

    const wasFlaky = this.isFlaky;
    const lost = this.ratesOf(newestFirst[0]).result;
    // A steady test's few runs were taken because they agreed, so they overstate its rate.
    if (!wasFlaky) this.#rates.original = NO_RUNS;
    const original = await this.#rates.measureOriginal(options);
    if (!isHit(original) || ++this.#losses > MOST_LOSSES) throw unconfirmed(lost, original);

    const level = this.#level = STRICTER[this.#level];
    const test = (files: FileSet) =>
      this.#test(files, STEPS[level], { ...fresh, width: this.setup.width() });
    // Under a test that was taken for steady, the best result may just have had a bad run.
    const suspects = newestFirst.slice(wasFlaky ? 1 : 0, -1);
    const { files, run } = await newestSound(suspects, test) ??
      { files: this.setup.original, run: original };
    const stays = files === newestFirst[0];
    if (stays && !wasFlaky) this.#level = "flaky";
    const rates = `the original fails in ${describeRate(this.#rates.original)}`;
    const notice = stays
      ? `${flakyNotice(this.#rates.original)}, and the search begins again from the best result`
      : `${rates}, but a result only in ${describeRate(this.ratesOf(newestFirst[0]).result)}; ` +
        "the search goes back, and repeats its tests to refuse cuts that make the failure rarer";
    return { files, run, notice, isFlaky: true };
  }

  async #steadyVerdict(candidate: Candidate, options: RunOptions): Promise<Judgement> {
    const first = await this.setup.once(candidate, options);
    return isHit(first) && this.#level === "doubting" ? this.setup.once(candidate, options) : first;
  }

  /** Nothing, if some result both fails and passes: then the test is flaky. */
  async #undoLuckyAccept(
    newestFirst: readonly FileSet[],
    options: RunOptions,
  ): Promise<Recovery | undefined> {
    let isMixed = false;
    const sound = await newestSound(newestFirst, async (files) => {
      const run = await this.#run(files, BISECTION_RUNS, options);
      isMixed ||= run.rate.hits > 0 && (!isHit(run) || files === newestFirst[0]);
      // What is found no longer matters then, and a sound result ends the bisection soonest.
      return isMixed ? { verdict: "interesting" } : run;
    });
    if (!sound || isMixed) return undefined;
    return { ...sound, notice: LUCKY_NOTICE, isFlaky: false };
  }

  /** It takes the slot of the test that finds it due, but not that test's signal. */
  #checkBeside(due: "periodic" | "streak"): Promise<void> {
    const stopper = new AbortController();
    const { signal } = stopper;
    const check = this.#check(due === "periodic" ? FULL_CHECK : QUICK_CHECK, { signal });
    const done = this.#require(check)
      .catch((error) => void (this.#thrown = { error }))
      .finally(() => this.#pending = undefined);
    this.#pending = { done, stopper };
    return done;
  }

  #check(rigour: Rigour, options: RunOptions): Promise<Judgement> {
    const best = this.setup.best();
    return this.isFlaky ? this.#test(best, rigour, options) : this.#run(best, 1, options);
  }

  async #require(check: Promise<Judgement>): Promise<void> {
    if (!isHit(await check)) throw new LostFailure();
  }

  /** All of `count` runs must show the failure. */
  async #run(files: FileSet, count: number, options: RunOptions): Promise<RatedJudgement> {
    const started = Array.from(
      { length: count },
      async () => await this.setup.once(unedited(files), options),
    );
    // The budget may refuse one run while the others are under way.
    await Promise.allSettled(started);
    const runs = await Promise.all(started);
    return this.#note(files, { ...runs.find((run) => !isHit(run)) ?? runs[0], rate: rateOf(runs) });
  }

  async #test(files: FileSet, rigour: Rigour, sampling: Sampling): Promise<RatedJudgement> {
    // The original cannot be rarer than itself, and no check is closer than the strictest steps.
    const isCheck = rigour === FULL_CHECK || rigour === QUICK_CHECK;
    if (files === this.setup.original || isCheck && this.#level === "strictest") {
      rigour = { ...COUNT_ONLY, mostHits: Math.min(rigour.mostHits, COUNT_ONLY.mostHits) };
    }
    return this.#note(files, await this.#rates.judge(unedited(files), rigour, sampling));
  }

  #note(files: FileSet, judgement: RatedJudgement): RatedJudgement {
    const rate = sumOfRates(this.ratesOf(files).result, judgement.rate);
    if (files === this.setup.original) this.#rates.original = rate;
    else this.#rechecks.set(files, rate);
    if (isHit(judgement)) this.setup.seen?.(files, judgement);
    return judgement;
  }
}

const LUCKY_NOTICE = "a result showed the failure once and not again; " +
  "the search goes back to the last one that does, and on from there";

export function flakyNotice(original: Rate): string {
  return `the failure comes and goes: the original shows it in ${describeRate(original)}, ` +
    "so tests are repeated";
}

/** Every result after a bad one is bad too, so this is an exponential search, then a binary one. */
async function newestSound(
  newestFirst: readonly FileSet[],
  test: (files: FileSet) => Promise<Judgement>,
): Promise<{ files: FileSet; run: Judgement } | undefined> {
  let [bad, good] = [-1, newestFirst.length];
  let sound: Judgement | undefined;
  while (good - bad > 1) {
    const at = sound ? (bad + good) >> 1 : Math.min(Math.max(2 * bad, bad + 1), good - 1);
    const run = await test(newestFirst[at]);
    if (isHit(run)) [good, sound] = [at, run];
    else bad = at;
  }
  return sound && { files: newestFirst[good], run: sound };
}

function unconfirmed(result: Rate, original: RatedJudgement): Refusal {
  const cause = isHit(original)
    ? `the failure was lost ${MOST_LOSSES} times`
    : `now the original fails in ${describeRate(original.rate)}`;
  return new Refusal(`the result did not confirm, and ${cause}`, {
    details: [
      ...result.runs ? [`the result failed in ${describeRate(result)}`] : [],
      ...isHit(original)
        ? []
        : [`in the others, ${original.reason}`, ...printed(original.observation)],
      "the last result that was seen to fail again is saved",
    ],
    hint: "see whether a tool, a service or a file outside the copy has changed, then resume",
    status: "final-failed",
  });
}
