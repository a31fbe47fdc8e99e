import { createHash } from "node:crypto";
import { type Candidate, candidateParts } from "../source/candidate.ts";
import type { SourceFile } from "../source/file_set.ts";

const known = new WeakMap<SourceFile, string>();

function sha256(chunks: readonly (Uint8Array | string)[]): string {
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

/** The same for the same files in the same `setting`, by whatever edits they were reached. */
export function digest(candidate: Candidate, setting = ""): string {
  let listing = setting;
  for (const { original, edits, chunks } of candidateParts(candidate)) {
    if (!edits.length && !known.has(original)) known.set(original, sha256(chunks));
    listing += `${original.path}\0${edits.length ? sha256(chunks) : known.get(original)}`;
  }
  return sha256([listing]);
}
