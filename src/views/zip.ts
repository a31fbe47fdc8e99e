import { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";
import { fromByteString, toByteString } from "../source/byte_string.ts";
import { NOTHING } from "../source/edit.ts";
import { asBuffer, gzipBody, inflated, tooLarge } from "./deflate.ts";
import { type Member, memberDecodings, type Packing } from "./members.ts";
import type { View } from "./view.ts";
import { END, END_MARK, type Listed, LOCAL, readDirectory, recordAt } from "./zip_directory.ts";

const [STORED, DEFLATED] = [0, 8];
const LONGEST_COMMENT = 0xffff;
const FLAG = { encrypted: 1, sizesFollow: 8 };
/** 1980-01-01 00:00, the earliest that the format has. */
const NO_DATE = 0x0021_0000;

type Entry = Listed & Member;

/** What stands before the members, and after the directory, as byte strings. */
interface Around {
  readonly script: string;
  readonly comment: string;
}

/** A zip archive, and so a jar, wheel, docx or xlsx, as its members. */
export const zip: View = {
  name: "zip",
  staysValid: true,
  claims: ({ bytes }) =>
    // A program may start with a script, as Python's zipapp makes it.
    toByteString(bytes.subarray(0, 4)) === "PK\x03\x04" ||
    bytes[0] === 0x23 && asBuffer(bytes.subarray(-END.bytes - LONGEST_COMMENT)).includes(END_MARK),
  async open({ bytes }, { room }) {
    const archive = asBuffer(bytes);
    const end = archive.lastIndexOf(END_MARK, -END.bytes);
    if (end < 0) throw new Error("it is damaged (it has no directory)");
    const listed = readDirectory(archive, end);
    if (listed.reduce((sum, { size }) => sum + size, 0) > room) throw tooLarge();
    // A bomb lists the same data many times.
    if (listed.reduce((sum, { packedSize }) => sum + packedSize, 0) > archive.length) {
      throw new Error("it is damaged (its members overlap)");
    }
    const entries: Entry[] = [];
    for (const entry of listed) {
      const bytes = await contentOf(entry, archive, room);
      // The stated sizes may be false.
      if ((room -= bytes.length) < 0) throw tooLarge();
      entries.push({ ...entry, bytes });
    }
    if (entries.length > 0xffff) throw new Error("it has more than 65,535 members");
    const start = listed.reduce((least, { offset }) => Math.min(least, offset), end);
    const around = {
      script: archive.toString("latin1", 0, start),
      comment: archive.toString("latin1", end + END.bytes, end + END.bytes + LONGEST_COMMENT),
    };
    return memberDecodings("a zip archive", entries, (left, how) => pack(left, around, how));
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

function pack(entries: readonly Entry[], around: Around, packing: Packing): Uint8Array {
  const { detail, relabel } = packing;
  const commentFor = (text: string) => detail === "all" ? fromByteString(relabel(text)) : NOTHING;
  const script = detail === "least" ? NOTHING : fromByteString(relabel(around.script));
  const [contents, directory]: Uint8Array[][] = [[script], []];
  let offset = script.length;
  for (const entry of entries) {
    const { header, data } = packed(entry, packing, offset);
    const name = relabel(entry.name);
    // An extra field may spell the name again.
    const extra = detail === "all" && name === entry.name ? entry.extra : NOTHING;
    const fields = [fromByteString(name), extra, commentFor(entry.comment)];
    fields.forEach(({ length }, at) => header.writeUInt16LE(length, 28 + 2 * at));
    const local = Buffer.alloc(LOCAL.bytes);
    local.writeUInt32LE(LOCAL.mark);
    header.copy(local, 4, 6, 32);
    contents.push(concat([local, fields[0], extra, data]));
    directory.push(header, ...fields);
    offset += contents.at(-1)!.length;
  }
  const [listing, comment] = [concat(directory), commentFor(around.comment)];
  const end = Buffer.alloc(END.bytes);
  end.writeUInt32LE(END.mark);
  for (const field of [8, 10]) end.writeUInt16LE(entries.length, field);
  end.writeUInt32LE(listing.length, 12);
  end.writeUInt32LE(offset, 16);
  end.writeUInt16LE(comment.length, 20);
  return concat([...contents, listing, end, comment]);
}

/** A member's data, and its central header for them. */
function packed(entry: Entry, { detail }: Packing, offset: number) {
  const { bytes } = entry;
  if (!bodies.has(bytes)) bodies.set(bytes, gzipBody(bytes));
  const body = bodies.get(bytes)!;
  const header = Buffer.from(entry.header);
  const deflated = body.subarray(0, -8);
  const wasDeflated = header.readUInt16LE(10) === DEFLATED;
  const data = wasDeflated && (detail !== "least" || deflated.length < bytes.length)
    ? deflated
    : bytes;
  header[8] &= ~FLAG.sizesFollow;
  header.writeUInt16LE(data === bytes ? STORED : DEFLATED, 10);
  body.copy(header, 16, body.length - 8, body.length - 4);
  header.writeUInt32LE(data.length, 20);
  header.writeUInt32LE(bytes.length, 24);
  header.writeUInt32LE(offset, 42);
  if (detail !== "all") header.writeUInt32LE(NO_DATE, 12);
  return { header, data };
}
