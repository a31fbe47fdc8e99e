import { type Candidate, unedited } from "../../source/candidate.ts";
import { type FileSet, totalBytes } from "../../source/file_set.ts";
import { reusesCopies } from "../../workspace/reuse/support_tree.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Judge } from "../judge/judge.ts";
import type { Judgement } from "../judge/judgement.ts";
import type { RunOptions } from "../judge/trials.ts";

/** The best result is built from nothing after this many gains, or once it has halved. */
const GAINS_BETWEEN_AUDITS = 10;

export const STALE_NOTICE =
  "a result failed only in a copy that earlier tests had used, as with a " +
  "stale build; it is undone, and from now on each gain is checked in a fresh copy";

/** The best result shows the failure only in a copy that earlier tests have used. */
export class StaleResult extends Error {
  override readonly name = "StaleResult";
}

/**
 * Guards against what earlier tests left in a copy. With a build cache, a result is saved only once
 * it has failed in a fresh copy too, so whenever the run stops, what it leaves is sound.
 */
export class Audit {
  /** Whether a reused copy is taken at its word. */
  #trusts: boolean;
  #lags: boolean;
  #unaudited: FileSet | undefined;
  #gains = 0;
  #isBusy = false;
  #rechecksAll = false;

  /** `saved` is known to be sound. */
  constructor(
    snapshot: Snapshot,
    public saved: FileSet,
    private readonly save: (files: FileSet) => void,
  ) {
    this.#trusts = reusesCopies(snapshot);
    this.#lags = snapshot.buildCaches.length > 0;
  }

  /** Takes each new best result. */
  offer(files: FileSet): void {
    if (!this.#lags || files === this.saved) return this.accept(files);
    this.#unaudited = files;
    this.#gains++;
  }

  accept(files: FileSet): void {
    if (files !== this.saved) this.save(files);
    this.saved = files;
    if (this.#unaudited === files) this.#unaudited = undefined;
  }

  /** The judge for the search. It throws a `StaleResult` when it finds one. */
  watching(judge: Judge): Pick<Judge, "judge"> {
    return { judge: (candidate, options = {}) => this.#judge(judge, candidate, options) };
  }

  async #judge(judge: Judge, candidate: Candidate, options: RunOptions): Promise<Judgement> {
    const best = this.#unaudited;
    const isDue = best && !this.#isBusy &&
      (this.#gains >= GAINS_BETWEEN_AUDITS || 2 * totalBytes(best) <= totalBytes(this.saved));
    if (isDue && !await this.check(judge, options)) throw new StaleResult();
    const judgement = await judge.judge(candidate, options);
    const isDoubted = this.#rechecksAll && judgement.verdict === "interesting";
    return isDoubted ? judge.judge(candidate, { ...options, fresh: true }) : judgement;
  }

  /** Saves the best result if it fails in a fresh copy, and says whether it did. */
  async check(judge: Judge, { signal }: RunOptions = {}): Promise<boolean> {
    const [files, gains] = [this.#unaudited, this.#gains];
    if (!files) return true;
    this.#isBusy = true;
    try {
      const { verdict } = await judge.judge(unedited(files), { signal, fresh: true });
      signal?.throwIfAborted();
      if (verdict !== "interesting") return false;
      this.#gains -= gains;
      this.accept(files);
      return true;
    } finally {
      this.#isBusy = false;
    }
  }

  /** From now on, only a fresh copy accepts a candidate. False if that would change nothing. */
  distrust(): boolean {
    if (!this.#trusts) return false;
    this.#trusts = this.#lags = false;
    this.#rechecksAll = true;
    this.#unaudited = undefined;
    return true;
  }
}
