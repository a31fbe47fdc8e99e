/** A way to write a whole number in bytes. */
export interface Encoding {
  /** The fewest bytes that it takes. */
  readonly width: number;
  /** Gives nothing if the bytes before `end` hold no such number. */
  read(bytes: Uint8Array, at: number, end: number): Field | undefined;
  /** As a byte string. */
  write(value: number): string;
}

/** A number in a file. */
export interface Field {
  readonly start: number;
  readonly end: number;
  readonly value: number;
  readonly encoding: Encoding;
}

export function fixedWidth(width: number, order: "big" | "little"): Encoding {
  const encoding: Encoding = {
    width,
    read(bytes, start, end) {
      if (start + width > end) return undefined;
      let value = 0;
      for (let at = 0; at < width; at++) {
        value = value * 256 + bytes[start + (order === "big" ? at : width - 1 - at)];
      }
      return { start, end: start + width, value, encoding };
    },
    write(value) {
      const bytes = Array.from({ length: width }, (_, at) => value >>> 8 * at & 255);
      return String.fromCharCode(...order === "big" ? bytes.reverse() : bytes);
    },
  };
  return encoding;
}

/** Seven bits a byte, the lowest first, with the top bit set in all but the last (LEB128). */
export const VARINT: Encoding = {
  width: 1,
  read(bytes, start, end) {
    for (let at = start, value = 0, scale = 1; at < end && at < start + 10; at++, scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at] < 128) return { start, end: at + 1, value, encoding: VARINT };
    }
  },
  write: (value) =>
    value < 128
      ? String.fromCharCode(value)
      : String.fromCharCode(value & 127 | 128) + VARINT.write(value >>> 7),
};

const BIG_ENDIAN = [1, 2, 3, 4].map((width) => fixedWidth(width, "big"));

/** One byte below 128, or else a byte that says how many follow, as in ASN.1. */
const PREFIXED: Encoding = {
  width: 1,
  read(bytes, start, end) {
    const first = bytes[start];
    const field = first < 128
      ? BIG_ENDIAN[0].read(bytes, start, end)
      : BIG_ENDIAN[first - 129]?.read(bytes, start + 1, end);
    return field && { start, end: field.end, value: field.value, encoding: PREFIXED };
  },
  write(value) {
    if (value < 128) return String.fromCharCode(value);
    const width = Math.ceil((32 - Math.clz32(value)) / 8);
    return String.fromCharCode(128 + width) + BIG_ENDIAN[width - 1].write(value);
  },
};

/** Four bytes in either order. They also serve for the low half of eight. */
export const WORDS: readonly Encoding[] = [fixedWidth(4, "little"), BIG_ENDIAN[3]];

/** Of two that read the same, the earlier is preferred. */
export const ENCODINGS: readonly Encoding[] = [
  ...WORDS,
  fixedWidth(2, "little"),
  BIG_ENDIAN[1],
  BIG_ENDIAN[2],
  VARINT,
  PREFIXED,
  BIG_ENDIAN[0],
];
