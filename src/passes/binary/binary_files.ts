import type { Document } from "../../edit/document.ts";
import { mended, type Splice } from "../../edit/mend_records.ts";
import { described, type Description, point, type Proposal, unit } from "../../edit/pass.ts";
import { utf16Newline } from "../../source/utf16.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { learnRecords } from "../../syntax/records/learn_records.ts";
import { type BinaryRecord, everyRecord, type Range } from "../../syntax/records/record.ts";
import { best } from "../../edit/limits.ts";

/** Of the files, and of the records in each, only so many of the largest get proposals. */
const MOST = { files: 8, records: 256 };

export interface BinaryFile {
  readonly file: ParsedFile;
  readonly root: BinaryRecord;
  /** The largest, at any depth. */
  readonly records: readonly BinaryRecord[];
}

const read = new WeakMap<ParsedFile, BinaryFile>();

export function binaryFiles(document: Document): BinaryFile[] {
  return best(document.files.filter(mayHoldRecords), MOST.files, ({ size }) => size).map((file) => {
    const known = read.get(file);
    if (known) return known;
    const root = learnRecords(file.source.bytes, document.originalOf(file));
    const learned = { file, root, records: best([...everyRecord(root)], MOST.records, bodySize) };
    read.set(file, learned);
    return learned;
  });
}

function mayHoldRecords({ isBinary, source: { bytes } }: ParsedFile): boolean {
  return isBinary && bytes.length > 0 && !utf16Newline(bytes);
}

export function bodySize({ body }: BinaryRecord): number {
  return body.end - body.start;
}

/** A proposal in a record, with a unit for each range. Lengths and checksums follow its splices. */
export function mending<Item extends Range>(
  what: Description,
  file: ParsedFile,
  record: BinaryRecord,
  items: readonly Item[],
  splicesOf: (run: readonly Item[], from: number) => Splice[],
  gainOf = ({ start, end }: Item): number => end - start,
): Proposal {
  return {
    ...described(what),
    key: [point(file, record.start)],
    units: items.map((item) => unit({ file, start: item.start, end: item.end }, gainOf(item))),
    change: (from, to) => mended(file, splicesOf(items.slice(from, to), from)),
  };
}

/** A range in pieces of one size, but for the last. */
export function blocksOf({ start, end }: Range, size: number): Range[] {
  return Array.from({ length: Math.ceil((end - start) / size) }, (_, index) => ({
    start: start + index * size,
    end: Math.min(end, start + (index + 1) * size),
  }));
}

/** The least size that is `grain` times a power of two and gives at most so many pieces. */
export function blockSize(total: number, count: number, grain = 1): number {
  while (grain * count < total) grain *= 2;
  return grain;
}
