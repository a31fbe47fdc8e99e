import type { SourcePiece } from "../../predicate/failure.ts";
import { isSpace } from "../../source/byte_string.ts";
import type { Language } from "../../syntax/language.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { isCode } from "./project_files.ts";

// Finds and compares pieces of text, ignoring whitespace. A token here is a word, or any other byte
// but whitespace. Data files may be megabytes and are checked for every candidate, so the text is
// scanned in place and no list of tokens is built.

const IS_WORD = Uint8Array.from(
  { length: 256 },
  (_, byte) => Number(byte >= 0x80 || /\w/.test(String.fromCharCode(byte))),
);

/** How many bytes on each side of a token are read to tell whether it is a whole statement. */
const CONTEXT_BYTES = 40;

/** A range of bytes in one file: a syntax node, or a record of a data file. */
export interface FileRange extends Range {
  readonly file: ParsedFile;
}

export function pieceOf({ file, start, end }: FileRange): SourcePiece {
  const text = withoutComments(file).slice(start, end);
  return { path: file.path, text: text.replace(/[ \t-\r]+/g, " ").replace(/;$/, "") };
}

/**
 * The ranges of these pieces in a file, in order and ignoring whitespace, up to the first missing
 * one.
 */
export function findPieces(file: ParsedFile, pieces: readonly SourcePiece[]): Range[] {
  const text = withoutComments(file);
  const places: Range[] = [];
  for (const piece of pieces) {
    const place = find(piece.text, text, places.at(-1)?.end ?? 0);
    if (!place) break;
    places.push(place);
  }
  return places;
}

/**
 * Whether `part` can be made from `whole` by deleting tokens. A `;` and the placeholder for an
 * empty block are ignored, since deleting a block's last statement puts one in.
 */
export function isSubsequence(part: string, whole: string, { profile }: Language): boolean {
  const { emptyBlock = ";" } = profile;
  let from = 0;
  for (let at = skipBlanks(part, 0), end; at < part.length; at = skipBlanks(part, end)) {
    end = tokenEnd(part, at);
    if (
      part[at] === ";" ||
      [emptyBlock, "pass"].some((word) => isSameToken(part, at, word, 0)) &&
        isWholeStatement(part, at, end)
    ) {
      continue;
    }
    for (let isFound = false; !isFound; from = tokenEnd(whole, from)) {
      from = skipBlanks(whole, from);
      if (from >= whole.length) return false;
      isFound = isSameToken(part, at, whole, from);
    }
  }
  return true;
}

/**
 * Whether a token is a whole statement. Python's placeholder is `0`, which elsewhere is a new
 * value.
 */
function isWholeStatement(text: string, start: number, end: number): boolean {
  return /(?:^|[\n\r:;]|\b(?:then|else|do))\s*$/.test(
    text.slice(Math.max(0, start - CONTEXT_BYTES), start),
  ) &&
    /^[ \t]*(?:[\n\r;#]|$)/.test(text.slice(end, end + CONTEXT_BYTES));
}

function find(piece: string, text: string, from: number): Range | undefined {
  for (let start = from - 1; (start = text.indexOf(piece[0], start + 1)) >= 0;) {
    if (start > 0 && tokenEnd(text, start - 1) > start) continue;
    let [at, end] = [0, start];
    while (at < piece.length && isSameToken(piece, at, text, end = skipBlanks(text, end))) {
      [at, end] = [skipBlanks(piece, tokenEnd(piece, at)), tokenEnd(text, end)];
    }
    if (at >= piece.length) return { start, end };
  }
}

const uncommented = new WeakMap<ParsedFile, string>();

/** A file's text, with spaces in place of the comments of code, which a candidate may delete. */
function withoutComments(file: ParsedFile): string {
  if (!uncommented.has(file)) uncommented.set(file, isCode(file.source) ? codeOf(file) : file.text);
  return uncommented.get(file)!;
}

function codeOf({ text, tokens: { comments } }: ParsedFile): string {
  const parts = comments.map(({ start, end }, at) =>
    text.slice(comments[at - 1]?.end ?? 0, start) + " ".repeat(end - start)
  );
  return parts.join("") + text.slice(comments.at(-1)?.end ?? 0);
}

function isSameToken(a: string, inA: number, b: string, inB: number): boolean {
  const isWord = IS_WORD[a.charCodeAt(inA)];
  do if (a.charCodeAt(inA++) !== b.charCodeAt(inB++)) return false; while (
    isWord && (IS_WORD[a.charCodeAt(inA) | 0] || IS_WORD[b.charCodeAt(inB) | 0])
  );
  return true;
}

function tokenEnd(text: string, at: number): number {
  if (IS_WORD[text.charCodeAt(at++)]) {
    while (at < text.length && IS_WORD[text.charCodeAt(at)]) at++;
  }
  return at;
}

function skipBlanks(text: string, at: number): number {
  while (at < text.length && isSpace(text.charCodeAt(at))) at++;
  return at;
}
