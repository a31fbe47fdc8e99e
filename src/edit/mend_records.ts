import { concat } from "@std/bytes/concat";
import { fromByteString } from "../source/byte_string.ts";
import { editedChunks } from "../source/edit.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { paddingFor } from "../syntax/records/framings.ts";
import type { Field } from "../syntax/records/numbers.ts";
import type { BinaryRecord, Range } from "../syntax/records/record.ts";
import type { Change } from "./pass.ts";

/** New bytes, as a byte string, for a range in the body of a record. */
export interface Splice extends Range {
  readonly within: BinaryRecord;
  readonly text: string;
}

export function splice(within: BinaryRecord, { start, end }: Range, text = ""): Splice {
  return { within, start, end, text };
}

export function setField(within: BinaryRecord, field: Field, value: number): Splice {
  return splice(within, field, field.encoding.write(value));
}

/** Disjoint splices, with the lengths, padding and checksums of all the records around them. */
export function mended(file: ParsedFile, splices: readonly Splice[]): Change[] {
  const inside = new Map<BinaryRecord, Splice[]>();
  const children = new Map<BinaryRecord | undefined, Set<BinaryRecord>>();
  for (const [within, own] of Map.groupBy(splices, ({ within }) => within)) {
    inside.set(within, own);
    for (let record: BinaryRecord | undefined = within; record; record = record.parent) {
      children.set(record.parent, (children.get(record.parent) ?? new Set()).add(record));
    }
  }
  const below = (parent?: BinaryRecord): Splice[] =>
    [...children.get(parent) ?? []].flatMap((record) =>
      mendRecord(file.source.bytes, record, [...inside.get(record) ?? [], ...below(record)])
    );
  return below().filter(({ start, end, text }) => text !== file.text.slice(start, end))
    .map(({ start, end, text }) => ({ file, start, end, text, exact: true }));
}

function mendRecord(bytes: Uint8Array, record: BinaryRecord, splices: Splice[]): Splice[] {
  const { start, end, body, length, alignment = 1, checksum } = record;
  const growth = splices.reduce((sum, { start, end, text }) => sum + text.length - end + start, 0);
  if (length && growth) splices.push(setField(record, length, Math.max(0, length.value + growth)));
  if (alignment > 1 && growth && !checksum) {
    const padding = "\0".repeat(paddingFor(body.end - start + growth, alignment));
    splices.push(splice(record, { start: body.end, end }, padding));
  }
  if (!checksum) return splices;
  const { at, covers, encoding, compute } = checksum;
  const edits = splices.filter(({ start, end }) => start >= covers.start && end <= covers.end)
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .map(({ start, end, text }) => ({
      file: 0,
      start: start - covers.start,
      end: end - covers.start,
      text: fromByteString(text),
    }));
  const sum = compute(concat(editedChunks(bytes.subarray(covers.start, covers.end), edits)));
  return [...splices, splice(record, { start: at, end: at + encoding.width }, encoding.write(sum))];
}
