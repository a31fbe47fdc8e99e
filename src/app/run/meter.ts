import type { Budget } from "../../model/budget.ts";
import type { EventDetail, Progress, ReductionEvent } from "../../model/event.ts";
import { realFiles } from "../../source/argument_list.ts";
import { type FileSet, totalBytes } from "../../source/file_set.ts";
import { hasStalled, stallAdvice } from "./stall.ts";
import { after } from "./waiting.ts";

/** The run ends before its fixpoint, and keeps the best result so far. */
export class Stop extends Error {
  override readonly name = "Stop";

  constructor(readonly status: "cancelled" | "budget-exhausted") {
    super(status);
  }
}

export interface MeterOptions extends Budget {
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: ReductionEvent, best: FileSet) => void;
  /** When the time budget began, on the clock of `performance`. The default is now. */
  readonly began?: number;
  /** What the earlier parts of a resumed run have spent. Budgets count from here. */
  readonly spent?: Pick<Progress, "tests" | "seconds">;
}

/** The clock, the budgets and the best result of a run, and the events that tell of them. */
export class Meter {
  tests: number;
  #best: FileSet;
  #bytes: number;
  /** Zero before the search, and once the run has been said to stall. */
  #originalBytes = 0;
  readonly #zero: number;
  #lastTest: number;
  readonly #stopper = new AbortController();
  readonly #cancel = () => this.#stopper.abort(new Stop("cancelled"));
  /** When the time is up, on the clock of `performance`. */
  #deadline: number;
  #clearDeadline: () => void;

  constructor(best: FileSet, private readonly options: MeterOptions) {
    const { spent = { tests: 0, seconds: 0 }, maxTests, maxMilliseconds, signal } = options;
    this.#best = best;
    this.#bytes = totalBytes(realFiles(best));
    this.tests = spent.tests;
    this.#zero = performance.now() - spent.seconds * 1000;
    this.#lastTest = spent.tests + (maxTests ?? Infinity);
    this.#deadline = (options.began ?? performance.now()) + (maxMilliseconds ?? Infinity);
    this.#clearDeadline = this.#awaitDeadline();
    if (signal?.aborted) this.#cancel();
    signal?.addEventListener("abort", this.#cancel);
  }

  /** Aborts with a `Stop` when the run is cancelled or out of time. */
  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  get outOfTests(): boolean {
    return this.tests >= this.#lastTest;
  }

  /** Keeps one test of the budget back from the search. */
  reserveTest(): void {
    this.#lastTest--;
  }

  get seconds(): number {
    return Math.round(performance.now() - this.#zero) / 1000;
  }

  get best(): FileSet {
    return this.#best;
  }

  set best(files: FileSet) {
    this.#best = files;
    this.#bytes = totalBytes(realFiles(files));
  }

  emit(detail: EventDetail): void {
    const { seconds, tests } = this;
    const best = realFiles(this.best);
    this.options.onEvent?.(
      { ...detail, seconds, tests, bytes: this.#bytes, files: best.length },
      best,
    );
    if (detail.type === "started") this.#originalBytes = detail.originalBytes;
    if (detail.type === "tested" && hasStalled(tests, this.#originalBytes, this.#bytes)) {
      this.#originalBytes = 0;
      this.notice(stallAdvice(best, tests));
    }
  }

  readonly notice = (message: string): void => this.emit({ type: "notice", message });

  /** Does work whose time does not count against the budget. */
  async uncharged<T>(work: () => Promise<T>): Promise<T> {
    const began = performance.now();
    this.#clearDeadline();
    try {
      return await work();
    } finally {
      this.#deadline += performance.now() - began;
      this.#clearDeadline = this.#awaitDeadline();
    }
  }

  close(): void {
    this.#clearDeadline();
    this.options.signal?.removeEventListener("abort", this.#cancel);
  }

  #awaitDeadline(): () => void {
    const stop = () => this.#stopper.abort(new Stop("budget-exhausted"));
    return after(Math.max(0, this.#deadline - performance.now()), stop);
  }
}
