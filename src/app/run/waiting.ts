const BREATH_MILLISECONDS = 100;

/** Wakes one sleeper. A ring that nobody waits for is kept for the next wait. */
export class Bell {
  #rung = false;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#rung = true;
    this.#wake?.();
  };

  async wait(): Promise<void> {
    if (!this.#rung) await new Promise<void>((resolve) => this.#wake = resolve);
    this.#rung = false;
    this.#wake = undefined;
  }
}

/** A loop that never really waits keeps timers and signals out, unless it pauses now and then. */
export class Breath {
  #last = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#last > BREATH_MILLISECONDS;
  }

  async take(): Promise<void> {
    await sleep(0);
    this.#last = performance.now();
  }
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Calls `action` later, unless the result is called first. */
export function after(milliseconds: number, action: () => void): () => void {
  // A timer past this limit would fire at once.
  const timer = milliseconds < 2 ** 31 ? setTimeout(action, milliseconds) : undefined;
  return () => clearTimeout(timer);
}
