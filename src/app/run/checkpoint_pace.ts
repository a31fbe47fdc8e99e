/** About the most that `resume` has to do again. */
const REPLAY_MILLISECONDS = 700;
/** Checkpoints take at most about one part in this many of the engine's time. */
const SHARE = 5;

/** Says when the engine has done so much since the last checkpoint that another is due. */
export class CheckpointPace {
  #left = REPLAY_MILLISECONDS;

  get isDue(): boolean {
    return this.#left < 0;
  }

  /** Does work of the engine, which a replay would have to do too. */
  timing<T>(work: () => T): T {
    const began = performance.now();
    const result = work();
    this.#left -= performance.now() - began;
    return result;
  }

  saving(save: () => void): void {
    const began = performance.now();
    save();
    this.#left = Math.max(REPLAY_MILLISECONDS, SHARE * (performance.now() - began));
  }
}
