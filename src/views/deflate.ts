import { Buffer } from "node:buffer";
import zlib from "node:zlib";

/** Above this, the best level costs more time than a test does. */
const MOST_PACKED_TIGHTLY = 2 ** 20;
/** Deflate packs at most 1,032 to 1, so this much inflates to 16 MiB at most. */
const SLICE_BYTES = 16 * 1024;
const MOST_INFLATED_AT_ONCE = 1032 * SLICE_BYTES;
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

/**
 * Inflates data that fit in `room`. Large data are first only measured, so that a bomb takes little
 * memory, and sound data no more than their size.
 */
export async function inflated(
  format: keyof typeof FORMATS,
  bytes: Uint8Array,
  room: number,
): Promise<Uint8Array> {
  const { inflate, stream } = FORMATS[format];
  try {
    const size = bytes.length <= SLICE_BYTES ? 0 : await inflateBySlices(stream(), bytes, room);
    if (size <= room) {
      const data = size <= MOST_INFLATED_AT_ONCE ? inflate(bytes) : new Uint8Array(size);
      if (size > MOST_INFLATED_AT_ONCE) await inflateBySlices(stream(), bytes, room, data);
      if (data.length <= room) return new Uint8Array(data.buffer, data.byteOffset, data.length);
    }
  } catch (error) {
    throw new Error(`it is damaged (${(error as Error).message})`);
  }
  throw tooLarge();
}

/**
 * Gives the inflated size, and stops once that passes `room`. It goes by slices, since Deno 2.4
 * ignores `maxOutputLength` and inflates each write whole.
 */
async function inflateBySlices(
  inflater: zlib.Gunzip,
  bytes: Uint8Array,
  room: number,
  into?: Uint8Array,
): Promise<number> {
  let size = 0;
  const ended = new Promise((resolve, reject) => inflater.on("end", resolve).on("error", reject));
  inflater.on("data", (chunk) => {
    into?.set(chunk, size);
    size += chunk.length;
  });
  for (let at = 0; at < bytes.length && size <= room; at += SLICE_BYTES) {
    const slice = bytes.subarray(at, at + SLICE_BYTES);
    await Promise.race([ended, new Promise((resolve) => inflater.write(slice, resolve))]);
  }
  if (size <= room) await Promise.all([inflater.end(), ended]);
  inflater.destroy();
  return size;
}

export function tooLarge(): Error {
  return new Error("it expands past the limit of 256 MiB, or of 1,032 times the size of the file");
}

/** The same memory, with methods that read numbers. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
