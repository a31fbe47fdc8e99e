import { dirname } from "@std/path";
import { ARGUMENT_LIST } from "../../source/argument_list.ts";
import type { FileSet } from "../../source/file_set.ts";
import { assertSafePath } from "../../source/portable_path.ts";
import { encode } from "../../source/utf8.ts";
import { cannotWrite } from "../../workspace/file_errors.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { renameOver } from "../../workspace/rename_over.ts";
import { writeChunks } from "../../workspace/tree_writer.ts";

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
      renameOver(staging, path);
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
    if (path !== ARGUMENT_LIST) assertSafePath(path);
    return { path, bytes: pack.subarray(at, at += size) };
  });
  if (at !== pack.length) throw new SyntaxError(`${path} does not have the size that it states`);
  return files;
}
