import { bits } from "./evidence.ts";
import { type Encoding, ENCODINGS, VARINT } from "./numbers.ts";
import type { Framing } from "./record.ts";

/** Every record has `lead` bytes, a length, and then `extra` bytes more than the length says. */
function uniform(encoding: Encoding, lead: number, extra: number, alignment = 1): Framing {
  return {
    // Rarer framings cost more, and padding lets a chain reach the end from several places.
    cost: 5 + (encoding.width % 4 > 1 ? 5 : 0) + (lead > 4 ? 2 : 0) + (extra ? 4 : 0) +
      (alignment > 1 ? 3 + 2 * bits(alignment) : 0),
    read(bytes, start, limit) {
      const length = encoding.read(bytes, start + lead, limit);
      if (!length) return undefined;
      const body = {
        start: length.end + Math.max(0, extra),
        end: length.end + length.value + extra,
      };
      if (body.end > limit || body.end < body.start) return undefined;
      const end = Math.min(limit, body.end + paddingFor(body.end - start, alignment));
      return { start, end, body, length, alignment };
    },
  };
}

export function paddingFor(size: number, alignment = 1): number {
  return (alignment - size % alignment) % alignment;
}

/** A length of one byte fits anywhere by chance, so only its plainest framings can be told. */
function framingsWith(encoding: Encoding): Framing[] {
  const { width } = encoding;
  if (width === 1) return [1, 0, 2].map((lead) => uniform(encoding, lead, 0));
  return [4, 0, 1, 2, 8].flatMap((lead) => [
    // A length may count itself, and the tag too.
    ...[...new Set([0, -width, -width - lead])].flatMap((extra) =>
      [1, 2, 4, 8].map((alignment) => uniform(encoding, lead, extra, alignment))
    ),
    ...[1, 2, 4, 8, 12].map((extra) => uniform(encoding, lead, extra)),
  ]);
}

/** The framings in which all records are alike, by the encoding of their lengths. */
export const UNIFORM_FRAMINGS: ReadonlyMap<Encoding, readonly Framing[]> = new Map(
  ENCODINGS.map((encoding) => [encoding, framingsWith(encoding)]),
);

/** What follows a tag: a length and a body, a varint, or so many bytes. */
const SHAPES = ["sized", "varint", 4, 8] as const;
type Shape = typeof SHAPES[number];
const TAG_CLASSES = 8;
const LONGEST_TAG = 3;

/**
 * Each record starts with a varint, whose low bits say what follows. Which value means which
 * shape is found by trial, one class of tag at a time.
 */
export class TaggedFraming implements Framing {
  readonly cost: number;
  readonly tagBits = 1.5;

  constructor(private readonly shapes: ReadonlyMap<number, Shape> = new Map()) {
    this.cost = 2 + 4 * shapes.size;
  }

  read(bytes: Uint8Array, start: number, limit: number): ReturnType<Framing["read"]> {
    const tag = VARINT.read(bytes, start, Math.min(limit, start + LONGEST_TAG));
    const shape = tag?.value && this.shapes.get(tag.value % TAG_CLASSES);
    if (!tag || !shape) return undefined;
    const length = shape === "sized" ? VARINT.read(bytes, tag.end, limit) : undefined;
    const end = typeof shape === "number"
      ? tag.end + shape
      : shape === "varint"
      ? VARINT.read(bytes, tag.end, limit)?.end
      : length && length.end + length.value;
    if (!end || end > limit) return undefined;
    return { start, end, length, body: { start: length?.end ?? tag.end, end } };
  }

  /** The framings that also give a meaning to the tag that starts with this byte. */
  extendedTo(byte: number): TaggedFraming[] {
    const tagClass = byte % TAG_CLASSES;
    if (this.shapes.has(tagClass)) return [];
    const taken = [...this.shapes.values()];
    return SHAPES.filter((shape) => !taken.includes(shape))
      .map((shape) => new TaggedFraming(new Map([...this.shapes, [tagClass, shape]])));
  }
}
