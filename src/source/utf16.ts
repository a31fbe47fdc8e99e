/** The two bytes of a line end, if the bytes start with a byte-order mark of UTF-16. */
export function utf16Newline(bytes: Uint8Array): readonly [number, number] | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return [10, 0];
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return [0, 10];
}
