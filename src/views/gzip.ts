import { concat } from "@std/bytes/concat";
import { asBuffer, gzipBody, inflated } from "./deflate.ts";
import { baseName, named } from "./names.ts";
import type { Decoding, View } from "./view.ts";

/** No name, no time, and an unknown system. */
const BARE_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255);
const FLAG = { checksum: 2, extra: 4, name: 8, comment: 16 };

/** A gzip file (RFC 1952) as its content. */
export const gzip: View = {
  name: "gzip",
  staysValid: true,
  claims: ({ bytes }) => bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8,
  async open(file, { room }) {
    const name = baseName(file).replace(/\.tgz$/i, ".tar").replace(/(?<=[^.])\.gz$/i, "");
    const files = [named(name, await inflated("gzip", file.bytes, room))];
    return [BARE_HEADER, headerOf(file.bytes)].map((header): Decoding => ({
      description: "the content of a gzip file",
      files,
      encode: ([{ bytes }]) => concat([header, gzipBody(bytes)]),
    }));
  },
};

function headerOf(bytes: Uint8Array): Uint8Array {
  const flags = bytes[3];
  let end = BARE_HEADER.length;
  if (flags & FLAG.extra) end += 2 + asBuffer(bytes).readUInt16LE(end);
  if (flags & FLAG.name) end = bytes.indexOf(0, end) + 1;
  if (flags & FLAG.comment) end = bytes.indexOf(0, end) + 1;
  return bytes.subarray(0, flags & FLAG.checksum ? end + 2 : end);
}
