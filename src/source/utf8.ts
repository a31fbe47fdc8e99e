const encoder = new TextEncoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const PIECE_BYTES = 2 ** 16;

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

/** The text of valid UTF-8, byte-order mark included, or `undefined` for any other bytes. */
export function decodeStrict(bytes: Uint8Array): string | undefined {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** It decodes by pieces, so that a large file is not held a second time as a string. */
export function isUtf8(bytes: Uint8Array): boolean {
  for (let start = 0, end; start < bytes.length; start = end) {
    end = Math.min(start + PIECE_BYTES, bytes.length);
    for (let more = 3; more > 0 && splitsCharacter(bytes, end); more--) end++;
    if (decodeStrict(bytes.subarray(start, end)) === undefined) return false;
  }
  return true;
}

/** Whether a cut at this offset would fall inside a UTF-8 sequence. */
export function splitsCharacter(bytes: Uint8Array, at: number): boolean {
  return at > 0 && (bytes[at] & 0xc0) === 0x80 && bytes[at - 1] >= 0x80;
}
