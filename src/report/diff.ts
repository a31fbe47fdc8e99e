import { equals } from "@std/bytes/equals";
import { NOTHING } from "../source/edit.ts";
import type { FileSet } from "../source/file_set.ts";
import { encode } from "../source/utf8.ts";
import { commonLines } from "./common_lines.ts";
import { countLines, lineEnd, lineStart, NEWLINE } from "./lines.ts";

const CONTEXT_LINES = 3;
const CHUNK_BYTES = 1 << 16;
const NO_LAST_NEWLINE = "\n\\ No newline at end of file\n";

/** Whole lines, each to be written after its sign. */
interface Stretch {
  readonly sign: " " | "-" | "+";
  readonly bytes: Uint8Array;
  /** Whether both texts end with these lines. */
  readonly last?: boolean;
}

/**
 * `reduction.diff`, in chunks to write one after another. Every file is diffed as text, whatever
 * its bytes, because `patch` reads no binary diff.
 */
export function renderDiff(original: FileSet, final: FileSet): Generator<Uint8Array> {
  return inChunks(pieces(original, final));
}

// Plain `---` headers are relative to the current folder. With `diff --git` headers, `git apply` in
// a subfolder of a repository skips every file, so only what has no other form gets one.
function* pieces(original: FileSet, final: FileSet): Generator<string | Stretch> {
  const kept = new Map(final.map(({ path, bytes }) => [path, bytes]));
  for (const { path, bytes } of original) {
    const after = kept.get(path);
    if (equals(bytes, after ?? NOTHING)) continue;
    yield `--- ${headerName(`a/${path}`)}\n+++ ${after ? headerName(`b/${path}`) : "/dev/null"}\n`;
    yield* hunks(bytes, after ?? NOTHING);
  }
  const known = new Set(original.map(({ path }) => path));
  const created = final.filter(({ path }) => !known.has(path));
  for (const { path, bytes } of created.filter(({ bytes }) => bytes.length)) {
    yield `--- /dev/null\n+++ ${headerName(`b/${path}`)}\n`;
    yield* hunks(NOTHING, bytes);
  }
  for (const { path } of created.filter(({ bytes }) => !bytes.length)) {
    yield `diff --git ${quoted(`a/${path}`)} ${quoted(`b/${path}`)}\n` +
      "new file mode 100644\nindex 0000000..e69de29\n";
  }
  for (const { path, bytes } of original) {
    if (bytes.length || kept.has(path)) continue;
    yield `diff --git ${quoted(`a/${path}`)} ${quoted(`b/${path}`)}\n` +
      "deleted file mode 100644\nindex e69de29..0000000\n";
  }
}

function headerName(name: string): string {
  if (/[\p{Cc}"\\]| $/u.test(name)) return quoted(name);
  // A tab ends a name with spaces, in the form that every `patch` reads.
  return name.includes(" ") ? `${name}\t` : name;
}

function quoted(name: string): string {
  const octal = (byte: number) => `\\${byte.toString(8).padStart(3, "0")}`;
  return `"${name.replace(/[\p{Cc}"\\]/gu, (odd) => Array.from(encode(odd), octal).join(""))}"`;
}

function* hunks(before: Uint8Array, after: Uint8Array): Generator<string | Stretch> {
  const line = { before: 0, after: 0 };
  let hunk: Stretch[] = [];
  let changed = false;

  function* flush(): Generator<string | Stretch> {
    const range = (side: "before" | "after", absent: string) => {
      let count = 0;
      for (const { sign, bytes } of hunk) if (sign !== absent) count += countLines(bytes);
      line[side] += count;
      return `${line[side] - count + (count ? 1 : 0)},${count}`;
    };
    yield `@@ -${range("before", "+")} +${range("after", "-")} @@\n`;
    yield* hunk;
    hunk = [];
    changed = false;
  }

  for (const stretch of stretches(before, after)) {
    const { sign, bytes } = stretch;
    if (sign !== " ") {
      hunk.push(stretch);
      changed = true;
      continue;
    }
    const head = changed ? firstLinesEnd(bytes) : 0;
    const tail = stretch.last ? bytes.length : lastLinesStart(bytes);
    if (tail <= head) {
      hunk.push(stretch);
      continue;
    }
    if (changed) {
      hunk.push({ sign, bytes: bytes.subarray(0, head) });
      yield* flush();
    }
    const skipped = countLines(bytes, head, tail);
    line.before += skipped;
    line.after += skipped;
    hunk.push({ sign, bytes: bytes.subarray(tail) });
  }
  if (changed) yield* flush();
}

/** Both texts as one sequence of kept, removed and added lines. No two kept stretches touch. */
function* stretches(before: Uint8Array, after: Uint8Array): Generator<Stretch> {
  const at = { before: 0, after: 0 };
  const end = { before: before.length, after: after.length, length: 0 };
  for (const run of [...after.length ? commonLines(before, after) : [], end]) {
    if (run.before > at.before) yield { sign: "-", bytes: before.subarray(at.before, run.before) };
    if (run.after > at.after) yield { sign: "+", bytes: after.subarray(at.after, run.after) };
    at.before = run.before + run.length;
    at.after = run.after + run.length;
    const last = at.before === end.before && at.after === end.after;
    if (run.length) yield { sign: " ", bytes: before.subarray(run.before, at.before), last };
  }
}

function firstLinesEnd(bytes: Uint8Array): number {
  let at = 0;
  for (let count = 0; count < CONTEXT_LINES; count++) at = lineEnd(bytes, at);
  return at;
}

function lastLinesStart(bytes: Uint8Array): number {
  let at = bytes.length;
  for (let count = 0; count < CONTEXT_LINES && at > 0; count++) at = lineStart(bytes, at - 1);
  return at;
}

function* inChunks(pieces: Iterable<string | Stretch>): Generator<Uint8Array> {
  // A sign may double each byte of a slice, and a chunk is cut only between slices.
  const buffer = new Uint8Array(3 * CHUNK_BYTES + NO_LAST_NEWLINE.length);
  let used = 0;
  for (const piece of pieces) {
    const isText = typeof piece === "string";
    const bytes = isText ? encode(piece) : piece.bytes;
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const end = Math.min(at + CHUNK_BYTES, bytes.length);
      used = copySigned(bytes, at, end, isText ? 0 : piece.sign.charCodeAt(0), buffer, used);
      if (end === bytes.length && bytes[end - 1] !== NEWLINE) {
        buffer.set(encode(NO_LAST_NEWLINE), used);
        used += NO_LAST_NEWLINE.length;
      }
      if (used < CHUNK_BYTES) continue;
      yield buffer.slice(0, used);
      used = 0;
    }
  }
  if (used) yield buffer.slice(0, used);
}

/** Copies bytes with `sign`, unless it is 0, before each line, and returns the new end. */
function copySigned(
  from: Uint8Array,
  start: number,
  end: number,
  sign: number,
  into: Uint8Array,
  used: number,
): number {
  let previous = start === 0 ? NEWLINE : from[start - 1];
  for (let at = start; at < end; at++) {
    if (previous === NEWLINE && sign) into[used++] = sign;
    previous = into[used++] = from[at];
  }
  return used;
}
