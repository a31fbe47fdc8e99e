import type { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";
import { fromByteString } from "../source/byte_string.ts";
import { asBuffer } from "./deflate.ts";
import { type Member, memberDecodings, MOST_MEMBERS, type Packing } from "./members.ts";
import { BLOCK, isGnu, isHeader, nameOf, textOf, withFields } from "./tar_header.ts";
import type { Encoded, View } from "./view.ts";

const END = new Uint8Array(2 * BLOCK);
const LONGEST_IN_HEADER = 100;
/** These entries describe the next: pax records, and GNU's long names and links. */
const DESCRIBES_NEXT = /[xgLK]/;
const PAX_RECORD = /^\d+ ([\w.]+)=(.*)$/gm;
/** Such a record says where the holes of a sparse file are. */
const SPARSE = "GNU.sparse.";
/** In a block that goes on with GNU's map of holes, this byte says that another follows. */
const MAP_GOES_ON = 504;
const NO_OWNER = { user: 0, group: 0, time: 0, userName: "", groupName: "" };

type PaxRecord = readonly [key: string, value: string];

interface Entry extends Member {
  readonly header: Buffer;
  readonly link: string;
  /** The entries that describe it, as they stand in the archive. */
  readonly preamble: Uint8Array;
  /** The map of a sparse file's holes, in either format, and the data that it is true of. */
  readonly sparse?: { records: readonly PaxRecord[]; blocks: Uint8Array; data: Buffer };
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
  let [first, records]: [number, PaxRecord[]] = [0, []];
  for (let at = 0; at < archive.length && entries.length <= MOST_MEMBERS;) {
    if (archive.subarray(at, at + END.length).equals(END)) break;
    const header = archive.subarray(at, at + BLOCK);
    const type = textOf(header, "type");
    let start = at + BLOCK;
    if (type === "S" && textOf(header, "hasMoreHoles")) {
      do start += BLOCK; while (archive[start - BLOCK + MAP_GOES_ON]);
    }
    // A volume's label leaves its size blank.
    const size = parseInt(textOf(header, "size") || "0", 8);
    const end = start + padded(size);
    if (!isHeader(header) || !(size >= 0 && end <= archive.length)) {
      throw new Error(`it is damaged (at byte ${at})`);
    }
    const data = archive.subarray(start, start + size);
    if (DESCRIBES_NEXT.test(type)) records = records.concat(recordsOf(type, data));
    else {
      const stated = new Map(records);
      const name = stated.get(`${SPARSE}name`) ?? stated.get("path") ?? nameOf(header);
      const map = records.filter(([key]) => key.startsWith(SPARSE) && key !== `${SPARSE}name`);
      const blocks = archive.subarray(at + BLOCK, start);
      entries.push({
        name: type === "5" ? name.replace(/\/?$/, "/") : name,
        link: stated.get("linkpath") ?? textOf(header, "link"),
        bytes: new Uint8Array(data),
        header,
        preamble: archive.subarray(first, at),
        sparse: type === "S" || map.length > 0 ? { records: map, blocks, data } : undefined,
      });
      [first, records] = [end, []];
    }
    at = end;
  }
  return entries;
}

/** What an entry says of the next, in the terms of pax. */
function recordsOf(type: string, data: Buffer): PaxRecord[] {
  const text = data.toString("latin1");
  if (type === "x") return Array.from(text.matchAll(PAX_RECORD), ([, key, value]) => [key, value]);
  return type === "g" ? [] : [[type === "L" ? "path" : "linkpath", text.split("\0")[0]]];
}

function pack(entries: readonly Entry[], packing: Packing): Encoded {
  if (entries.some(({ sparse, bytes }) => sparse && !sparse.data.equals(bytes))) return undefined;
  const blocks = entries.flatMap((entry) => blocksOf(entry, packing));
  // Most readers take the end of the file for the end of the archive.
  return concat(packing.detail === "least" ? blocks : [...blocks, END]);
}

function blocksOf(entry: Entry, { detail, relabel }: Packing): Uint8Array[] {
  const { header, bytes, sparse } = entry;
  const [name, link] = [relabel(entry.name), relabel(entry.link)];
  const [userName, groupName] = (["userName", "groupName"] as const)
    .map((field) => textOf(header, field));
  const owner = detail === "all"
    ? { userName: relabel(userName), groupName: relabel(groupName) }
    : { ...NO_OWNER, ...isGnu(header) && { otherTimes: "" } };
  const isAsItWas = detail === "all" && name === entry.name && link === entry.link &&
    owner.userName === userName && owner.groupName === groupName;
  if (isAsItWas) return [entry.preamble, ...filled(header, bytes, sparse?.blocks)];

  const isNamed = name === nameOf(header);
  const own = withFields(header, {
    ...owner,
    link,
    ...!isNamed && { name, ...!isGnu(header) && { prefix: "" } },
  });
  const records: PaxRecord[] = [...sparse?.records ?? []];
  if (records.length > 0) records.push([`${SPARSE}name`, name]);
  else if (!isNamed && name.length > LONGEST_IN_HEADER) records.push(["path", name]);
  if (link.length > LONGEST_IN_HEADER) records.push(["linkpath", link]);
  return [...preambleOf(records, own), ...filled(own, bytes, sparse?.blocks)];
}

/** The entries that give these records to a member, in the format of its header. */
function preambleOf(records: readonly PaxRecord[], member: Buffer): Uint8Array[] {
  const entry = (type: string, text: string) =>
    filled(
      withFields(member, { type, name: "././@LongLink", link: "", prefix: "" }),
      fromByteString(text),
    );
  if (isGnu(member)) {
    return records.flatMap(([key, value]) => entry(key === "path" ? "L" : "K", `${value}\0`));
  }
  return records.length > 0 ? entry("x", records.map(paxLine).join("")) : [];
}

/** A record begins with its length, which counts its own digits. */
function paxLine([key, value]: PaxRecord): string {
  const rest = ` ${key}=${value}\n`;
  return `${rest.length + `${rest.length + `${rest.length}`.length}`.length}${rest}`;
}

function filled(header: Buffer, data: Uint8Array, map?: Uint8Array): Uint8Array[] {
  const padding = new Uint8Array(padded(data.length) - data.length);
  return [withFields(header, { size: data.length }), ...map ? [map] : [], data, padding];
}

function padded(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}
