import codec from "node:zlib";
import { isUtf8 } from "../source/utf8.ts";
import { inflated, levelFor } from "./deflate.ts";
import { baseName, named } from "./names.ts";
import type { View } from "./view.ts";

const USUAL_WINDOW = 0x78;

/** A zlib stream (RFC 1950), such as an object of git, as its content. */
export const zlib: View = {
  name: "zlib",
  staysValid: true,
  // Its header is only two bytes with a check, which the text `x^2` would pass.
  claims: ({ bytes }) => hasHeader(bytes) && !isUtf8(bytes),
  async open(file, { room }) {
    const name = baseName(file).replace(/(?<=[^.])\.(?:zlib|zz?)$/i, "");
    const content = await inflated("zlib", file.bytes, room).catch((error) => {
      // Too many other files begin as a stream with a smaller window does.
      if (file.bytes[0] === USUAL_WINDOW) throw error;
    });
    if (!content) return [];
    return [{
      description: "the content of a zlib stream",
      files: [named(name, content)],
      encode: ([{ bytes }]) => new Uint8Array(codec.deflateSync(bytes, levelFor(bytes))),
    }];
  },
};

/** Deflate with any window and no dictionary, and a check that makes a multiple of 31. */
function hasHeader([method, flags]: Uint8Array): boolean {
  return (method & 0x8f) === 8 && !(flags & 0x20) && (256 * method + flags) % 31 === 0;
}
