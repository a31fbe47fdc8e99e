import { join } from "@std/path";
import { toByteString } from "../../source/byte_string.ts";
import { NOTHING } from "../../source/edit.ts";
import { bytesIfReadable } from "../looking.ts";

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;

/**
 * The paths in git's index, as byte strings. It is read here, so that no run needs `git` or the
 * permission to start it. `hashBytes` is 20 for SHA-1 and 32 for SHA-256.
 */
export function indexedPaths(gitFolder: string, hashBytes: number): string[] {
  const read = (name: string) =>
    parseIndex(bytesIfReadable(join(gitFolder, name)) ?? NOTHING, hashBytes);
  const { paths, extensions } = read("index");
  // A split index holds only what differs from a shared one, which its `link` extension names.
  const link = extensionOf(extensions, "link");
  if (!link) return paths;
  const shared = read(`sharedindex.${link.subarray(0, hashBytes).toHex()}`).paths;
  const deleted = setBits(link.subarray(hashBytes), shared.length);
  // An entry that replaces a shared one has no name of its own.
  return [...shared.filter((_, at) => !deleted.has(at)), ...paths.filter(Boolean)];
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function parseIndex(
  index: Uint8Array,
  hashBytes: number,
): { paths: string[]; extensions: Uint8Array } {
  const paths: string[] = [];
  const cutShort = { paths, extensions: NOTHING };
  if (index.length < HEADER_BYTES || toByteString(index.subarray(0, 4)) !== "DIRC") return cutShort;
  const view = viewOf(index);
  const isCompressed = view.getUint32(4) === 4;
  let start = HEADER_BYTES;
  for (let left = view.getUint32(8); left > 0; left--) {
    let at = start + STAT_BYTES + hashBytes;
    if (at + 2 > index.length) return cutShort;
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
    if (end < 0) return cutShort;
    paths.push(shared + toByteString(index.subarray(at, end)));
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return { paths, extensions: index.subarray(start, -hashBytes) };
}

/** Each extension is four letters, a size, and so many bytes. */
function extensionOf(extensions: Uint8Array, name: string): Uint8Array | undefined {
  for (let at = 0; at + 8 <= extensions.length;) {
    const end = at + 8 + viewOf(extensions).getUint32(at + 4);
    if (toByteString(extensions.subarray(at, at + 4)) === name) {
      return extensions.subarray(at + 8, end);
    }
    at = end;
  }
}

/**
 * The bits below `count` that are set in an EWAH bitmap. After two sizes come words of 64 bits. A
 * marker word has a bit, how many words are full of that bit, and how many plain words follow it.
 */
function setBits(bitmap: Uint8Array, count: number): Set<number> {
  const bits = new Set<number>();
  if (bitmap.length < 8) return bits;
  const view = viewOf(bitmap);
  const end = Math.min(bitmap.length, 8 + 8 * view.getUint32(4));
  for (let at = 8, position = 0, plainWords = 0; at + 8 <= end; at += 8) {
    const word = view.getBigUint64(at);
    const isMarker = plainWords === 0;
    const length = isMarker ? 64 * Number(word >> 1n & 0xffffffffn) : 64;
    for (let bit = 0; bit < Math.min(length, count - position); bit++) {
      if (word >> BigInt(isMarker ? 0 : bit) & 1n) bits.add(position + bit);
    }
    position += length;
    plainWords = isMarker ? Number(word >> 33n) : plainWords - 1;
  }
  return bits;
}
