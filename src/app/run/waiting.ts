import { delay } from "@std/async/delay";

const SLICE_MILLISECONDS = 100;

/** Wakes one sleeper. A call that nobody waits for is kept for the next wait. */
export class Wakeup {
  #isPending = false;
  #resolve: (() => void) | undefined;

  readonly wake = (): void => {
    this.#isPending = true;
    this.#resolve?.();
  };

  async wait(): Promise<void> {
    if (!this.#isPending) await new Promise<void>((resolve) => this.#resolve = resolve);
    this.#isPending = false;
    this.#resolve = undefined;
  }
}

/** A loop that never really waits keeps timers and signals out, unless it pauses now and then. */
export class TimeSlice {
  #began = performance.now();

  get isOver(): boolean {
    return performance.now() - this.#began > SLICE_MILLISECONDS;
  }

  async pause(): Promise<void> {
    await delay(0);
    this.#began = performance.now();
  }
}

export { delay as sleep };

/** Calls `action` later, unless the result is called first. */
export function after(milliseconds: number, action: () => void): () => void {
  // A timer past this limit would fire at once.
  const timer = milliseconds < 2 ** 31 ? setTimeout(action, milliseconds) : undefined;
  return () => clearTimeout(timer);
}
