import { join } from "@std/path";
import { Refusal } from "../model/refusal.ts";
import { removeTree } from "./remove_tree.ts";
import type { Snapshot, SupportFile } from "./snapshot.ts";
import { TreeWriter } from "./tree_writer.ts";

const MOST_COPIED = 1000;

/** Whether the exported support files are so many that they are hard links to the stored ones. */
export function sharesSupport({ support }: Snapshot): boolean {
  return support.filter(({ isPrivate }) => !isPrivate).length > MOST_COPIED;
}

/** Puts back, from the user's files below `top`, what an edit of the export changed in the store. */
export function repairSharedSupport(stored: Snapshot, top: string): void {
  if (!sharesSupport(stored)) return;
  const writer = new TreeWriter(top, stored);
  for (const file of stored.support) {
    if (file.isPrivate || isAsListed(file, file.source, 0)) continue;
    const source = join(top, file.path);
    // A file that was brand new is listed as a little older.
    if (!isAsListed(file, source, 2)) {
      throw new Refusal(`${file.path} was changed in reduced/, and so was its original`, {
        hint: "start a new run on the files in reduced/",
      });
    }
    removeTree(file.source);
    writer.copy({ ...file, source }, undefined, file.source);
  }
}

function isAsListed({ size, modified }: SupportFile, path: string, slack: number): boolean {
  try {
    const info = Deno.statSync(path);
    return info.size === size && Math.abs(Number(info.mtime) / 1000 - modified) <= slack;
  } catch {
    return false;
  }
}
