import { toByteString } from "./byte_string.ts";
import { type Candidate, candidateFiles } from "./candidate.ts";
import type { FileSet, SourceFile } from "./file_set.ts";
import { encode } from "./utf8.ts";

// Under `--reduce-args`, what may go from the command is one more file to the search, the last. It
// has a line for each piece, and is never written to a copy. Without it, the command is whole.
//
//     word 3 "-I"
//     value 4 "include"

/** No real file has an absolute path. */
export const ARGUMENT_LIST = "/arguments";

export interface Piece {
  /**
   * A `value` may belong to the flag before it. So may an `operand`, which never goes without that.
   * An `item` is part of a comma list in the piece before it, and an `item-value` is to an item what
   * a value is to a word.
   */
  readonly kind: "word" | "value" | "operand" | "item" | "item-value";
  readonly id: number;
}

export interface ListedPiece extends Piece {
  readonly start: number;
  readonly end: number;
}

/** The text is there only to give a piece its weight. */
export function argumentList(pieces: readonly (Piece & { text: string })[]): SourceFile {
  const lines = pieces.map(({ kind, id, text }) => `${kind} ${id} ${JSON.stringify(text)}\n`);
  return { path: ARGUMENT_LIST, bytes: encode(lines.join("")) };
}

export function piecesIn({ bytes }: SourceFile): ListedPiece[] {
  return Array.from(toByteString(bytes).matchAll(/(\S+) (\d+) [^\n]*\n/g), (line) => ({
    kind: line[1] as Piece["kind"],
    id: Number(line[2]),
    start: line.index,
    end: line.index + line[0].length,
  }));
}

export function argumentListOf(files: FileSet): SourceFile | undefined {
  const last = files.at(-1);
  return last?.path === ARGUMENT_LIST ? last : undefined;
}

/** A worker knows a set of files that it has already by its identity. */
const real = new WeakMap<FileSet, FileSet>();

export function realFiles(files: FileSet): FileSet {
  if (!argumentListOf(files)) return files;
  if (!real.has(files)) real.set(files, files.slice(0, -1));
  return real.get(files)!;
}

/** Parts a candidate into its real files and its list, building only the list. */
export function splitCandidate(whole: Candidate): { candidate: Candidate; list?: SourceFile } {
  const original = argumentListOf(whole.base);
  if (!original) return { candidate: whole };
  const base = realFiles(whole.base);
  const edits = whole.edits.filter(({ file }) => file < base.length);
  const own = whole.edits.slice(edits.length).map((edit) => ({ ...edit, file: 0 }));
  return { candidate: { base, edits }, list: candidateFiles({ base: [original], edits: own })[0] };
}
