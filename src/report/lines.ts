export const NEWLINE = 0x0a;

/** The offset just past the line that holds `at`, its newline included. */
export function lineEnd(bytes: Uint8Array, at: number): number {
  return bytes.indexOf(NEWLINE, at) + 1 || bytes.length;
}

/** The offset of the first byte of the line that holds `at`. */
export function lineStart(bytes: Uint8Array, at: number): number {
  return at === 0 ? 0 : bytes.lastIndexOf(NEWLINE, at - 1) + 1;
}

export function countNewlines(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (bytes[at] === NEWLINE) count++;
  return count;
}

/** A last line counts even without its newline. */
export function countLines(bytes: Uint8Array, start = 0, end: number = bytes.length): number {
  return start < end ? countNewlines(bytes, start, end - 1) + 1 : 0;
}
