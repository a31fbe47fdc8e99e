import { Buffer } from "node:buffer";

// A byte string has one character, U+0000 to U+00FF, for each byte. Its offsets are byte offsets
// whatever the encoding, so string methods and regexes can serve without any decoding.

export function toByteString(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

export function fromByteString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

/** `trim` would take the byte 0xA0, which ends characters such as `à`, for a space. */
export function trimBlanks(text: string): string {
  return text.replace(/^[ \t-\r]+|(?<![ \t-\r])[ \t-\r]+$/g, "");
}
