/** Bytes `start` to `end` of the file with this index in its set. */
export interface Span {
  readonly file: number;
  readonly start: number;
  readonly end: number;
}

/** New text for a span. With `null` the span is a whole file, which is removed. */
export interface Edit extends Span {
  readonly text: Uint8Array | null;
}

export const NOTHING: Uint8Array = new Uint8Array(0);

export function byPosition(a: Span, b: Span): number {
  return a.file - b.file || a.start - b.start || b.end - a.end;
}

/** The runs of bytes that make up a file after its sorted, disjoint edits. Nothing is copied. */
export function editedChunks(bytes: Uint8Array, edits: readonly Edit[]): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  let at = 0;
  for (const { start, end, text } of edits) {
    if (start > at) chunks.push(bytes.subarray(at, start));
    if (text?.length) chunks.push(text);
    at = end;
  }
  if (at < bytes.length) chunks.push(at ? bytes.subarray(at) : bytes);
  return chunks;
}

export { concat as joinChunks } from "@std/bytes/concat";
