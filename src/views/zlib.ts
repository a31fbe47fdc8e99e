import codec from "node:zlib";
import { isUtf8 } from "../source/utf8.ts";
import { inflated, levelFor } from "./deflate.ts";
import { baseName, named } from "./names.ts";
import type { View } from "./view.ts";

/** A zlib stream (RFC 1950), such as an object of git, as its content. */
export const zlib: View = {
  name: "zlib",
  staysValid: true,
  // Its header is only two bytes with a check, which the text `x^2` would pass.
  claims: ({ bytes }) =>
    bytes[0] === 0x78 && [0x01, 0x5e, 0x9c, 0xda].includes(bytes[1]) && !isUtf8(bytes),
  async open(file, { room }) {
    const name = baseName(file).replace(/(?<=[^.])\.(?:zlib|zz?)$/i, "");
    return [{
      description: "the content of a zlib stream",
      files: [named(name, await inflated("zlib", file.bytes, room))],
      encode: ([{ bytes }]) => new Uint8Array(codec.deflateSync(bytes, levelFor(bytes))),
    }];
  },
};
