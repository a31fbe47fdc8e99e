import { Buffer } from "node:buffer";

// The fields are those of POSIX's ustar header, as their first byte and their length. Their texts
// are byte strings.

export const BLOCK = 512;
const FIELD = {
  name: [0, 100],
  user: [108, 8],
  group: [116, 8],
  size: [124, 12],
  time: [136, 12],
  checksum: [148, 8],
  type: [156, 1],
  link: [157, 100],
  magic: [257, 6],
  userName: [265, 32],
  groupName: [297, 32],
  prefix: [345, 155],
  // GNU's format has these where the prefix would be.
  otherTimes: [345, 24],
  hasMoreHoles: [482, 1],
} as const;
type Field = keyof typeof FIELD;

export function isHeader(header: Buffer): boolean {
  return header.length === BLOCK && header.includes(0) &&
    parseInt(textOf(header, "checksum"), 8) === checksumOf(header);
}

export function isGnu(header: Buffer): boolean {
  return textOf(header, "magic") === "ustar ";
}

export function textOf(header: Buffer, field: Field): string {
  return slice(header, field).toString("latin1").split("\0")[0];
}

export function nameOf(header: Buffer): string {
  const prefix = textOf(header, "magic") === "ustar" && textOf(header, "prefix");
  return (prefix ? `${prefix}/` : "") + textOf(header, "name");
}

/** A copy with other values, and their checksum. A text that is too long is cut off. */
export function withFields(
  original: Buffer,
  values: Partial<Record<Field, string | number>>,
): Buffer {
  const header = Buffer.from(original);
  const set = (field: Field, value: string | number) => {
    const digits = FIELD[field][1] - 1;
    const text = typeof value === "string" ? value : value.toString(8).padStart(digits, "0");
    slice(header, field).fill(0).write(text, "latin1");
  };
  for (const [field, value] of Object.entries(values)) set(field as Field, value);
  set("checksum", checksumOf(header));
  return header;
}

/** The checksum's own field counts as spaces. */
function checksumOf(header: Buffer): number {
  const sum = (bytes: Uint8Array) => bytes.reduce((total, byte) => total + byte, 0);
  return sum(header) - sum(slice(header, "checksum")) + 8 * 0x20;
}

function slice(header: Buffer, field: Field): Buffer {
  const [start, length] = FIELD[field];
  return header.subarray(start, start + length);
}
