import { join } from "@std/path";
import type { OutsideEdit } from "../../model/outside_edit.ts";
import { commonLines } from "../../report/common_lines.ts";
import { formatBytes } from "../../report/quantities.ts";
import { toByteString } from "../../source/byte_string.ts";
import { type FileSet, type SourceFile, totalBytes } from "../../source/file_set.ts";
import { isUtf8 } from "../../source/utf8.ts";
import { systemReason } from "../../workspace/file_errors.ts";

/** An edit may make the files twice as large, and add this much. */
const GROWTH_BYTES = 2 ** 20;

/** How an editor has changed these files in its copy, or else what is wrong with them. */
export function readEdits(files: FileSet, workspace: string): OutsideEdit[] | string {
  const most = 2 * totalBytes(files) + GROWTH_BYTES;
  let total = 0;
  let edits: OutsideEdit[] = [];
  for (const file of files) {
    const { path, bytes } = file;
    try {
      const { isFile, size } = Deno.lstatSync(join(workspace, path));
      if (!isFile) return `left no regular file at ${path}`;
      if ((total += size) > most) return `wrote more than ${formatBytes(most)}`;
      const edited = Deno.readFileSync(join(workspace, path));
      if (!isUtf8(edited) && isUtf8(bytes)) return `wrote what is not UTF-8 to ${path}`;
      edits = edits.concat(changedLines(file, edited));
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) {
        edits.push({ path, start: 0, end: bytes.length, text: null });
      } else return `left ${path} unreadable: ${systemReason(error)}`;
    }
  }
  const removed = edits.filter(({ text }) => text === null);
  return removed.length < files.length ? edits : "removed every file";
}

/** The other lines keep their origins, and keep regions among them stay untouched. */
function changedLines({ path, bytes }: SourceFile, edited: Uint8Array): OutsideEdit[] {
  const ends = { before: bytes.length, after: edited.length, length: 0 };
  let [start, from] = [0, 0];
  return [...commonLines(bytes, edited), ends].flatMap(({ before, after, length }) => {
    const edit = { path, start, end: before, text: toByteString(edited.subarray(from, after)) };
    [start, from] = [before + length, after + length];
    return edit.start < edit.end || edit.text ? [edit] : [];
  });
}
