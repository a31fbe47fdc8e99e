import { Refusal } from "../../model/refusal.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { foldersOf } from "../../views/members.ts";
import type { Decoding } from "../../views/view.ts";
import { Stop } from "../run/meter.ts";

// The decoded files of `a.zip` take its place in the set, as `a.zip/NAME`. No other file can have
// such a path, so the path alone tells what a file is a part of.

/** A file that a view has opened. It is plain data, from which `resume` opens it again. */
export interface Opening {
  readonly file: SourceFile;
  readonly view: string;
  /** Which of the view's decodings is used. */
  readonly choice: number;
}

/** Files that were opened together. */
export class Layer {
  readonly #byPath: ReadonlyMap<string, Decoding>;
  /** The latest encoding of each, since a candidate changes few of them. */
  readonly #latest = new Map<string, { parts: FileSet; file: SourceFile }>();

  constructor(readonly openings: readonly Opening[], readonly decodings: readonly Decoding[]) {
    this.#byPath = new Map(openings.map(({ file }, at) => [file.path, decodings[at]]));
  }

  decode(files: FileSet): FileSet {
    return files.flatMap((file) =>
      this.#byPath.get(file.path)?.files
        .map(({ path, bytes }) => ({ path: `${file.path}/${path}`, bytes })) ?? file
    );
  }

  /** Nothing if some file cannot be encoded. One whose parts are all gone is gone too. */
  async encode(files: FileSet, signal?: AbortSignal): Promise<FileSet | undefined> {
    const encoded: SourceFile[] = [];
    for (const [path, parts] of Map.groupBy(files, ({ path }) => this.#ownerOf(path) ?? path)) {
      const file = this.#byPath.has(path) ? await this.#joined(path, parts, signal) : parts[0];
      if (!file) return undefined;
      encoded.push(file);
    }
    return encoded;
  }

  #ownerOf(path: string): string | undefined {
    return foldersOf(path).find((folder) => this.#byPath.has(folder));
  }

  async #joined(path: string, parts: FileSet, signal?: AbortSignal) {
    const latest = this.#latest.get(path);
    const isSame = latest?.parts.length === parts.length &&
      parts.every((part, at) => part === latest.parts[at]);
    if (isSame) return latest.file;
    const inner = parts.map((part) => ({ ...part, path: part.path.slice(path.length + 1) }));
    try {
      const bytes = await this.#byPath.get(path)!.encode(inner, signal);
      if (bytes) this.#latest.set(path, { parts, file: { path, bytes } });
      return bytes && this.#latest.get(path)!.file;
    } catch (error) {
      signal?.throwIfAborted();
      if (!isViewError(error)) throw error;
    }
  }
}

/** Encodes through all of these layers, the last one first. */
export async function encodeAll(
  layers: readonly Layer[],
  files: FileSet,
  signal?: AbortSignal,
): Promise<FileSet | undefined> {
  let encoded: FileSet | undefined = files;
  for (const layer of layers.toReversed()) encoded &&= await layer.encode(encoded, signal);
  return encoded;
}

/** Whether an error only says that a view cannot handle one file, and is no reason to end the run. */
export function isViewError(error: unknown): error is Error {
  return error instanceof Error && !(error instanceof Refusal || error instanceof Stop);
}

export function isWithin(path: string, owner: string): boolean {
  return path === owner || path.startsWith(`${owner}/`);
}
