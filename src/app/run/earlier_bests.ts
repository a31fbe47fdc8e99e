import type { FileSet } from "../../source/file_set.ts";

const ROOM = { bytes: 32 * 2 ** 20, results: 500 };
const BYTES_PER_ENTRY = 64;

/** Earlier best results, to go back to when the last does not confirm, in bounded memory. */
export class EarlierBests {
  #kept: { files: FileSet; bytes: number }[] = [];

  constructor(private readonly original: FileSet) {}

  add(files: FileSet): void {
    const shared = new Set(this.newest);
    const bytes = files.reduce(
      (sum, file) => sum + BYTES_PER_ENTRY + (shared.has(file) ? 0 : file.bytes.length),
      0,
    );
    if (this.#kept.push({ files, bytes }) > ROOM.results) {
      // The older half is thinned and not dropped, since a slip may lie far back.
      this.#kept = this.#kept.filter((_, at) => at % 2 === 1 || at > ROOM.results / 2);
    }
    let held = this.#kept.reduce((sum, { bytes }) => sum + bytes, 0);
    while (this.#kept.length > 1 && held > ROOM.bytes) held -= this.#kept.shift()!.bytes;
  }

  get newest(): FileSet {
    return this.#kept.at(-1)?.files ?? this.original;
  }

  /** Forgets the results after this one. */
  goBackTo(files: FileSet): void {
    this.#kept.length = this.#kept.findLastIndex((kept) => kept.files === files) + 1;
  }

  /** The best result first, and the original last. */
  newestFirst(): FileSet[] {
    return [...this.#kept.map(({ files }) => files).reverse(), this.original];
  }
}
