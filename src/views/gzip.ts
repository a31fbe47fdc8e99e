import { concat } from "@std/bytes/concat";
import { fromByteString, toByteString } from "../source/byte_string.ts";
import { asBuffer, gzipBody, inflated } from "./deflate.ts";
import { baseName, named } from "./names.ts";
import { type Decoding, type Relabel, type View, withLabels } from "./view.ts";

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
    return [BARE_HEADER, file.bytes].map((model): Decoding => ({
      description: "the content of a gzip file",
      files,
      ...withLabels((relabel) => ([{ bytes }]) =>
        concat([headerOf(model, relabel), gzipBody(bytes)])
      ),
    }));
  },
};

function headerOf(bytes: Uint8Array, relabel: Relabel): Uint8Array {
  const flags = bytes[3];
  let at = BARE_HEADER.length;
  if (flags & FLAG.extra) at += 2 + asBuffer(bytes).readUInt16LE(at);
  const parts = [bytes.subarray(0, at)];
  for (const flag of [FLAG.name, FLAG.comment]) {
    if (!(flags & flag)) continue;
    const label = toByteString(bytes.subarray(at, bytes.indexOf(0, at)));
    parts.push(fromByteString(`${relabel(label)}\0`));
    at += label.length + 1;
  }
  const header = concat(parts);
  // The checksum is the low half of a CRC-32.
  return flags & FLAG.checksum ? concat([header, gzipBody(header).subarray(-8, -6)]) : header;
}
