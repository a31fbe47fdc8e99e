import { NO_RUNS } from "../../model/failure_rate.ts";
import type { PassFault } from "../../model/pass_statistics.ts";
import { Refusal } from "../../model/refusal.ts";
import type { SearchOptions } from "../../model/search_options.ts";
import { type Givens, Session, type TestRequest } from "../../search/session.ts";
import { candidateFiles, unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { RateJudge } from "../flaky/rate_judge.ts";
import { flakyNotice, type Recovery, SelfCheck, type Trust } from "../flaky/self_check.ts";
import { isHit, type RunOnce } from "../judge/judgement.ts";
import type { Course } from "../run/checked_search.ts";
import { EarlierBests } from "../run/earlier_bests.ts";
import { type Meter, Stop } from "../run/meter.ts";
import { Opener } from "../views/opener.ts";
import { tallied } from "../views/stage.ts";
import { Stages } from "../views/stages.ts";

/** How long the check may take when a budget is used up, in milliseconds. */
const GRACE = { outOfTime: 1000, outOfTests: 30_000 };

type Test = (files: FileSet, signal: AbortSignal) => boolean | Promise<boolean>;

interface Options extends SearchOptions {
  readonly jobs: number;
  readonly signal?: AbortSignal;
  readonly repeat?: number;
  /** As in `CheckSetup`. The default is 0: the result is run again once, or as often as 3% allows. */
  readonly confirmations?: number;
}

/** The search of `reduce`, whose test is a function. */
export class FunctionSearch implements Course {
  readonly bests: EarlierBests;
  session: Session;
  /** There is none until the original has passed the test. */
  check: SelfCheck | undefined;
  readonly #givens: Givens;
  readonly #stages: Stages;
  readonly #pending = new Set<Promise<unknown>>();

  constructor(
    private readonly original: FileSet,
    private readonly test: Test,
    private readonly options: Options,
    private readonly meter: Meter,
  ) {
    this.bests = new EarlierBests(original);
    this.#stages = new Stages({
      original,
      options,
      meter,
      opener: new Opener(options),
      session: () => this.session,
      begin: (files, options, givens) =>
        this.session = new Session(files, options, { ...this.#givens, ...givens }),
    });
    this.#givens = { kept: { balance: !options.minify }, watch: this.#stages };
    this.session = new Session(original, options, this.#givens);
  }

  get faults(): readonly PassFault[] {
    return tallied(this.#stages.stage.earlier, this.session).faults;
  }

  get signal(): AbortSignal | undefined {
    return this.options.signal;
  }

  /** Tests the original, and refuses it unless it passes often enough. */
  async begin(): Promise<SelfCheck> {
    const { original, meter } = this;
    const { repeat = 1, confirmations = 0 } = this.options;
    const rules = { repeat };
    let trust: Trust = { level: "steady", original: { hits: 1, runs: 1 } };
    if (repeat > 1 || !isHit(await this.#once(unedited(original), {}))) {
      const measured = await new RateJudge(original, NO_RUNS, rules, this.#once).measureOriginal(
        {},
      );
      if (!isHit(measured)) throw rejected(measured.rate.hits);
      trust = { level: "flaky", original: measured.rate };
      if (measured.rate.hits < measured.rate.runs) meter.notice(flakyNotice(measured.rate));
    }
    return this.check = new SelfCheck({
      original,
      once: this.#once,
      trust,
      rules,
      confirmations,
      best: () => this.bests.newest,
      width: () => this.options.jobs,
    });
  }

  search(): Promise<void> {
    const test = async ({ candidate, pass, outlook }: TestRequest, signal: AbortSignal) => {
      const { verdict } = await this.check!.judge(candidate, { signal, budgeted: true });
      if (!signal.aborted) this.meter.emit({ type: "tested", pass, verdict, outlook });
      return { verdict };
    };
    const keeper = { best: (files: FileSet) => this.bests.add(files) };
    return this.#stages.run({ capacity: this.options.jobs, test }, keeper);
  }

  restart({ files, notice }: Recovery): void {
    this.meter.best = files;
    this.#stages.reset();
    this.session = new Session(files, this.options, this.#givens);
    this.meter.notice(notice);
  }

  fallBack(files: FileSet): void {
    this.meter.best = files;
  }

  /** A caller that has aborted wants no more calls. */
  graceMilliseconds({ status }: Stop): number {
    if (status === "cancelled") return 0;
    return this.meter.signal.aborted ? GRACE.outOfTime : GRACE.outOfTests;
  }

  readonly #once: RunOnce = async (candidate, { signal = this.meter.signal, budgeted }) => {
    // Calls that were cancelled may still be pending, and count against `jobs`.
    while (this.#pending.size >= this.options.jobs) {
      await unlessAborted(signal, Promise.race(this.#pending));
    }
    signal.throwIfAborted();
    if (budgeted && this.meter.outOfTests) throw new Stop("budget-exhausted");
    this.meter.tests++;
    const call = Promise.resolve(this.test(candidateFiles(candidate), signal));
    const ended: Promise<unknown> = call.catch(() => {}).then(() => this.#pending.delete(ended));
    this.#pending.add(ended);
    return { verdict: await unlessAborted(signal, call) ? "interesting" : "uninteresting" };
  };
}

function rejected(hits: number): Refusal {
  return new Refusal(`the test ${hits ? "nearly always " : ""}rejects the original input`, {
    hint: hits
      ? "if the failure is that rare, raise the option repeat"
      : "it must return true for the input that is to be reduced",
    status: hits ? "baseline-unstable" : "baseline-failed",
  });
}

/** A test may ignore its signal, and must not hold up a stop. */
function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
