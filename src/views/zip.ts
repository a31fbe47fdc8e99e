import { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";
import { NOTHING } from "../source/edit.ts";
import { asBuffer, gzipBody, inflated, tooLarge } from "./deflate.ts";
import { type Member, memberDecodings } from "./members.ts";
import type { View } from "./view.ts";

// The offsets are those of PKWARE's APPNOTE, section 4.3. Each member has a local header before
// its data, and a central one in the directory. The end record says where that is.

const LOCAL = { mark: 0x04034b50, bytes: 30 };
const CENTRAL = { mark: 0x02014b50, bytes: 46 };
const END = { mark: 0x06054b50, bytes: 22 };
const [STORED, DEFLATED] = [0, 8];
const FLAG = { encrypted: 1, sizesFollow: 8 };
/** 1980-01-01 00:00, the earliest that the format has. */
const NO_DATE = 0x0021_0000;

interface Entry extends Member {
  /** Its central header, without the three fields that follow. */
  readonly header: Buffer;
  readonly rawName: Uint8Array;
  readonly extra: Uint8Array;
  readonly comment: Uint8Array;
}

/** A zip archive, and so a jar, wheel, docx or xlsx, as its members. */
export const zip: View = {
  name: "zip",
  staysValid: true,
  claims: ({ bytes }) => bytes.length > END.bytes && asBuffer(bytes).readUInt32LE() === LOCAL.mark,
  async open({ bytes }, { room }) {
    const archive = asBuffer(bytes);
    const end = archive.lastIndexOf("PK\x05\x06", -END.bytes);
    if (end < 0) throw new Error("it is damaged (it has no directory)");
    const comment = archive.subarray(end + END.bytes);
    return memberDecodings(
      "a zip archive",
      await readEntries(archive, end, room),
      (entries, isBare) => pack(entries, isBare, isBare ? NOTHING : comment),
    );
  },
};

async function readEntries(archive: Buffer, end: number, room: number): Promise<Entry[]> {
  const record = (at: number, { mark, bytes }: typeof LOCAL) => {
    if (at + bytes <= end && archive.readUInt32LE(at) === mark) {
      return archive.subarray(at, at + bytes);
    }
    throw new Error("it is damaged, or needs Zip64");
  };
  let at = archive.readUInt32LE(end + 16);
  const listed = Array.from({ length: archive.readUInt16LE(end + 10) }, () => {
    const header = record(at, CENTRAL);
    at += CENTRAL.bytes;
    const [rawName, extra, comment] = [28, 30, 32]
      .map((field) => archive.subarray(at, at += header.readUInt16LE(field)));
    return { name: rawName.toString(), header, rawName, extra, comment };
  });
  if (listed.reduce((sum, { header }) => sum + header.readUInt32LE(24), 0) > room) throw tooLarge();
  const entries: Entry[] = [];
  for (const entry of listed) {
    const { header } = entry;
    const [method, offset] = [header.readUInt16LE(10), header.readUInt32LE(42)];
    if (header[8] & FLAG.encrypted) throw new Error("it is encrypted");
    if (method !== STORED && method !== DEFLATED) throw new Error(`it uses method ${method}`);
    const local = record(offset, LOCAL);
    const start = offset + LOCAL.bytes + local.readUInt16LE(26) + local.readUInt16LE(28);
    const data = archive.subarray(start, start + header.readUInt32LE(20));
    const bytes = method === STORED ? new Uint8Array(data) : await inflated("raw", data, room);
    // The stated sizes may be false.
    if ((room -= bytes.length) < 0) throw tooLarge();
    entries.push({ ...entry, bytes });
  }
  return entries;
}

/** Most members of a candidate are as they were in the last. */
const bodies = new WeakMap<Uint8Array, Buffer>();

function pack(entries: readonly Entry[], isBare: boolean, comment: Uint8Array): Uint8Array {
  const [contents, directory]: Uint8Array[][] = [[], []];
  let offset = 0;
  for (const entry of entries) {
    const { header, data } = packed(entry, isBare, offset);
    const local = Buffer.alloc(LOCAL.bytes);
    local.writeUInt32LE(LOCAL.mark);
    header.copy(local, 4, 6, 32);
    const fields = isBare ? [entry.rawName] : [entry.rawName, entry.extra];
    contents.push(concat([local, ...fields, data]));
    directory.push(header, ...fields, isBare ? NOTHING : entry.comment);
    offset += contents.at(-1)!.length;
  }
  const listing = concat(directory);
  const end = Buffer.alloc(END.bytes);
  end.writeUInt32LE(END.mark);
  for (const field of [8, 10]) end.writeUInt16LE(entries.length, field);
  end.writeUInt32LE(listing.length, 12);
  end.writeUInt32LE(offset, 16);
  end.writeUInt16LE(comment.length, 20);
  return concat([...contents, listing, end, comment]);
}

/** A member's data, and its central header for them. */
function packed(entry: Entry, isBare: boolean, offset: number) {
  const { bytes } = entry;
  if (!bodies.has(bytes)) bodies.set(bytes, gzipBody(bytes));
  const body = bodies.get(bytes)!;
  const header = Buffer.from(entry.header);
  const deflated = body.subarray(0, -8);
  const wasDeflated = header.readUInt16LE(10) === DEFLATED;
  const data = wasDeflated && (!isBare || deflated.length < bytes.length) ? deflated : bytes;
  header[8] &= ~FLAG.sizesFollow;
  header.writeUInt16LE(data === bytes ? STORED : DEFLATED, 10);
  body.copy(header, 16, body.length - 8, body.length - 4);
  header.writeUInt32LE(data.length, 20);
  header.writeUInt32LE(bytes.length, 24);
  header.writeUInt32LE(offset, 42);
  if (isBare) header.fill(0, 30, 34).writeUInt32LE(NO_DATE, 12);
  return { header, data };
}
