import { type FileSet, sameFiles } from "../../source/file_set.ts";
import type { Judgement } from "../judge/judgement.ts";

/** A candidate waits for its turn no longer than it takes this many others to be accepted. */
const MOST_WAITING = 64;

/** Keeps the run that showed the failure on the best result, for a report at any moment. */
export class ShownRuns {
  readonly #waiting = new Map<string | undefined, Judgement>();
  #best: { files: FileSet; run: Judgement } | undefined;

  /** Takes the run of an interesting candidate, which may become the best. */
  offer(id: string, run: Judgement): void {
    this.#waiting.set(id, run);
    const [oldest] = this.#waiting.keys();
    if (this.#waiting.size > MOST_WAITING) this.#waiting.delete(oldest);
  }

  /** The candidate with this id has become the best. */
  promote(id: string | undefined, files: FileSet): void {
    this.set(files, this.#waiting.get(id));
    this.#waiting.delete(id);
  }

  set(files: FileSet, run: Judgement | undefined): void {
    if (run?.verdict === "interesting") this.#best = { files, run };
  }

  of(files: FileSet): Judgement | undefined {
    return this.#best && sameFiles(this.#best.files, files) ? this.#best.run : undefined;
  }
}
