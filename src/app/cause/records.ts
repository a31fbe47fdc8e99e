import type { Candidate } from "../../source/candidate.ts";
import type { SourceFile } from "../../source/file_set.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind, scan } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";
import type { FileRange } from "./pieces.ts";
import { parsed } from "./project_files.ts";

/**
 * Lists are ranked by their length. That of a table, a list whose items all end in a bracket as in
 * `[(1, 2), (3, 4)]`, is multiplied by this.
 */
const TABLE_WEIGHT = 16;

/** A larger file is only scanned, since its syntax tree would take too much time and memory. */
const LARGEST_TREE_BYTES = 512 * 1024;

/** Runs the command on a candidate, and says whether it ended in a certain way. */
export type Experiment = (candidate: Candidate) => Promise<boolean>;

export type Records = readonly FileRange[];

/** The records of a data file: its lines, or the items of its longest list. */
export function recordsOf(source: SourceFile): Records {
  return listsOf(source)[0] ?? [];
}

/** The ways to read a data file as records, the likeliest first. */
export function listsOf(source: SourceFile, file: ParsedFile = parsed(source)): Records[] {
  const isOfLines = file.language.profile.statements === "lines";
  if (file.size > LARGEST_TREE_BYTES) return [!isOfLines && itemsOfMainList(file) || linesOf(file)];
  const top = file.nodes[0]?.children ?? [];
  // The tree takes any `;` for the end of a statement, also in `name;city;phone`.
  const hasFields =
    top.some(({ before, first }) => before === ";" && !file.tokens.startsLine[first]) &&
    !/[[{(]\s*\n/.test(file.text) && /\S\s*\n\s*\S/.test(file.text);
  if (hasFields) return [linesOf(file)];
  if (isOfLines) return top.length ? [top] : [];
  return [
    ...tablesAmong(file.nodes.filter(({ shape }) => shape === "statements" || shape === "commas")),
    // A list that is down to one record has no comma left.
    ...file.nodes.filter(({ shape, items }) => shape === "group" && items.length === 1)
      .map(({ items }) => items),
  ];
}

/**
 * The items of each list, the likeliest table of records first. Length alone would mislead: a row
 * may have more fields than its table has rows.
 */
export function tablesAmong(lists: readonly Node[]): Records[] {
  return lists.map(({ children: rows, file: { tokens } }) => {
    const isTable = rows.length > 1 && rows.every(({ last }) => tokens.partner(last - 1) >= 0);
    return { rows, rank: rows.length * (isTable ? TABLE_WEIGHT : 1) };
  }).sort((a, b) => b.rank - a.rank).map(({ rows }) => rows);
}

function linesOf(file: ParsedFile): FileRange[] {
  return Array.from(
    file.text.matchAll(/[^ \t-\r](?:.*[^ \t-\r])?/g),
    ({ 0: line, index }) => ({ file, start: index, end: index + line.length }),
  );
}

/** From one scan: the items of the longest list in brackets that fills most of a file, if any. */
function itemsOfMainList(file: ParsedFile): FileRange[] | undefined {
  const open: FileRange[][] = [];
  let main: FileRange[] | undefined;
  let [previousEnd, startsItem] = [0, false];
  const starts: number[] = [];
  const endItem = () => open.at(-1)?.push({ file, start: starts.at(-1)!, end: previousEnd });
  scan(file.text, file.language, (kind, start, end) => {
    if (kind === Kind.space || kind === Kind.comment) return;
    if (kind === Kind.close && open.length) {
      if (!startsItem) endItem();
      const items = open.pop()!;
      starts.pop();
      const isMain = 2 * (start - items[0]?.start) > file.size;
      if (isMain && items.length > (main?.length ?? 0)) main = items;
    } else if (startsItem && starts.length) starts[starts.length - 1] = start;
    startsItem = kind === Kind.open || file.text[start] === ",";
    if (kind === Kind.open) {
      open.push([]);
      starts.push(end);
    } else if (startsItem) endItem();
    previousEnd = end;
  });
  return main;
}

/**
 * Binary search for the record that makes `holds` true: the index `i` for which it is false with
 * the first `i` records and true with one more. It must be false at `low` and true at `high`.
 */
export async function bisectRecords(
  low: number,
  high: number,
  holds: (count: number) => Promise<boolean>,
): Promise<number> {
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (await holds(middle)) high = middle;
    else low = middle;
  }
  return low;
}
