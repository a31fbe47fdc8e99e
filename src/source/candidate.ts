import { concat } from "@std/bytes/concat";
import { type Edit, editedChunks } from "./edit.ts";
import type { FileSet, SourceFile } from "./file_set.ts";

/** Sorted, disjoint edits on a base. Its bytes are built only when somebody needs them. */
export interface Candidate {
  readonly base: FileSet;
  readonly edits: readonly Edit[];
  /** The files that the search sees, if a view has encoded these from them. */
  readonly decoded?: FileSet;
}

/** A file of a candidate, as the runs of bytes to write one after another. */
export interface CandidatePart {
  readonly original: SourceFile;
  readonly edits: readonly Edit[];
  readonly chunks: readonly Uint8Array[];
}

export function unedited(files: FileSet): Candidate {
  return { base: files, edits: [] };
}

/** The files that a candidate keeps, in order. */
export function* candidateParts({ base, edits }: Candidate): Generator<CandidatePart> {
  let next = 0;
  for (let file = 0; file < base.length; file++) {
    const first = next;
    while (next < edits.length && edits[next].file === file) next++;
    const own = edits.slice(first, next);
    if (own.some((edit) => edit.text === null)) continue;
    yield { original: base[file], edits: own, chunks: editedChunks(base[file].bytes, own) };
  }
}

/** Builds a candidate. A file without edits is the same object as in the base. */
export function candidateFiles(candidate: Candidate): FileSet {
  return Array.from(
    candidateParts(candidate),
    ({ original, edits, chunks }) =>
      edits.length ? { path: original.path, bytes: concat(chunks) } : original,
  );
}
