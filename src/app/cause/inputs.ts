import { textOf } from "../../edit/places.ts";
import type { SourcePiece } from "../../predicate/failure.ts";
import { fromByteString } from "../../source/byte_string.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { type FileRange, pieceOf } from "./pieces.ts";
import { isCode, parsed } from "./project_files.ts";
import { listsOf, type Records } from "./records.ts";
import { outlineOf, type Step } from "./slice/outline.ts";
import { declaresOption } from "./statement_kinds.ts";

// A program's input is lists of records. They stand in data files, or in the code: as the rows of a
// table, the lines of a string, or a series of calls such as `shop.add("pen", 2)`.

export type { Records };

/** A value of a record. What a `:` or `=` follows is the name of a field. */
const VALUE = /(?<![\w.-])(?:\d+(?:[-.:/]\w+)+|[\w\x80-\xff]+(?:[.-]\w+)*(?![\w.-]|["']?\s*[:=]))/g;
/** A value that more records than this have, such as a status, relates none of them. */
const MOST_RELATED = 4;

/** The lists of records in a file, the likeliest to be input first. */
export function inputsOf(source: SourceFile, file: ParsedFile = parsed(source)): Records[] {
  if (!isCode(source)) return listsOf(source, file);
  return [...tablesIn(file), ...textsIn(file), ...callSeriesIn(file)].sort(largestFirst);
}

/** Whether a list is one call on its own. That is input only if it is the trigger. */
export function isLoneCall([first, second]: Records): boolean {
  return !second && outlineOf(first.file).steps.some(({ node }) => node === first);
}

export function largestFirst(a: Records, b: Records): number {
  const size = (records: Records) => records.reduce((sum, { start, end }) => sum + end - start, 0);
  return size(b) - size(a);
}

/** Lists of literals, or of rows that hold some. A table with keys is looked up, and is no input. */
function tablesIn(file: ParsedFile): Records[] {
  return file.nodes.filter(({ shape, head, items, parent, first }) =>
    shape === "group" && head !== "(" && items.length > 0 && items[0].shape !== "statement" &&
    // A subscript is no list.
    !(items.length === 1 && parent?.shape === "phrase" && parent.first < first &&
      !isRow(items[0])) &&
    items.every((item) => isRow(item) || item.last === item.first + 1) &&
    hasLiteral(file, first, items.at(-1)!.last)
  ).map(({ items }) => items);
}

function isRow({ file, first, last, shape }: Node): boolean {
  const isComprehension = file.atoms(first, last).some((at) => file.tokens.text(at) === "for");
  return shape !== "chain" && !isComprehension && file.tokens.partner(last - 1) >= first &&
    hasLiteral(file, first, last);
}

function textsIn(file: ParsedFile): Records[] {
  const { kinds, starts, texts } = file.tokens;
  return texts.flatMap((text, token) => {
    // A here-document is of the second kind.
    const isString = kinds[token] === Kind.string || kinds[token] === Kind.line;
    if (!isString || !text.includes("\n")) return [];
    const statement = file.statementAt(token);
    if (statement.first === token) return [];
    const lines = Array.from(text.matchAll(/(?<=\n[ \t]*)\S.*(?=\r?\n)/g), ({ 0: line, index }) => (
      { file, start: starts[token] + index, end: starts[token] + index + line.length }
    ));
    return lines.length > 1 ? [lines] : [];
  });
}

/** A lone call counts too, since it is what remains of a series once the others have gone. */
function callSeriesIn(file: ParsedFile): Records[] {
  const calls = outlineOf(file).steps.filter(isCallOnLiterals);
  return [...Map.groupBy(calls, ({ node }) => node.parent).values()]
    .map((own) => own.map(({ node }) => node));
}

function isCallOnLiterals({ kind, children, node }: Step): boolean {
  const { file, first, last, text } = node;
  return kind === "call" && !children.length && !declaresOption(node) &&
    hasLiteral(file, first + 1, last) &&
    !/^(?:\w+\.)?(?:e?print|puts|log\b|Print|write|echo)/.test(text);
}

export function hasLiteral(file: ParsedFile, first: number, last: number): boolean {
  for (let token = first; token < last; token++) if (isLiteral(file, token)) return true;
  return false;
}

function isLiteral({ tokens: { kinds } }: ParsedFile, token: number): boolean {
  return kinds[token] === Kind.string || kinds[token] === Kind.number;
}

/** Unlike the items of a tuple, those of such a list mean the same in any place. */
export function isListOfObjects(records: Records): boolean {
  return records.length > 0 && records.every(({ file, start }) => file.text[start] === "{");
}

export function spanOf(records: Records): FileRange {
  return { file: records[0].file, start: records[0].start, end: records.at(-1)!.end };
}

/** The list of a file that has this record, and the record's index. */
export function locate(
  piece: SourcePiece,
  lists: readonly Records[],
): { records: Records; index: number } | undefined {
  const squeezed = (text: string) => text.replace(/\s+|,\s*(?=[\]})])/g, "");
  const wanted = squeezed(piece.text);
  for (const records of lists) {
    const index = records.findIndex((record) => squeezed(pieceOf(record).text) === wanted);
    if (index >= 0) return { records, index };
  }
}

/**
 * A test for the records that share a rare value with a text, as a customer does with an order. The
 * failure may be the same without them, but the mended program would miss them. Case is ignored,
 * since the fault may be that the program does not ignore it.
 */
export function relatedTo(text: string, original: Records): (record: FileRange) => boolean {
  const counts = new Map(text.toLowerCase().match(VALUE)?.map((value) => [value, 0]));
  const shared = (record: FileRange) => keysOf(record).filter((key) => counts.has(key));
  for (const key of original.flatMap(shared)) counts.set(key, counts.get(key)! + 1);
  const isRare = (key: string) =>
    counts.get(key)! <= Math.min(MOST_RELATED, Math.max(2, original.length / 2));
  return (record) => shared(record).some(isRare);
}

/** The values by which other records may refer to this one. A short number is one only at its start. */
function keysOf(record: FileRange): string[] {
  const code = isCode(record.file.source) ? /^[\w.:>$-]*\(/ : /^/;
  const values = textOf(record).replace(code, "").toLowerCase().match(VALUE) ?? [];
  return [
    ...new Set(
      values.filter((value, at) =>
        at === 0 || /[a-z]|^\d{3,}$/.test(value) && !/^(?:true|false|null|nil|none)$/.test(value)
      ),
    ),
  ];
}

/** The ranges to erase so that a list loses these of its records, with their commas and lines. */
export function rangesWithout(records: Records, gone: (index: number) => boolean): Range[] {
  const { text } = records[0].file;
  const ranges: Range[] = [];
  const lastKept = records.findLastIndex((_, index) => !gone(index));
  // A file that lacks its last line break goes on lacking it, as a list does its last comma.
  const separator = records.at(-1)!.end === text.length ? /^\s*,?\s*$/ : /^\s*,\s*$/;
  for (const [index, record] of records.entries()) {
    if (!gone(index)) continue;
    let { start, end } = record;
    const previous = records[index - 1]?.end;
    const isTrailing = index > lastKept && lastKept >= 0 &&
      separator.test(text.slice(previous, start));
    if (isTrailing) start = previous;
    else {
      end += /^\s*, ?/.exec(text.slice(end, end + 80))?.[0].length ?? 0;
      const line = text.lastIndexOf("\n", start - 1) + 1;
      const rest = /^[ \t]*(?:\r?\n|$)/.exec(text.slice(end, end + 80))?.[0];
      if (rest !== undefined && !text.slice(line, start).trim()) {
        [start, end] = [line, end + rest.length];
      }
    }
    const last = ranges.at(-1);
    if (last && last.end >= start) ranges[ranges.length - 1] = { start: last.start, end };
    else ranges.push({ start, end });
  }
  return ranges;
}

/** The files with only those records of one list that `keeps` says. */
export function keepingOnly(
  files: FileSet,
  records: Records,
  keeps: (index: number) => boolean,
): Candidate {
  const { path, text } = records[0].file;
  const ranges = rangesWithout(records, (index) => !keeps(index));
  const parts = [...ranges, { start: text.length }].map(({ start }, at) =>
    text.slice(ranges[at - 1]?.end ?? 0, start)
  );
  const bytes = fromByteString(parts.join(""));
  return unedited(files.map((file) => file.path === path ? { path, bytes } : file));
}
