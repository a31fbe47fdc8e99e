import { Buffer } from "node:buffer";
import zlib from "node:zlib";

/** Above this, the best level costs more time than a test does. */
const MOST_PACKED_TIGHTLY = 2 ** 20;
/** Deflate packs at most 1,032 to 1, so this much inflates to 16 MiB at most. */
const SLICE_BYTES = 16 * 1024;
const FORMATS = {
  gzip: { inflate: zlib.gunzipSync, stream: zlib.createGunzip },
  zlib: { inflate: zlib.inflateSync, stream: zlib.createInflate },
  raw: { inflate: zlib.inflateRawSync, stream: zlib.createInflateRaw },
};

export function levelFor(bytes: Uint8Array): { level: number } {
  return { level: bytes.length > MOST_PACKED_TIGHTLY ? 4 : 9 };
}

/** The part of a gzip file after its header: deflated data, their CRC-32, and their length. */
export function gzipBody(bytes: Uint8Array): Buffer {
  return zlib.gzipSync(bytes, levelFor(bytes)).subarray(10);
}

/** Inflates data that fit in `room`. They are first only measured, so a bomb takes little memory. */
export async function inflated(
  format: keyof typeof FORMATS,
  bytes: Uint8Array,
  room: number,
): Promise<Uint8Array> {
  const { inflate, stream } = FORMATS[format];
  try {
    const mayFit = bytes.length <= SLICE_BYTES || await fits(stream(), bytes, room);
    const data = mayFit && inflate(bytes, { maxOutputLength: Math.max(room, 1032 * SLICE_BYTES) });
    if (data && data.length <= room) {
      return new Uint8Array(data.buffer, data.byteOffset, data.length);
    }
  } catch (error) {
    throw new Error(`it is damaged (${(error as Error).message})`);
  }
  throw tooLarge();
}

/** It goes by slices, since Deno 2.4 ignores `maxOutputLength` and inflates each write whole. */
async function fits(inflater: zlib.Gunzip, bytes: Uint8Array, room: number): Promise<boolean> {
  const failure = new Promise((_, reject) => inflater.on("error", reject));
  inflater.on("data", ({ length }) => room -= length);
  for (let at = 0; at < bytes.length && room >= 0; at += SLICE_BYTES) {
    const slice = bytes.subarray(at, at + SLICE_BYTES);
    await Promise.race([failure, new Promise((resolve) => inflater.write(slice, resolve))]);
  }
  inflater.destroy();
  return room >= 0;
}

export function tooLarge(): Error {
  return new Error("it expands past the limit of 256 MiB");
}

/** The same memory, with methods that read numbers. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
