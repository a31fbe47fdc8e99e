import { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";
import { asBuffer } from "./deflate.ts";
import { type Member, memberDecodings, MOST_MEMBERS } from "./members.ts";
import type { View } from "./view.ts";

// The fields are those of POSIX's ustar header, as their first byte and their length.

const BLOCK = 512;
const END = new Uint8Array(2 * BLOCK);
const FIELD = {
  name: [0, 100],
  user: [108, 8],
  group: [116, 8],
  size: [124, 12],
  time: [136, 12],
  checksum: [148, 8],
  type: [156, 1],
  magic: [257, 6],
  owners: [265, 64],
  prefix: [345, 155],
} as const;
type Field = keyof typeof FIELD;
/** These entries describe the next: pax records, and GNU's long names and links. */
const DESCRIBES_NEXT = /[xgLK]/;
const NEEDED_RECORD = /^\d+ (?:path|linkpath|GNU\.sparse\.\w+)=/m;

interface Entry extends Member {
  readonly header: Buffer;
  /** The entries that describe it. */
  readonly preamble: readonly { readonly blocks: Uint8Array; readonly isNeeded: boolean }[];
}

/** A tar archive as its members. */
export const tar: View = {
  name: "tar",
  staysValid: true,
  claims: ({ bytes }) => isHeader(asBuffer(bytes).subarray(0, BLOCK)),
  open: ({ bytes }) => memberDecodings("a tar archive", readEntries(asBuffer(bytes)), pack),
};

function readEntries(archive: Buffer): Entry[] {
  const entries: Entry[] = [];
  let preamble: Entry["preamble"][number][] = [];
  let longName: string | undefined;
  for (let at = 0; at < archive.length && entries.length <= MOST_MEMBERS;) {
    const header = archive.subarray(at, at + BLOCK);
    const ending = archive.subarray(at, at + END.length);
    if (ending.equals(END)) break;
    const [type, size] = [text(header, "type"), parseInt(text(header, "size"), 8)];
    const end = at + BLOCK + padded(size);
    if (!isHeader(header) || !(size >= 0 && end <= archive.length)) {
      throw new Error(`it is damaged (at byte ${at})`);
    }
    const data = archive.subarray(at + BLOCK, at + BLOCK + size);
    if (DESCRIBES_NEXT.test(type)) {
      const records = data.toString();
      if (type === "L") longName = records.split("\0")[0];
      if (type === "x") longName = /^\d+ path=(.*)/m.exec(records)?.[1] ?? longName;
      const isNeeded = /[LK]/.test(type) || NEEDED_RECORD.test(records);
      preamble.push({ blocks: archive.subarray(at, end), isNeeded });
    } else {
      const name = (longName ?? nameIn(header)).replace(/\/?$/, type === "5" ? "/" : "$&");
      entries.push({ name, bytes: new Uint8Array(data), header, preamble });
      [preamble, longName] = [[], undefined];
    }
    at = end;
  }
  return entries;
}

function pack(entries: readonly Entry[], isBare: boolean): Uint8Array {
  const blocks = entries.flatMap(({ header: original, preamble, bytes }) => {
    const header = Buffer.from(original);
    if (isBare) {
      for (const field of ["user", "group", "time"] as const) setNumber(header, field, 0);
      slice(header, "owners").fill(0);
    }
    setNumber(header, "size", bytes.length);
    setNumber(header, "checksum", checksumOf(header));
    const before = preamble.filter(({ isNeeded }) => isNeeded || !isBare).map(({ blocks }) =>
      blocks
    );
    return [...before, header, bytes, new Uint8Array(padded(bytes.length) - bytes.length)];
  });
  // Readers take the end of the file for the end of the archive.
  return concat(isBare ? blocks : [...blocks, END]);
}

function nameIn(header: Buffer): string {
  // GNU's format, whose magic ends in a space, keeps times where the prefix would be.
  const prefix = text(header, "magic") === "ustar" && text(header, "prefix");
  return (prefix ? `${prefix}/` : "") + text(header, "name");
}

function isHeader(header: Buffer): boolean {
  return header.length === BLOCK && header.includes(0) &&
    parseInt(text(header, "checksum"), 8) === checksumOf(header);
}

/** The checksum's own field counts as spaces. */
function checksumOf(header: Buffer): number {
  const sum = (bytes: Uint8Array) => bytes.reduce((total, byte) => total + byte, 0);
  return sum(header) - sum(slice(header, "checksum")) + 8 * 0x20;
}

function slice(header: Buffer, field: Field): Buffer {
  const [start, length] = FIELD[field];
  return header.subarray(start, start + length);
}

function text(header: Buffer, field: Field): string {
  return slice(header, field).toString().split("\0")[0];
}

function setNumber(header: Buffer, field: Field, value: number): void {
  slice(header, field).write(`${value.toString(8).padStart(FIELD[field][1] - 1, "0")}\0`);
}

function padded(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}
