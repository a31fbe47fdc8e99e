import { toByteString } from "../../source/byte_string.ts";

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;

/**
 * The paths in git's index, as byte strings. It is read here, so that no run needs `git` or the
 * permission to start it. `hashBytes` is 20 for SHA-1 and 32 for SHA-256.
 */
export function indexedPaths(index: Uint8Array, hashBytes: number): string[] {
  if (index.length < HEADER_BYTES || toByteString(index.subarray(0, 4)) !== "DIRC") return [];
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  const isCompressed = view.getUint32(4) === 4;
  const paths: string[] = [];
  for (let start = HEADER_BYTES, left = view.getUint32(8); left > 0; left--) {
    let at = start + STAT_BYTES + hashBytes;
    if (at + 2 > index.length) break;
    at += view.getUint16(at) & HAS_MORE_FLAGS ? 4 : 2;
    let shared = "";
    if (isCompressed) {
      // A name is the one before it, less so many bytes, plus a new end.
      let dropped = index[at] & 0x7f;
      while (index[at++] & 0x80) dropped = (dropped + 1) << 7 | index[at] & 0x7f;
      const previous = paths.at(-1) ?? "";
      shared = previous.slice(0, previous.length - dropped);
    }
    const end = index.indexOf(0, at);
    if (end < 0) break;
    paths.push(shared + toByteString(index.subarray(at, end)));
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return paths;
}
