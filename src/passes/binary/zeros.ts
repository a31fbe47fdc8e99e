import { best } from "../../edit/limits.ts";
import { setField, type Splice, splice } from "../../edit/mend_records.ts";
import type { Edit } from "../../edit/pass.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { type Encoding, type Field, WORDS } from "../../syntax/records/numbers.ts";
import type { BinaryRecord, Range } from "../../syntax/records/record.ts";
import { binaryFiles, blockSize, blocksOf, mending } from "./binary_files.ts";

const MOST_BLOCKS = 128;
/** A byte made zero is taken to be worth this much of a byte removed. */
const WORTH_OF_ZERO = 1 / 4;

/** Makes zero the bytes that cannot go, so that those which matter stand out. */
export const zeroBytes: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, root, records } of binaryFiles(document)) {
      const filled = ({ start, end }: Range): number =>
        file.source.bytes.subarray(start, end).reduce((sum, byte) => sum + Number(byte > 0), 0);
      const size = blockSize(filled(root), MOST_BLOCKS);
      const blocks = records.filter(({ list }) => !list)
        .flatMap((record) => blocksOf(record.body, size).map((block) => ({ ...block, record })))
        .filter(filled).sort((a, b) => a.start - b.start);
      if (!blocks.length) continue;
      yield mending(
        "zeros",
        file,
        root,
        blocks,
        (run) => run.map(({ record, ...at }) => splice(record, at, "\0".repeat(at.end - at.start))),
        (block) => filled(block) * WORTH_OF_ZERO,
      );
    }
  },
};

/** Offsets tend to be multiples of this, so a cut is one too. */
const ALIGNMENT = 8;
const SHORTEST_GAP = 32;
const LARGEST_FILE = 1 << 20;
const MOST_GAPS = 64;

/**
 * Cuts runs of zeros out of a file whose parts are found by their offsets, and lowers each word
 * that may be an offset of something after the cut.
 */
export const closeGaps: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, root } of binaryFiles(document)) {
      if (file.size > LARGEST_FILE) continue;
      const [offsets] = best(
        WORDS.map((word) => offsetsIn(file, root, word)),
        1,
        (all) => all.length,
      );
      const gaps = gapsIn(file, offsets);
      if (gaps.length) yield mending("gaps", file, root, gaps, (run) => closed(root, run, offsets));
    }
  },
};

/** Runs of zeros, divided where something may start. */
function gapsIn({ text }: ParsedFile, offsets: readonly Field[]): Range[] {
  const starts = new Set(offsets.map(({ value }) => value - value % ALIGNMENT));
  const gaps: Range[] = [];
  for (let at = 0, start = 0; at <= text.length; at += ALIGNMENT) {
    const isZero = text.startsWith("\0".repeat(ALIGNMENT), at);
    if (isZero && !starts.has(at)) continue;
    if (at - start >= SHORTEST_GAP) gaps.push({ start, end: at });
    start = isZero ? at : at + ALIGNMENT;
  }
  return gaps.slice(0, MOST_GAPS);
}

function offsetsIn({ size, source }: ParsedFile, { body }: BinaryRecord, word: Encoding): Field[] {
  return blocksOf(body, word.width)
    .flatMap(({ start }) => word.read(source.bytes, start, body.end) ?? [])
    .filter(({ value }) => value > SHORTEST_GAP && value <= size);
}

function closed(root: BinaryRecord, gaps: readonly Range[], offsets: readonly Field[]): Splice[] {
  const cutBefore = (offset: number): number =>
    gaps.reduce((sum, { start, end }) => sum + Math.max(0, Math.min(offset, end) - start), 0);
  return [
    ...gaps.map((gap) => splice(root, gap)),
    ...offsets.map((field) => setField(root, field, field.value - cutBefore(field.value))),
  ];
}
