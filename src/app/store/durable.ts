import { dirname } from "@std/path";
import type { FileSet } from "../../source/file_set.ts";
import { assertSafePath } from "../../source/portable_path.ts";
import { encode } from "../../source/utf8.ts";
import { cannotWrite } from "../../workspace/file_errors.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { writeAll, writeChunks } from "../../workspace/tree_writer.ts";

// Ways to write that leave something whole behind, whenever the process is killed.

const NEWLINE = 10;

/** Runs a write to the result folder, and turns a system error into a Refusal. */
export function writing<T>(folder: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw cannotWrite(folder, error, "choose another place with --output");
  }
}

export function replaceFile(
  path: string,
  content: string | readonly Uint8Array[],
  { mode = 0o644, staging = `${path}.new` } = {},
): void {
  writing(dirname(path), () => {
    try {
      writeChunks(staging, typeof content === "string" ? [encode(content)] : content, mode);
      Deno.renameSync(staging, path);
    } catch (error) {
      removeTree(staging);
      throw error;
    }
  });
}

export function readIfThere(path: string): Uint8Array | undefined {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

export function readJson<T>(path: string): T | undefined {
  const bytes = readIfThere(path);
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

/** A set of files as one file: a JSON line of paths and sizes, then the bytes. */
export function writePack(path: string, files: FileSet): void {
  const index = JSON.stringify(files.map(({ path, bytes }) => [path, bytes.length]));
  replaceFile(path, [encode(`${index}\n`), ...files.map(({ bytes }) => bytes)]);
}

export function readPack(path: string): FileSet | undefined {
  const pack = readIfThere(path);
  if (!pack) return undefined;
  let at = pack.indexOf(NEWLINE) + 1;
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  const files = index.map(([path, size]) => {
    assertSafePath(path);
    return { path, bytes: pack.subarray(at, at += size) };
  });
  if (at !== pack.length) throw new SyntaxError(`${path} does not have the size that it states`);
  return files;
}

/** A file of lines that only grows. */
export class Log {
  readonly #file: Deno.FsFile;

  /** Gives the whole lines that are there, and cuts off one that a kill left unfinished. */
  static recover(path: string): string[] {
    const bytes = readIfThere(path) ?? new Uint8Array();
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    if (end < bytes.length) Deno.truncateSync(path, end);
    return new TextDecoder().decode(bytes.subarray(0, end)).split("\n").slice(0, -1);
  }

  constructor(private readonly path: string) {
    this.#file = writing(dirname(path), () => Deno.openSync(path, { append: true, create: true }));
  }

  add(line: string): void {
    try {
      writeAll(this.#file, encode(`${line}\n`));
    } catch (error) {
      throw cannotWrite(dirname(this.path), error, "choose another place with --output");
    }
  }

  close(): void {
    this.#file.close();
  }
}
