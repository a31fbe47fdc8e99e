import { extname } from "@std/path";
import { realFiles } from "../../source/argument_list.ts";
import { type Candidate, candidateFiles, unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { baseName } from "../../views/names.ts";
import { unpackAll } from "../views/contents.ts";
import { Opener } from "../views/opener.ts";

/** Each decoded file gets a folder of its own, so that it keeps its name. */
export const DECODED_FILES = "mbr-decoded/*/*";
const MOST_BYTES = 16 * 2 ** 20;

/** What the built-in views find inside each file, such as a notebook's cells or Markdown's code. */
export function decodedIn(files: FileSet): Promise<Map<string, FileSet>> {
  return unpackAll(realFiles(files), new Opener({}), { room: MOST_BYTES, withLegible: true });
}

/** A candidate, and beside it at `DECODED_FILES` its decoded files that have this extension. */
export async function withDecodedFiles(
  candidate: Candidate,
  extension: string,
): Promise<Candidate> {
  const files = realFiles(candidateFiles(candidate));
  const decoded = [...(await decodedIn(files)).values()].flat()
    .filter(({ path }) => extname(path) === extension)
    .map((file, at) => ({ path: `mbr-decoded/${at}/${baseName(file)}`, bytes: file.bytes }));
  return unedited([...files, ...decoded]);
}
