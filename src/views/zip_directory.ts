import type { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";

// The offsets are those of PKWARE's APPNOTE, section 4.3. Each member has a local header before
// its data, and a central one in the directory. The end record says where that is.

export const LOCAL = { mark: 0x04034b50, bytes: 30 };
export const END = { mark: 0x06054b50, bytes: 22 };
export const END_MARK = "PK\x05\x06";
const CENTRAL = { mark: 0x02014b50, bytes: 46 };
/** Zip64 puts these two before the end record. */
const [END_64, LOCATOR_64] = [{ mark: 0x06064b50, bytes: 56 }, { mark: 0x07064b50, bytes: 20 }];
/** A size or offset with this value is really in the extra field of Zip64. */
const ELSEWHERE = 0xffff_ffff;
const EXTRA_64 = 1;

/** A member as the directory has it. */
export interface Listed {
  /** Like its comment, a byte string. */
  readonly name: string;
  /** Its central header, without the three fields that follow. */
  readonly header: Buffer;
  /** Without the field of Zip64. */
  readonly extra: Uint8Array;
  readonly comment: string;
  readonly size: number;
  readonly packedSize: number;
  /** Of its local header, from the start of the file. */
  readonly offset: number;
}

export function recordAt(archive: Buffer, at: number, kind: typeof LOCAL): Buffer {
  if (!isAt(archive, at, kind)) throw new Error(`it is damaged (at byte ${at})`);
  return archive.subarray(at, at + kind.bytes);
}

function isAt(archive: Buffer, at: number, { mark, bytes }: typeof LOCAL): boolean {
  return at >= 0 && at + bytes <= archive.length && archive.readUInt32LE(at) === mark;
}

/** `end` is where the end record is. */
export function readDirectory(archive: Buffer, end: number): Listed[] {
  const end64 = end - LOCATOR_64.bytes - END_64.bytes;
  const [stop, length, statedStart] = isAt(archive, end64, END_64)
    ? [end64, archive.readUIntLE(end64 + 40, 6), archive.readUIntLE(end64 + 48, 6)]
    : [end, archive.readUInt32LE(end + 12), archive.readUInt32LE(end + 16)];
  // If a script was put before the archive, the offsets may not count it.
  const shift = stop - length - statedStart;
  const listed: Listed[] = [];
  for (let at = stop - length; at < stop;) {
    const header = recordAt(archive, at, CENTRAL);
    at += CENTRAL.bytes;
    const [name, fields, comment] = [28, 30, 32]
      .map((field) => archive.subarray(at, at += header.readUInt16LE(field)));
    const { extra, wide } = splitExtra(fields);
    const [size, packedSize, offset] = [24, 20, 42].map((field) => header.readUInt32LE(field))
      .map((value) => value === ELSEWHERE ? wide.shift() ?? value : value);
    listed.push({
      name: name.toString("latin1"),
      header,
      extra,
      comment: comment.toString("latin1"),
      size,
      packedSize,
      offset: offset + shift,
    });
  }
  return listed;
}

/** Parts the numbers of Zip64 from the other extra fields. Each field has an id and a length. */
function splitExtra(fields: Buffer): { extra: Uint8Array; wide: number[] } {
  for (let at = 0, end; at + 4 <= fields.length; at = end) {
    end = Math.min(fields.length, at + 4 + fields.readUInt16LE(at + 2));
    if (fields.readUInt16LE(at) !== EXTRA_64) continue;
    const wide: number[] = [];
    for (let place = at + 4; place + 8 <= end; place += 8) wide.push(fields.readUIntLE(place, 6));
    return { extra: concat([fields.subarray(0, at), fields.subarray(end)]), wide };
  }
  return { extra: fields, wide: [] };
}
