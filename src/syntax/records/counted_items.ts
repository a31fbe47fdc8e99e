import { VARINT } from "./numbers.ts";
import type { BinaryRecord, RecordList } from "./record.ts";

const LARGEST_BODY = 1 << 16;

/**
 * Reads a body as a count and that many items with no lengths: items of one size, or items that
 * each start with the same byte.
 */
export function countedItems(bytes: Uint8Array, { body }: BinaryRecord): RecordList | undefined {
  const count = VARINT.read(bytes, body.start, body.end);
  const size = body.end - (count?.end ?? 0);
  if (!count || count.value < 2 || count.value > size || size > LARGEST_BODY) return undefined;
  const offsets = Array.from({ length: size }, (_, index) => count.end + index);
  const starts = [
    offsets.filter((at) => bytes[at] === bytes[count.end]),
    size % count.value ? [] : offsets.filter((_, index) => index % (size / count.value) === 0),
  ].find(({ length }) => length === count.value);
  const records = starts?.map((start, index) => {
    const item = { start, end: starts[index + 1] ?? body.end };
    return { ...item, body: item };
  });
  return records && { count, records };
}
