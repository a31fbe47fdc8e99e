const encoder = new TextEncoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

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

export function isUtf8(bytes: Uint8Array): boolean {
  return decodeStrict(bytes) !== undefined;
}

/** Whether a cut at this offset would fall inside a UTF-8 sequence. */
export function splitsCharacter(bytes: Uint8Array, at: number): boolean {
  return at > 0 && (bytes[at] & 0xc0) === 0x80 && bytes[at - 1] >= 0x80;
}
