import type { FileSet } from "../source/file_set.ts";

/** `reduction.diff`, in chunks to write one after another. */
export function* renderDiff(_original: FileSet, _final: FileSet): Generator<Uint8Array> {}
