import { type FileSet, totalBytes } from "../source/file_set.ts";
import type { ReportedSize } from "./report.ts";

export function sizeOf(files: FileSet): ReportedSize {
  let hash = 0x811c9dc5 | 0;
  for (const { bytes } of files) hash = fnv1a(hash, bytes);
  return {
    bytes: totalBytes(files),
    files: files.length,
    fnv1a: (hash >>> 0).toString(16).padStart(8, "0"),
  };
}

function fnv1a(hash: number, bytes: Uint8Array): number {
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash;
}
