import { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";
import { toByteString } from "../source/byte_string.ts";
import { NOTHING } from "../source/edit.ts";
import { asBuffer, gzipBody, inflated, tooLarge } from "./deflate.ts";
import { type Member, memberDecodings } from "./members.ts";
import type { View } from "./view.ts";
import { END, END_MARK, type Listed, LOCAL, readDirectory, recordAt } from "./zip_directory.ts";

const [STORED, DEFLATED] = [0, 8];
const FLAG = { encrypted: 1, sizesFollow: 8 };
/** 1980-01-01 00:00, the earliest that the format has. */
const NO_DATE = 0x0021_0000;

type Entry = Listed & Member;

/** What stands before the members, and after the directory. */
interface Around {
  readonly script: Uint8Array;
  readonly comment: Uint8Array;
}

/** A zip archive, and so a jar, wheel, docx or xlsx, as its members. */
export const zip: View = {
  name: "zip",
  staysValid: true,
  claims: ({ bytes }) =>
    // A program may start with a script, as Python's zipapp makes it.
    toByteString(bytes.subarray(0, 4)) === "PK\x03\x04" ||
    bytes[0] === 0x23 && toByteString(bytes.subarray(-END.bytes)).startsWith(END_MARK),
  async open({ bytes }, { room }) {
    const archive = asBuffer(bytes);
    const end = archive.lastIndexOf(END_MARK, -END.bytes);
    if (end < 0) throw new Error("it is damaged (it has no directory)");
    const listed = readDirectory(archive, end);
    if (listed.reduce((sum, { size }) => sum + size, 0) > room) throw tooLarge();
    const entries: Entry[] = [];
    for (const entry of listed) {
      const bytes = await contentOf(entry, archive, room);
      // The stated sizes may be false.
      if ((room -= bytes.length) < 0) throw tooLarge();
      entries.push({ ...entry, bytes });
    }
    if (entries.length > 0xffff) throw new Error("it has more than 65,535 members");
    const script = archive.subarray(
      0,
      listed.reduce((least, { offset }) => Math.min(least, offset), end),
    );
    const around = { script, comment: archive.subarray(end + END.bytes) };
    return memberDecodings(
      "a zip archive",
      entries,
      (left, isBare) => pack(left, isBare ? undefined : around),
    );
  },
};

async function contentOf({ header, offset, packedSize }: Listed, archive: Buffer, room: number) {
  const method = header.readUInt16LE(10);
  if (header[8] & FLAG.encrypted) throw new Error("it is encrypted");
  if (method !== STORED && method !== DEFLATED) throw new Error(`it uses method ${method}`);
  const local = recordAt(archive, offset, LOCAL);
  const start = offset + LOCAL.bytes + local.readUInt16LE(26) + local.readUInt16LE(28);
  const data = archive.subarray(start, start + packedSize);
  return method === STORED ? new Uint8Array(data) : await inflated("raw", data, room);
}

/** Most members of a candidate are as they were in the last. */
const bodies = new WeakMap<Uint8Array, Buffer>();

function pack(entries: readonly Entry[], around: Around | undefined): Uint8Array {
  const { script = NOTHING, comment = NOTHING } = around ?? {};
  const isBare = !around;
  const [contents, directory]: Uint8Array[][] = [[script], []];
  let offset = script.length;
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
  header.writeUInt16LE(entry.extra.length, 30);
  if (isBare) header.fill(0, 30, 34).writeUInt32LE(NO_DATE, 12);
  return { header, data };
}
