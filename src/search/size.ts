import { isSpace } from "../source/byte_string.ts";

/**
 * The order of candidates, compared field by field. Each field is a sum of natural numbers, so the
 * order is well-founded, and an edit's effect on it is known without building the candidate.
 */
export interface Size {
  /** Bytes that are not whitespace. */
  solid: number;
  files: number;
  bytes: number;
  /** Prefers `0` to `x` and `a` to `b`, which frees names. */
  byteSum: number;
}

/** What a file costs to handle, however short it is. */
export const BYTES_PER_FILE = 256;

/** A size, changed by as much as it takes to get from `from` to `to`. */
export function shifted(size: Size, from: Size, to: Size): Size {
  const field = (name: keyof Size): number => size[name] - from[name] + to[name];
  return {
    solid: field("solid"),
    files: field("files"),
    bytes: field("bytes"),
    byteSum: field("byteSum"),
  };
}

export function compareSizes(a: Size, b: Size): number {
  return a.solid - b.solid || a.files - b.files || a.bytes - b.bytes || a.byteSum - b.byteSum;
}

/** Counts bytes in, or with a `sign` of -1 out. In a binary file no byte is whitespace. */
export function countBytes(size: Size, bytes: Uint8Array, sign: 1 | -1, isBinary: boolean): void {
  let spaces = 0;
  let sum = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    sum += byte;
    if (isSpace(byte)) spaces++;
  }
  size.solid += sign * (bytes.length - (isBinary ? 0 : spaces));
  size.bytes += sign * bytes.length;
  size.byteSum += sign * sum;
}
