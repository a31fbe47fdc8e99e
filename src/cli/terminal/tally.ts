import type { Outlook, ReductionEvent } from "../../model/event.ts";
import type { ProgressFigures } from "../../report/progress_line.ts";

const SAMPLE_LIMIT = 512;
const RATE_SECONDS = 5;
const RATE_TESTS = 10;

/** Everything that the displays draw. */
export interface Standing extends ProgressFigures {
  readonly originalFiles: number;
  readonly files: number;
  readonly jobs: number;
  readonly testsPerSecond: number;
  /** The best size at even steps of the test count, oldest first. */
  readonly sizes: readonly number[];
}

/** Folds the events of a run into its standing, in bounded memory. */
export class Tally {
  #start = { originalBytes: 0, originalFiles: 0, jobs: 0 };
  #latest = { seconds: 0, tests: 0, bytes: 0, files: 0 };
  #latestAt = 0;
  #pass: string | undefined;
  #outlook: Outlook | undefined;
  #testsByWorker = new Map<string, number>();
  #localTests = 0;
  #sizes: number[] = [];
  #testsPerSample = 1;
  #testsSinceSample = 0;
  #recent: { seconds: number; tests: number }[] = [];

  /** `now` is in milliseconds on any steady clock. */
  add(event: ReductionEvent, now: number): void {
    const { seconds, tests, bytes, files } = event;
    this.#latest = { seconds, tests, bytes, files };
    this.#latestAt = now;
    if (event.type === "started") {
      this.#start = event;
      this.#sizes = [event.originalBytes];
      this.#recent = [this.#latest];
    } else if (event.type === "confirming") {
      this.#pass = "confirming";
      this.#outlook = undefined;
    } else if (event.type === "tested") {
      this.#pass = event.pass;
      this.#outlook = event.outlook ?? this.#outlook;
      this.#countTest(event.worker);
      this.#sampleSize();
      this.#sampleRate();
    }
  }

  standing(now: number): Standing {
    const seconds = this.#latest.seconds + (now - this.#latestAt) / 1000;
    const since = this.#recent[0] ?? this.#latest;
    const { originalBytes, originalFiles, jobs } = this.#start;
    const workers = Array.from(this.#testsByWorker, ([name, tests]) => ({ name, tests }));
    if (workers.length && this.#localTests) {
      workers.unshift({ name: "local", tests: this.#localTests });
    }
    const testsPerSecond = (this.#latest.tests - since.tests) /
      Math.max(seconds - since.seconds, 0.001);
    const { stage, testsLeft } = this.#outlook ?? {};
    return {
      ...this.#latest,
      seconds,
      originalBytes,
      originalFiles,
      jobs,
      pass: this.#pass,
      workers,
      sizes: [...this.#sizes, this.#latest.bytes],
      testsPerSecond,
      stage,
      secondsLeft: testsLeft && testsPerSecond ? testsLeft / testsPerSecond : undefined,
    };
  }

  #countTest(worker: string | undefined): void {
    if (worker === undefined) this.#localTests++;
    else this.#testsByWorker.set(worker, (this.#testsByWorker.get(worker) ?? 0) + 1);
  }

  #sampleSize(): void {
    if (++this.#testsSinceSample < this.#testsPerSample) return;
    this.#testsSinceSample = 0;
    if (this.#sizes.push(this.#latest.bytes) <= SAMPLE_LIMIT) return;
    this.#sizes = this.#sizes.filter((_, index) => index % 2 === 0);
    this.#testsPerSample *= 2;
  }

  /** The window holds both some seconds and some tests, so that slow tests have a rate too. */
  #sampleRate(): void {
    const recent = this.#recent;
    const { seconds, tests } = this.#latest;
    if (!recent.length || seconds - recent[recent.length - 1].seconds >= 0.5) {
      recent.push(this.#latest);
    }
    while (
      recent.length > 1 && seconds - recent[1].seconds >= RATE_SECONDS &&
      tests - recent[1].tests >= RATE_TESTS
    ) recent.shift();
  }
}
