// Bases and edits as JSON. Their new bytes follow one another in the message's body.

import { concat } from "@std/bytes/concat";
import { type Edit, NOTHING } from "../../source/edit.ts";
import type { FileSet } from "../../source/file_set.ts";
import { assertSafePath } from "../../source/portable_path.ts";
import { delta, type Piece } from "./delta.ts";
import { ProtocolError } from "./frames.ts";

/** A length of `null` removes the file. */
export type PackedEdit = [file: number, start: number, end: number, length: number | null];

/** The index of an unchanged file, or the runs of its old bytes and the lengths of its new ones. */
export type PackedFile = number | { path: string; pieces: (readonly [number, number] | number)[] };

export function packEdits(edits: readonly Edit[]): [PackedEdit[], Uint8Array[]] {
  return [
    edits.map(({ file, start, end, text }) => [file, start, end, text && text.length]),
    edits.map(({ text }) => text ?? NOTHING),
  ];
}

export function unpackEdits(packed: readonly PackedEdit[], body: Uint8Array): Edit[] {
  const take = bodyReader(body);
  return packed.map(([file, start, end, length]) => {
    return { file, start, end, text: length === null ? null : take(length) };
  });
}

/** Most workers move between the same two bases, so the last delta to each file is remembered. */
const deltas = new WeakMap<Uint8Array, { from: WeakRef<Uint8Array>; pieces: Piece[] }>();

function cachedDelta(before: Uint8Array, after: Uint8Array): Piece[] {
  if (deltas.get(after)?.from.deref() !== before) {
    deltas.set(after, { from: new WeakRef(before), pieces: delta(before, after) });
  }
  return deltas.get(after)!.pieces;
}

export function packBase(before: FileSet, after: FileSet): [PackedFile[], Uint8Array[]] {
  const indexes = new Map(before.map(({ path }, index) => [path, index]));
  const body: Uint8Array[] = [];
  const files = after.map(({ path, bytes }): PackedFile => {
    const index = indexes.get(path);
    if (index !== undefined && before[index].bytes === bytes) return index;
    const pieces = index === undefined ? [bytes] : cachedDelta(before[index].bytes, bytes);
    return {
      path,
      pieces: pieces.map((piece) => {
        if (!(piece instanceof Uint8Array)) return piece;
        body.push(piece);
        return piece.length;
      }),
    };
  });
  return [files, body];
}

export function unpackBase(before: FileSet, files: PackedFile[], body: Uint8Array): FileSet {
  const old = new Map(before.map(({ path, bytes }) => [path, bytes]));
  const take = bodyReader(body);
  return files.map((file) => {
    if (typeof file === "number") return before[file];
    assertSafePath(file.path);
    const chunks = file.pieces.map((piece) =>
      typeof piece === "number" ? take(piece) : old.get(file.path)!.subarray(...piece)
    );
    return { path: file.path, bytes: chunks.length === 1 ? chunks[0] : concat(chunks) };
  });
}

function bodyReader(body: Uint8Array): (length: number) => Uint8Array {
  let at = 0;
  return (length) => {
    if (!(length >= 0 && at + length <= body.length)) throw new ProtocolError("too short a body");
    return body.subarray(at, at += length);
  };
}
