import { erase, replace } from "../../edit/changes.ts";
import { batch, type Change, type Edit, point, type Proposal, unit } from "../../edit/pass.ts";
import { pieces } from "../../edit/pieces.ts";
import { type Place, sizeOf } from "../../edit/places.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { across } from "../across.ts";
import { type Count, FEWEST_COUNTED, lowered } from "./count.ts";

/** A line with more than this is no header. */
const LONGEST_HEADER = { bytes: 160, numbers: 4 };
/** So many lines at the end of a block may be the heading of the next. */
const SLACK = 5;
/** Headers that are looked at in one file, and lines that are read for them. */
const BUDGET = { headers: 512, lines: 500_000 };
/** The units of a proposal. A longer list is cut by several lines at a time. */
const MOST_UNITS = 4096;
const MOST_MARKS = 4;
const LARGEST = { searched: 1 << 20, counted: 32 << 20 };
/** With the blanks after it. `\S` would stop at 0xA0, which is a part of characters such as `à`. */
const WORD = /[\S\xa0]+[ \t]*/g;

interface Line extends Place {
  readonly text: string;
}

/** A number in a header, and the lines that it counts. */
interface Tally {
  readonly count: Count;
  readonly counts: (line: Line) => boolean;
}

/**
 * Deletes lines, or words of lines, and lowers the numbers before them that count them:
 * `p cnf 9 2⏎1 0⏎2 0` → `p cnf 9 1⏎1 0`. A number may leave out the lines that start with one
 * mark, as those of a diff's `@@` line do.
 */
export const countedLines: Edit = {
  stage: "coarse",
  discards: true,
  makesUpForLoss: true,
  *propose({ files }) {
    for (const file of files.filter(mayCountLines)) {
      const lines = placesOf({ file, start: 0, end: file.size }, /[^\n]*\n|[^\n]+/g);
      const sections: Place[] = [];
      let { headers, lines: readable } = BUDGET;
      for (const [at, line] of lines.entries()) {
        if (headers <= 0 || readable <= 0) break;
        const counts = countsIn(line, lines.length - at, lines[at + 1]);
        if (sumOf(counts) < FEWEST_COUNTED || isRow(lines, at)) continue;
        headers--;
        const following = lines.slice(at + 1, at + 2 + SLACK + 4 * sumOf(counts));
        readable -= following.length;
        const isLast = at + 1 + following.length === lines.length;
        const end = yield* underHeader(line, counts, following, isLast);
        if (end && line.start >= (sections.at(-1)?.end ?? 0)) {
          sections.push({ ...line, end });
        }
      }
      if (sections.length < 2) continue;
      const key = [point(file, 0)];
      yield batch("counted sections", key, sections, (section) => unit(section), erase);
      // What stands before a header may belong to it.
      yield pieces({ kind: "counted sections", rank: 1 }, file, 0, [
        0,
        ...sections.map(({ end }) => end),
      ]);
    }
  },
};

/** Programs do not count their lines. A large file is read only if its start may count most of it. */
function mayCountLines(file: ParsedFile): boolean {
  const { keywords, profile } = file.language;
  const isProgram = keywords.size > 0 && !profile.isApproximate;
  if (isProgram || file.size > LARGEST.counted) return false;
  if (file.size <= LARGEST.searched) return true;
  const start = file.text.slice(0, 1024);
  const lines = file.size / start.length * start.split("\n").length;
  return !!start.match(/(?<![\w.])\d+(?=\s)/g)?.some((count) =>
    +count > lines / 8 && +count < lines * 2
  );
}

/** Returns where the last of the lines that it counts ends. */
function* underHeader(
  header: Line,
  counts: readonly Count[],
  lines: readonly Line[],
  isLast: boolean,
): Generator<Proposal, number | undefined> {
  let open = counts;
  let end: number | undefined;
  // `N M` may be followed by N things and then by M.
  for (let rest = lines; open.length;) {
    const [first] = rest;
    if (!first) break;
    const rows = rest.slice(0, firstWhere(rest, (line) => wordCount(line) !== wordCount(first)));
    const width = open.find(({ value }) => value >= FEWEST_COUNTED && value === wordCount(first));
    if (width) yield* withIndexes(columns(width, rows), width, rest.slice(rows.length));
    const { block, tallies } = blockIn(header, open, rest, isLast);
    const [leading] = tallies;
    if (leading) yield deletion(leading.count, tallies, block);
    const single = tallies.length ? undefined : open.find(({ value }) => value === 1);
    const used = [width ?? single, ...tallies.map(({ count }) => count)];
    if (!used.some(Boolean)) break;
    open = open.filter((count) => !used.includes(count));
    const length = tallies.length ? block.length : width ? rows.length : 1;
    if (width || tallies.length) end = rest[length - 1]?.end;
    rest = rest.slice(length);
  }
  return end;
}

/** The first lines, up to a place where a list may well end, that the most numbers count. */
function blockIn(header: Line, counts: readonly Count[], lines: readonly Line[], isLast: boolean) {
  let best: { block: readonly Line[]; tallies: Tally[] } = { block: lines, tallies: [] };
  const [first] = lines;
  if (!first) return best;
  const ends = [
    firstWhere(lines, (line) => wordCount(line) !== wordCount(first)),
    firstWhere(lines, (line) => !line.text.trim()),
    firstWhere(lines, (line) => /^[a-z]/i.test(line.text) !== /^[a-z]/i.test(first.text)),
    firstWhere(lines, (line) => shapeOf(line) === shapeOf(header)),
    lines.length,
  ].filter((end) => end < lines.length || isLast);
  for (const end of new Set(ends)) {
    for (let slack = 0; slack <= Math.min(SLACK, end - 1); slack++) {
      const block = lines.slice(0, end - slack);
      const tallies = talliesOf(counts, block);
      // One number could match at one of so many ends by chance.
      if (slack && tallies.length < 2) continue;
      if (strength(tallies) > strength(best.tallies)) best = { block, tallies };
    }
  }
  return best;
}

/** Two numbers that count the same lines say less than two that count in different ways. */
function strength(tallies: readonly Tally[]): number {
  return tallies.length + new Set(tallies.map(({ counts }) => counts)).size;
}

/** Pairs numbers that are written alike with ways to count the lines: all, or all but those with one mark. */
function talliesOf(counts: readonly Count[], block: readonly Line[]): Tally[] {
  const marks = new Set(
    block.map(({ text }) => text.charAt(0)).filter((mark) => !/[\d\t ]/.test(mark)),
  );
  // A minus is a sign, unless there are pluses too.
  if (!marks.has("+") && block.some(({ text }) => /^-\d/.test(text))) marks.delete("-");
  const without = [...marks].sort().slice(0, MOST_MARKS)
    .map((mark) => (line: Line) => line.text[0] !== mark);
  const ways = [...without, () => true].map((way) => ({ way, total: block.filter(way).length }));
  const lead = ({ file, start }: Count): string => file.text.charAt(start - 1);
  const tallies: Tally[] = [];
  const last = counts.findLast(({ value }) => ways.some(({ total }) => total === value));
  for (const count of last ? counts.filter((count) => lead(count) === lead(last)) : []) {
    const at = ways.findIndex(({ total }) => total === count.value);
    const counts = at < 0
      ? tallies.find((other) => other.count.value === count.value)?.counts
      : ways.splice(at, 1)[0]?.way;
    if (counts) tallies.push({ count, counts });
  }
  return tallies.length > 1 || last && last.value >= FEWEST_COUNTED ? tallies : [];
}

function deletion(
  { file, start }: Count,
  tallies: readonly Tally[],
  block: readonly Line[],
): Proposal {
  const step = Math.ceil(block.length / MOST_UNITS);
  const linesOf = (from: number, to: number) => block.slice(from * step, to * step);
  return {
    kind: "counted lines",
    key: [point(file, start)],
    units: Array.from(
      { length: Math.ceil(block.length / step) },
      (_, at) => linesOf(at, at + 1),
    ).flatMap(across).map((place) => unit(place)),
    change(from, to) {
      const lines = linesOf(from, to);
      return [
        ...across(lines).map(erase),
        ...tallies.flatMap(({ count, counts }) => lowered(count, lines.filter(counts).length)),
      ];
    },
  };
}

/** Deletes the same words from each row, and the same rows too if the rows form a square. */
function columns(count: Count, rows: readonly Line[]): Proposal {
  const table = rows.map((row) => ({ row, words: placesOf(row, WORD) }));
  const isSquare = rows.length === count.value;
  const cut = (from: number, to: number): Change[] =>
    table.flatMap(({ row, words }, at) =>
      isSquare && at >= from && at < to
        ? [erase(row)]
        : across(words.slice(from, to)).map((run) => replace(run, ""))
    );
  return {
    kind: "counted words",
    key: [{ ...count, end: count.start }],
    units: table[0]?.words.map((word) => unit(word, sizeOf(word) * rows.length)) ?? [],
    change: (from, to) => [...cut(from, to), ...lowered(count, to - from)],
  };
}

/** The proposal, and the same with the later numbers that equal the count, as the last item's index does. */
function* withIndexes(
  proposal: Proposal,
  { value }: Count,
  later: readonly Line[],
): Generator<Proposal> {
  yield proposal;
  const indexes = later.flatMap((line) => placesOf(line, /\d+/g)).filter(({ text }) =>
    +text === value
  );
  if (!indexes.length) return;
  const change = (from: number, to: number): Change[] => [
    ...proposal.change(from, to),
    ...indexes.flatMap((index) => lowered({ ...index, value }, to - from)),
  ];
  yield { ...proposal, rank: 1, change };
}

/** The numbers of a line that are not too large to count the lines after it, or the words of the next. */
function countsIn(line: Line, linesLeft: number, next: Line | undefined): Count[] {
  if (!next || line.text.length > LONGEST_HEADER.bytes) return [];
  const numbers = placesOf(line, /(?<![\w.])\d+(?![\w.])/g);
  if (numbers.length > 2 * LONGEST_HEADER.numbers) return [];
  return numbers.slice(0, LONGEST_HEADER.numbers)
    .map(({ text, ...place }) => ({ ...place, value: Number(text) }))
    .filter(({ value }) => value < linesLeft || value === wordCount(next));
}

/** A line that looks like both of its neighbours is an item, and no header. */
function isRow(lines: readonly Line[], at: number): boolean {
  const shapes = at > 1 ? lines.slice(at - 1, at + 2).map(shapeOf) : [];
  return shapes.length === 3 && new Set(shapes).size === 1;
}

/** The first word, or for a line that starts with a number, how many words it has. */
function shapeOf(line: Line): string | number {
  return /^\s*-?\d/.test(line.text) ? wordCount(line) : /^\S+/.exec(line.text)?.[0] ?? "";
}

function wordCount({ text }: Line): number {
  return text.match(WORD)?.length ?? 0;
}

function sumOf(counts: readonly Count[]): number {
  return counts.reduce((sum, { value }) => sum + value, 0);
}

function firstWhere(lines: readonly Line[], test: (line: Line) => boolean): number {
  const at = lines.findIndex(test);
  return at < 0 ? lines.length : at;
}

function placesOf({ file, start, end }: Place, pattern: RegExp): Line[] {
  return Array.from(file.text.slice(start, end).matchAll(pattern), ({ index, 0: text }) => ({
    file,
    start: start + index,
    end: start + index + text.length,
    text,
  }));
}
