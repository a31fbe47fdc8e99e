import { dirname, join } from "@std/path";
import type { FileSet } from "../../source/file_set.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { writeChunks } from "../../workspace/tree_writer.ts";
import { writing } from "./durable.ts";
import { exists } from "./output_path.ts";
import type { Replaced } from "./own_files.ts";

const DECODED = "decoded";

interface Folder {
  readonly path: string;
  readonly umask: number;
  state(name: string): string;
  replace(name: string, staging: string): Replaced;
}

/** Writes `decoded/`, whole or not at all, and gives what the user has to be told. */
export function writeDecoded(folder: Folder, files: FileSet): string[] {
  if (files.length === 0 && !exists(join(folder.path, DECODED))) return [];
  const staging = folder.state(DECODED);
  const mode = 0o777 & ~folder.umask;
  writing(folder.path, () => {
    removeTree(staging);
    Deno.mkdirSync(staging, { mode });
  });
  const notices = files.flatMap(({ path, bytes }) => {
    try {
      Deno.mkdirSync(dirname(join(staging, path)), { recursive: true, mode });
      writeChunks(join(staging, path), [bytes], mode & 0o644);
      return [];
    } catch {
      // An archive may hold a name that this file system does not allow.
      return [`${DECODED}/ lacks ${path}, which cannot be written here`];
    }
  });
  const { notice } = folder.replace(DECODED, staging);
  return notice ? [...notices, notice] : notices;
}
