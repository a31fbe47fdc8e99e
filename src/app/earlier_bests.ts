import type { FileSet } from "../source/file_set.ts";

const ROOM = { bytes: 32 * 2 ** 20, results: 500 };
const BYTES_PER_ENTRY = 64;

/** The latest best results, to go back to when the last does not confirm, in bounded memory. */
export class EarlierBests {
  readonly #kept: { files: FileSet; bytes: number }[] = [];
  #bytes = 0;

  constructor(private readonly original: FileSet) {}

  add(files: FileSet): void {
    const shared = new Set(this.#kept.at(-1)?.files ?? this.original);
    const bytes = files.reduce(
      (sum, file) => sum + BYTES_PER_ENTRY + (shared.has(file) ? 0 : file.bytes.length),
      0,
    );
    this.#kept.push({ files, bytes });
    this.#bytes += bytes;
    while (
      this.#kept.length > 1 && (this.#bytes > ROOM.bytes || this.#kept.length > ROOM.results)
    ) {
      this.#bytes -= this.#kept.shift()!.bytes;
    }
  }

  /** The best result first, and the original last. */
  newestFirst(): FileSet[] {
    return [...this.#kept.map(({ files }) => files).reverse(), this.original];
  }
}
