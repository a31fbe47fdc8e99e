/** Each limit is some slack and a multiple of the slowest recent run. */
const PATIENT = { slack: 2000, factor: 5 };
const BRISK = { slack: 200, factor: 2 };
/** Hangs get the patient limit for as long as they have taken less than this share of the time. */
const HANG_SHARE = 0.1;
/** The room that is left above a good run that the brisk limit would have cut. */
const HEADROOM = 1.5;
const REMEMBERED = 16;

/** A limit on one command that follows the times of the runs that went as the original's did. */
export class AdaptiveTimeout {
  readonly #recent: number[] = [];
  #briskFactor = BRISK.factor;
  #first: number | undefined;
  #spent = 0;
  #hung = 0;
  /** When the latest of those runs began, on the clock of `performance.now()`. */
  lastBegan = -Infinity;

  /** With a build cache, any run may have to build everything, as the first one did. */
  constructor(private readonly keepsFirst = false) {}

  /** The limit when a wrong timeout would cost much. There is none until a run has been seen. */
  get patient(): number {
    return PATIENT.slack + PATIENT.factor * this.#slowest;
  }

  /** How long a candidate may run before hangs have had their share of the time. */
  get allowance(): number {
    return this.#hung === 0 ? Infinity : HANG_SHARE * this.#spent - this.#hung;
  }

  /** The limit on a candidate of the search. */
  within(allowance: number): number {
    return Math.min(this.patient, Math.max(this.#brisk, allowance));
  }

  learn(milliseconds: number): void {
    if (milliseconds > this.#brisk) {
      this.#briskFactor = HEADROOM * milliseconds / Math.max(this.#slowest, 1);
    }
    if (this.keepsFirst) this.#first ??= milliseconds;
    if (this.#recent.push(milliseconds) > REMEMBERED) this.#recent.shift();
    this.lastBegan = Math.max(this.lastBegan, performance.now() - milliseconds);
  }

  /** Call it for every run, however it went. */
  charge(milliseconds: number, hung: boolean): void {
    this.#spent += milliseconds;
    if (hung) this.#hung += milliseconds;
  }

  get #slowest(): number {
    return this.#recent.length === 0 ? Infinity : Math.max(this.#first ?? 0, ...this.#recent);
  }

  get #brisk(): number {
    return BRISK.slack + this.#briskFactor * this.#slowest;
  }
}
