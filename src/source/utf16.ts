import { Buffer } from "node:buffer";

/** The two bytes of a line end, if the bytes start with a byte-order mark of UTF-16. */
export function utf16Newline(bytes: Uint8Array): readonly [number, number] | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return [10, 0];
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return [0, 10];
}

/** Changes the text of a file that starts with a byte-order mark of UTF-16, and keeps it UTF-16. */
export function changeUtf16(bytes: Uint8Array, change: (text: string) => string): Uint8Array {
  const inOrder = (units: Buffer) => bytes[0] === 0xfe ? units.swap16() : units;
  const end = bytes.length & ~1;
  const text = inOrder(Buffer.from(bytes.slice(2, end))).toString("utf16le");
  const units = inOrder(Buffer.from(change(text), "utf16le"));
  return new Uint8Array(Buffer.concat([bytes.subarray(0, 2), units, bytes.subarray(end)]));
}
