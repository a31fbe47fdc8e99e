const SLACK_MILLISECONDS = 2000;
const FACTOR = 5;
const REMEMBERED = 16;

/** A limit on one command that follows the times of the runs that went as the original's did. */
export class AdaptiveTimeout {
  readonly #recent: number[] = [];
  /** When the latest of those runs began, on the clock of `performance.now()`. */
  lastBegan = -Infinity;

  /** There is none until a run has been seen. */
  get milliseconds(): number {
    if (this.#recent.length === 0) return Infinity;
    return SLACK_MILLISECONDS + FACTOR * Math.max(...this.#recent);
  }

  learn(milliseconds: number): void {
    if (this.#recent.push(milliseconds) > REMEMBERED) this.#recent.shift();
    this.lastBegan = Math.max(this.lastBegan, performance.now() - milliseconds);
  }
}
