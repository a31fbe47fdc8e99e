import type { Encoding, Field } from "./numbers.ts";

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A part of a binary file that can go as a whole. The file is itself one, with no length. */
export interface BinaryRecord extends Range {
  /** What can be shortened: all but the tag, the length, the padding and a checksum at the end. */
  body: Range;
  readonly length?: Field;
  /** Zeros after the body make the record's size a multiple of this. */
  readonly alignment?: number;
  checksum?: Checksum;
  /** The records that fill the body, perhaps after a header. */
  list?: RecordList;
  parent?: BinaryRecord;
}

export interface RecordList {
  readonly records: readonly BinaryRecord[];
  /** A number in the header that says how many there are. */
  readonly count?: Field;
  /** Little but their likeness speaks for these records, so they may be the rows of a table. */
  isDoubtful?: boolean;
}

export interface Checksum {
  readonly at: number;
  readonly covers: Range;
  readonly encoding: Encoding;
  compute(bytes: Uint8Array): number;
}

/** How the records of one list are laid out. */
export interface Framing {
  /** Gives nothing if no record starts at `start` and ends by `end`. */
  read(bytes: Uint8Array, start: number, end: number): BinaryRecord | undefined;
  /** The bits that it takes to say which framing this is. */
  readonly cost: number;
  /** The bits of evidence that each record gives just by having a tag that fits. */
  readonly tagBits?: number;
}

/** A record and all that it holds, parents first. */
export function* everyRecord(record: BinaryRecord): Generator<BinaryRecord> {
  yield record;
  for (const child of record.list?.records ?? []) yield* everyRecord(child);
}
