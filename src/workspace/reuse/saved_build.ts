import { type FileSet, sameBytes } from "../../source/file_set.ts";
import { removeTree } from "../remove_tree.ts";
import { mirror } from "./mirror.ts";

/** Copying products pays when it spares building this many files. */
const WORTH_FILES = 2;
const LARGEST_SAVED_BYTES = 2 ** 30;

/** The reducible files that a build has seen, each with the time that it had. */
export type Sources = ReadonlyMap<string, { readonly bytes: Uint8Array; readonly time: number }>;

/**
 * An earlier state of a job's build folders. Most candidates are rejected, and after one that
 * changed many files, going back to this spares building all of those again.
 */
export class SavedBuild {
  #sources: Sources | undefined;
  #isUsable = true;

  constructor(readonly folder: string) {}

  /**
   * Prepares the products in `live`, which are of `seen`, for a candidate that derives from `best`.
   * It gives the sources that they are then of.
   */
  prepare(live: string, seen: Sources, candidate: FileSet, best: FileSet): Sources {
    const saved = this.#sources;
    if (saved && distance(saved, candidate) + WORTH_FILES <= distance(seen, candidate)) {
      mirror(this.folder, live);
      return saved;
    }
    const isNearer = !saved || distance(seen, best) < distance(saved, best);
    if (this.#isUsable && isNearer && distance(seen, candidate) >= WORTH_FILES) {
      try {
        mirror(live, this.folder, { bytes: LARGEST_SAVED_BYTES });
        this.#sources = seen;
      } catch {
        // They are too large, or hold links that may not be made. Builds only take longer.
        [this.#sources, this.#isUsable] = [undefined, false];
        removeTree(this.folder);
      }
    }
    return seen;
  }
}

/** How many files differ, come or go. */
export function distance(sources: Sources, files: FileSet): number {
  const known = files.filter(({ path }) => sources.has(path));
  const same = known.filter(({ path, bytes }) => sameBytes(sources.get(path)!.bytes, bytes));
  return files.length - same.length + sources.size - known.length;
}
