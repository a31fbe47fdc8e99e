import { erase } from "../../edit/changes.ts";
import type { Change } from "../../edit/pass.ts";
import type { Place } from "../../edit/places.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

/** Each line with its line break. A binary file has one for every byte. */
export function linesOf(file: ParsedFile): Place[] {
  const lines: Place[] = [];
  for (let start = 0, end: number; start < file.size; start = end) {
    end = file.isBinary ? start + 1 : file.text.indexOf("\n", start) + 1 || file.size;
    lines.push({ file, start, end });
  }
  return lines;
}

/** From the start of the first of these places to the end of the last, if there are any. */
export function across(places: readonly Place[], from = 0, to: number = places.length): Place[] {
  const [first, last] = [places[from], places[to - 1]];
  return first && last ? [{ ...first, end: last.end }] : [];
}

/** Removes consecutive lines, which may span files. */
export function cutLines(lines: readonly Place[]): Change[] {
  const byFile = Map.groupBy(lines, ({ file }) => file);
  return [...byFile.values()].flatMap((own) => across(own)).map(erase);
}
