import { Buffer } from "node:buffer";
import zlib from "node:zlib";

/** Above this, the best level costs more time than a test does. */
const MOST_PACKED_TIGHTLY = 2 ** 20;

export function levelFor(bytes: Uint8Array): { level: number } {
  return { level: bytes.length > MOST_PACKED_TIGHTLY ? 4 : 9 };
}

/** The part of a gzip file after its header: deflated data, their CRC-32, and their length. */
export function gzipBody(bytes: Uint8Array): Buffer {
  return zlib.gzipSync(bytes, levelFor(bytes)).subarray(10);
}

/** The room that data have outgrown, since finding that out again would fill it again. */
const outgrown = new WeakMap<Uint8Array, number>();

/** Inflates with one of zlib's functions, and stops as soon as the result outgrows `room`. */
export function inflated(
  inflate: typeof zlib.gunzipSync,
  bytes: Uint8Array,
  room: number,
): Uint8Array {
  if (room <= (outgrown.get(bytes) ?? -1)) throw tooLarge();
  try {
    const { buffer, byteOffset, length } = inflate(bytes, { maxOutputLength: Math.max(1, room) });
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code !== "ERR_BUFFER_TOO_LARGE") throw new Error(`it is damaged (${message})`);
    outgrown.set(bytes, room);
    throw tooLarge();
  }
}

export function tooLarge(): Error {
  return new Error("it expands past the limit of 256 MiB");
}

/** The same memory, with methods that read numbers. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
