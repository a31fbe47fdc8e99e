import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { erase } from "../../edit/changes.ts";
import type { Change, Place } from "../../edit/pass.ts";

/** Each line with its line break. A binary file has one for every byte. */
export function linesOf(file: ParsedFile): Place[] {
  const lines: Place[] = [];
  for (let start = 0, end: number; start < file.size; start = end) {
    end = file.isBinary ? start + 1 : file.text.indexOf("\n", start) + 1 || file.size;
    lines.push({ file, start, end });
  }
  return lines;
}

/** Removes consecutive lines, which may span files. */
export function cutLines(lines: readonly Place[]): Change[] {
  return Array.from(
    Map.groupBy(lines, ({ file }) => file).values(),
    (own) => erase({ ...own[0], end: own[own.length - 1].end }),
  );
}
