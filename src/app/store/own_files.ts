import { createHash } from "node:crypto";
import { join } from "@std/path";
import { removeTree } from "../../workspace/remove_tree.ts";
import { renameOver } from "../../workspace/rename_over.ts";
import { readJson, replaceFile, writing } from "./durable.ts";
import { setAside } from "./hand_edits.ts";
import { exists } from "./output_path.ts";

export interface Replaced {
  /** The user's version is still there, since mbr had nothing new to put in its place. */
  readonly isKept?: boolean;
  readonly notice?: string;
}

/**
 * Moves a new file or folder to its name in `folder`. A version that the user has edited is kept or
 * set aside. `index` is the file with a digest of each as mbr wrote it.
 */
export function replaceKeepingEdits(
  folder: string,
  name: string,
  staging: string,
  index: string,
): Replaced {
  return writing(folder, () => {
    const target = join(folder, name);
    const isFolder = Deno.statSync(staging).isDirectory;
    const written = readJson<Record<string, string>>(index) ?? {};
    const [next, present] = [digestAt(staging), exists(target) && digestAt(target)];
    // Without a record an edit cannot be told. A report is then renewed, and a folder set aside.
    const isEdited = present && present !== next &&
      (name in written ? present !== written[name] : isFolder);
    if (isEdited && next === written[name]) {
      removeTree(staging);
      return { isKept: true };
    }
    const aside = isEdited && setAside(target);
    if (isFolder) removeTree(target);
    renameOver(staging, target);
    replaceFile(index, JSON.stringify({ ...written, [name]: next }));
    const had = name in written ? "had" : "may have";
    return aside ? { notice: `${name} ${had} been changed, so it was moved to ${aside}` } : {};
  });
}

function digestAt(path: string): string {
  const { isDirectory, isFile, isSymlink } = Deno.lstatSync(path);
  const hash = createHash("sha256");
  if (isFile) hash.update(Deno.readFileSync(path));
  if (isSymlink) hash.update(Deno.readLinkSync(path));
  const names = isDirectory ? Array.from(Deno.readDirSync(path), ({ name }) => name) : [];
  for (const name of names.sort()) hash.update(`${name}/${digestAt(join(path, name))}`);
  return hash.digest("hex");
}
