import type { FileSet } from "../../source/file_set.ts";
import { reusesCopies } from "../../workspace/reuse/support_tree.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { SearchJudge, SelfCheck } from "../flaky/self_check.ts";
import type { Judge } from "../judge/judge.ts";
import { isHit, type Judgement } from "../judge/judgement.ts";

/** Between two builds from nothing, the search has this many times as long as the last one took. */
const SEARCH_PER_AUDIT = 10;

export const STALE_NOTICE =
  "a result failed only in a copy that earlier tests had used, as with a " +
  "stale build; it is undone, and from now on each gain is checked in a fresh copy";

export const BEHIND_NOTICE = "the latest gains have not shown the failure in a fresh copy, so an " +
  "earlier result is saved; mbr resume checks them";

/**
 * Guards against what earlier tests left in a copy. With a build cache, a result is saved only once
 * it has failed in a fresh copy too, so whenever the run stops, what it leaves is sound.
 */
export class Audit {
  /** Whether a reused copy is taken at its word. */
  #trusts: boolean;
  #rechecksAll = false;
  #lags = false;
  /** The best result, if it is not the saved one. */
  #unchecked: { files: FileSet; serial: number } | undefined;
  #offers = 0;
  #savedSerial = 0;
  /** When the next check is due, on the clock of `performance`. */
  #due = 0;

  /** `saved` is known to be sound. */
  constructor(
    snapshot: Snapshot,
    public saved: FileSet,
    private readonly save: (files: FileSet) => void,
  ) {
    this.#trusts = reusesCopies(snapshot);
  }

  /** Call it before the search, if tests start from the products of earlier ones. */
  guardBuilds(): void {
    this.#trusts = this.#lags = true;
  }

  /** Whether a better result than the saved one waits for its check. */
  get isBehind(): boolean {
    return this.#unchecked !== undefined;
  }

  /** Takes each new best result. */
  offer(files: FileSet): void {
    if (this.#lags && files !== this.saved) this.#unchecked = { files, serial: ++this.#offers };
    else this.accept(files);
  }

  /** Saves a sound result. A check that ends late never replaces a newer one. */
  accept(files: FileSet, serial = ++this.#offers): void {
    if (serial < this.#savedSerial) return;
    if (files !== this.saved) this.save(files);
    [this.saved, this.#savedSerial] = [files, serial];
    if (serial === this.#offers) this.#unchecked = undefined;
  }

  /** The search's judge, which also checks a result that waits to be saved. */
  watching(check: SelfCheck, judge: Judge): SearchJudge {
    return {
      judge: async (candidate, options): Promise<Judgement> => {
        if (this.isBehind && performance.now() >= this.#due) await this.#catchUp(check);
        const judgement = await check.judge(candidate, options);
        const isDoubted = this.#rechecksAll && isHit(judgement);
        return isDoubted ? judge.judge(candidate, { ...options, fresh: true }) : judgement;
      },
    };
  }

  /**
   * Saves the best result if it fails in a fresh copy, or else throws a `LostFailure`. It does not
   * get a candidate's signal, since a forecast may give that up at any time.
   */
  async #catchUp(check: SelfCheck): Promise<void> {
    const { files, serial } = this.#unchecked!;
    const began = performance.now();
    this.#due = Infinity;
    try {
      await check.checkQuickly({ fresh: true });
    } catch (error) {
      this.#due = 0;
      throw error;
    }
    this.accept(files, serial);
    this.#due = performance.now() + SEARCH_PER_AUDIT * (performance.now() - began);
  }

  /** From now on, only a fresh copy accepts a candidate. False if that would change nothing. */
  distrust(): boolean {
    if (!this.#trusts) return false;
    this.#trusts = this.#lags = false;
    this.#rechecksAll = true;
    this.accept(this.saved);
    return true;
  }
}
