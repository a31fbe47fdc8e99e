import type { Candidate } from "../../source/candidate.ts";
import type { Copy } from "../copy.ts";
import type { Snapshot } from "../snapshot.ts";
import { ReusedCopy } from "./reused_copy.ts";
import { SupportTree } from "./support_tree.ts";

/**
 * Checking all the support takes far longer than a quick test. It is done after the first tests,
 * which show where the command writes, and again for a while whenever it has written elsewhere.
 */
const WHOLE_CHECKS = { atFirst: 3, afterSurprise: 8 };

/** The copies that jobs keep: as many as there have been tests at once. */
export class ReusedCopies {
  readonly #tree: SupportTree;
  readonly #all = new Map<Copy, { reused: ReusedCopy; command: number }>();
  /** Each with whether all of it has to be checked. */
  readonly #idle = new Map<Copy, boolean>();
  #wholeChecks = WHOLE_CHECKS.atFirst;

  constructor(private readonly snapshot: Snapshot) {
    this.#tree = new SupportTree(snapshot);
  }

  /** An idle copy that now holds the candidate. One that cannot be put in order is `discard`ed. */
  take(candidate: Candidate, command: number, discard: (copy: Copy) => void): Copy | undefined {
    for (const [copy, { reused, command: earlier }] of this.#all) {
      // Two commands may build differently into the same folder.
      if (!this.#idle.has(copy) || this.snapshot.buildCaches.length && earlier !== command) {
        continue;
      }
      const all = this.#idle.get(copy) ?? false;
      this.#idle.delete(copy);
      try {
        const isSurprised = reused.refill(candidate, all);
        if (isSurprised) this.#distrust(all ? 1 : WHOLE_CHECKS.afterSurprise);
        return copy;
      } catch {
        this.#all.delete(copy);
        discard(copy);
      }
    }
  }

  adopt(copy: Copy, candidate: Candidate, command: number): void {
    const reused = new ReusedCopy(copy, candidate, this.#tree, this.snapshot);
    this.#all.set(copy, { reused, command });
  }

  /** False for a copy that is not one of these. */
  giveBack(copy: Copy, wasCutShort: boolean): boolean {
    const reused = this.#all.get(copy)?.reused;
    if (!reused) return false;
    if (wasCutShort) reused.distrustBuild();
    this.#idle.set(copy, this.#wholeChecks > 0);
    this.#wholeChecks = Math.max(0, this.#wholeChecks - 1);
    return true;
  }

  #distrust(tests: number): void {
    this.#wholeChecks = Math.max(this.#wholeChecks, tests);
    for (const copy of this.#idle.keys()) this.#idle.set(copy, true);
  }
}
