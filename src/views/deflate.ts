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

/** Inflates with one of zlib's functions, and stops as soon as the result outgrows `room`. */
export function inflated(
  inflate: typeof zlib.gunzipSync,
  bytes: Uint8Array,
  room: number,
): Uint8Array {
  try {
    return new Uint8Array(inflate(bytes, { maxOutputLength: Math.max(1, room) }));
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    throw new Error(`it is damaged (${(error as Error).message})`);
  }
}

export function tooLarge(): Error {
  return new Error("it expands past the limit of 256 MiB");
}

/** The same memory, with methods that read numbers. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
