import { realFiles } from "./argument_list.ts";
import { fromByteString, toByteString } from "./byte_string.ts";
import type { FileSet, SourceFile } from "./file_set.ts";

// The change to one file, as a text from which any line may be deleted. A blank line ends a hunk.
//
//     12:8 -"limit" +"0"
//     14:0 -"" +"a whole new line\n"
//
// A position is a line and a column of the file as it was. All text is a byte string.

/** The whole list of a file that goes, and of a new one that is empty. */
export const DELETED = "deleted\n\n";
export const CREATED = "created\n\n";

export interface Replacement {
  /** From 1. */
  readonly line: number;
  readonly column: number;
  readonly removed: string;
  readonly added: string;
}

export function formatReplacement({ line, column, removed, added }: Replacement): string {
  return `${line}:${column} -${JSON.stringify(removed)} +${JSON.stringify(added)}\n`;
}

/** Where the quoted new text starts in a line of a list. No quoted text has a bare quote. */
export function addedStart(record: string): number {
  for (let at = record.indexOf('"') + 1; at > 0 && at < record.length; at++) {
    if (record[at] === "\\") at++;
    else if (record[at] === '"') return at + '" +'.length;
  }
  return record.length;
}

export function countHunks(lists: FileSet): number {
  return lists.reduce((sum, { bytes }) => sum + toByteString(bytes).split("\n\n").length - 1, 0);
}

function parseReplacement(record: string): Replacement {
  const [line, column] = record.slice(0, record.indexOf(" ")).split(":").map(Number);
  const added = addedStart(record);
  return {
    line,
    column,
    removed: JSON.parse(record.slice(record.indexOf('"'), added - " +".length)),
    added: JSON.parse(record.slice(added)),
  };
}

const applied = new WeakMap<SourceFile, SourceFile | undefined>();

/** The files that a command sees. With `before`, `files` are lists of changes to those. */
export function treeOf({ before }: { readonly before?: FileSet }, files: FileSet): FileSet {
  if (!before) return realFiles(files);
  const tree = new Map(before.map((file) => [file.path, file]));
  for (const list of files.filter(({ bytes }) => bytes.length)) {
    const old = tree.get(list.path);
    if (!applied.has(list)) applied.set(list, apply(list, old));
    const changed = applied.get(list);
    // A new file may take the name of an old folder, or a new folder that of an old file.
    for (const { path } of old ? [] : before) {
      if (path.startsWith(`${list.path}/`) || list.path.startsWith(`${path}/`)) tree.delete(path);
    }
    if (changed) tree.set(list.path, changed);
    else tree.delete(list.path);
  }
  return [...tree.values()].sort((a, b) => a.path < b.path ? -1 : 1);
}

function apply({ path, bytes }: SourceFile, old: SourceFile | undefined): SourceFile | undefined {
  const list = toByteString(bytes);
  if (list === DELETED) return undefined;
  const text = old ? toByteString(old.bytes) : "";
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  let [result, at] = ["", 0];
  for (const record of list === CREATED ? [] : list.split("\n").filter(Boolean)) {
    const { line, column, removed, added } = parseReplacement(record);
    const start = (starts[line - 1] ?? text.length) + column;
    result += text.slice(at, start) + added;
    at = start + removed.length;
  }
  return { path, bytes: fromByteString(result + text.slice(at)) };
}
