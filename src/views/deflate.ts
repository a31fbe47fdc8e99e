import { Buffer } from "node:buffer";
import zlib from "node:zlib";

/** Above this, the best level costs more time than a test does. */
const MOST_PACKED_TIGHTLY = 2 ** 20;
/** Data that inflate to more are first only measured, so that a bomb takes no more memory. */
const MOST_UNMEASURED = 16 * 2 ** 20;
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

/** Inflates data, and stops as soon as they outgrow `room`. */
export async function inflated(
  format: keyof typeof FORMATS,
  bytes: Uint8Array,
  room: number,
): Promise<Uint8Array> {
  const { inflate, stream } = FORMATS[format];
  const within = (most: number) => {
    try {
      return inflate(bytes, { maxOutputLength: Math.max(1, most) });
    } catch (error) {
      if ((error as { code?: string }).code !== "ERR_BUFFER_TOO_LARGE") throw error;
    }
  };
  const fits = async () => {
    let left = room;
    for await (const { length } of stream({ chunkSize: 2 ** 18 }).end(bytes)) {
      if ((left -= length) < 0) return false;
    }
    return true;
  };
  try {
    const data = within(Math.min(room, MOST_UNMEASURED)) ?? (await fits() && within(room));
    if (data) return new Uint8Array(data.buffer, data.byteOffset, data.length);
  } catch (error) {
    throw new Error(`it is damaged (${(error as Error).message})`);
  }
  throw tooLarge();
}

export function tooLarge(): Error {
  return new Error("it expands past the limit of 256 MiB");
}

/** The same memory, with methods that read numbers. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
