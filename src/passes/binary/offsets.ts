import { setField, type Splice, splice } from "../../edit/mend_records.ts";
import type { Edit } from "../../edit/pass.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { type Encoding, type Field, fixedWidth } from "../../syntax/records/numbers.ts";
import type { BinaryRecord, Range } from "../../syntax/records/record.ts";
import { binaryFiles, blocksOf, mending } from "./binary_files.ts";

/** Offsets tend to be multiples of this, so a cut is one too. */
const ALIGNMENT = 8;
/** A cut inside a table must be of whole rows, and leave the first, which often stands for "none". */
const GRAINS = [ALIGNMENT, 3 * ALIGNMENT, 4 * ALIGNMENT];
const SHORTEST_GAP = 24;
const LARGEST_FILE = 1 << 20;
const MOST_GAPS = 64;
const HEADER_BYTES = 64;

const BYTE_ORDERS = (["little", "big"] as const).map((order) => ({
  word: fixedWidth(4, order),
  half: fixedWidth(2, order),
}));

/** Rows of one size that end the file, and whose place, size and number its header gives. */
interface Table {
  readonly start: number;
  readonly rowSize: Field;
  readonly rows: readonly Range[];
}

/**
 * Cuts zeros out of a file whose parts are found by their offsets, and lowers each number that may
 * be an offset, a size or an index which the cut changes. Once all that can be is zero, few other
 * numbers are left to mistake for those.
 */
export const closeGaps: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, root } of binaryFiles(document)) {
      if (file.size > LARGEST_FILE || root.checksum) continue;
      const readings = BYTE_ORDERS.map((order) => ({ ...order, words: smallIn(file, order.word) }));
      const { words, half } = readings.reduce((a, b) => b.words.length > a.words.length ? b : a);
      const halves = smallIn(file, half);
      const table = tableIn(file, words, halves);
      for (const [rank, grain] of GRAINS.entries()) {
        const gaps = gapsIn(file, table?.start ?? file.size, words, grain);
        if (!gaps.length) continue;
        yield mending({ kind: "gaps", rank }, file, root, gaps, (run) => closed(root, run, words));
      }
      const blank = table?.rows.slice(1).filter(({ start, end }) => isBlank(file, start, end));
      if (table && blank?.length) {
        const sizes = new Set(
          words.filter((_, at) => offsetBefore(words, at)).map(({ start }) => start),
        );
        const indexes = indexesIn(table, new Set(blank), halves).filter((field) =>
          field !== table.rowSize && !sizes.has(field.start & ~3)
        );
        yield mending(
          "blank rows",
          file,
          root,
          blank,
          (run) => withoutRows(root, table, run, indexes),
        );
      }
    }
  },
};

function isBlank({ source }: ParsedFile, start: number, end: number): boolean {
  return source.bytes.subarray(start, end).every((byte) => !byte);
}

/** The aligned numbers that are not zero, and not past the end of the file. */
function smallIn({ size, source }: ParsedFile, encoding: Encoding): Field[] {
  return blocksOf({ start: 0, end: size }, encoding.width)
    .flatMap(({ start }) => encoding.read(source.bytes, start, size) ?? [])
    .filter(({ value }) => value > 0 && value <= size);
}

/** Runs of zeros before `limit`, divided where something may start or end. */
function gapsIn(file: ParsedFile, limit: number, words: readonly Field[], grain: number): Range[] {
  const ends = words.map((word, at) => word.value + (offsetBefore(words, at)?.value ?? 0));
  const edges = new Set(ends.map((offset) => offset - offset % ALIGNMENT));
  const gaps: Range[] = [];
  for (let at = 0, start = 0; at <= limit; at += ALIGNMENT) {
    const isZero = at + ALIGNMENT <= limit && isBlank(file, at, at + ALIGNMENT);
    if (isZero && !edges.has(at)) continue;
    const size = at - start - (at - start) % grain - (grain > ALIGNMENT ? grain : 0);
    if (size >= SHORTEST_GAP) gaps.push({ start: at - size, end: at });
    start = isZero ? at : at + ALIGNMENT;
  }
  return gaps.slice(0, MOST_GAPS);
}

/** A number right after an offset is taken for the size of what is there. */
function offsetBefore(words: readonly Field[], at: number): Field | undefined {
  const follows = (at: number): boolean => {
    const [before, word] = [words[at - 1], words[at]];
    if (!before || !word) return false;
    return before.value >= HEADER_BYTES && word.start - before.start <= ALIGNMENT;
  };
  return follows(at) && !follows(at - 1) ? words[at - 1] : undefined;
}

function closed(root: BinaryRecord, gaps: readonly Range[], words: readonly Field[]): Splice[] {
  const cutBefore = (offset: number): number =>
    gaps.reduce((sum, { start, end }) => sum + Math.max(0, Math.min(offset, end) - start), 0);
  return [
    ...gaps.map((gap) => splice(root, gap)),
    ...words.map((word, at) => {
      const from = offsetBefore(words, at)?.value ?? 0;
      return setField(root, word, word.value - cutBefore(from + word.value) + cutBefore(from));
    }),
  ];
}

function tableIn(
  { size }: ParsedFile,
  words: readonly Field[],
  halves: readonly Field[],
): Table | undefined {
  const inHeader = ({ end }: Field): boolean => end <= HEADER_BYTES;
  const numbers = halves.filter(inHeader);
  for (const { value: start } of words.filter(inHeader)) {
    const rowSize = numbers.find(({ value }, at) => {
      const count = numbers[at + 1];
      return count && value >= ALIGNMENT && value * count.value === size - start;
    });
    if (rowSize && start >= rowSize.end) {
      return { start, rowSize, rows: blocksOf({ start, end: size }, rowSize.value) };
    }
  }
}

/** The count of the rows, and the numbers in the header or the table that name a row which is in use. */
function indexesIn({ start, rows }: Table, blank: Set<Range>, halves: readonly Field[]): Field[] {
  return halves.filter(({ start: at, value }) => {
    const row = rows[value];
    return row
      ? !blank.has(row) && (at < HEADER_BYTES || at >= start)
      : value === rows.length && at < HEADER_BYTES;
  });
}

function withoutRows(
  root: BinaryRecord,
  { start }: Table,
  cut: readonly Range[],
  indexes: readonly Field[],
): Splice[] {
  const cutBefore = (index: number): number =>
    cut.filter((row) => row.start < start + index * (row.end - row.start)).length;
  return [
    ...cut.map((row) => splice(root, row)),
    ...indexes.map((field) => setField(root, field, field.value - cutBefore(field.value))),
  ];
}
