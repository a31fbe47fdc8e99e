import { equals } from "@std/bytes/equals";

/** One file under reduction. Its bytes are never written to, so they can be shared. */
export interface SourceFile {
  /** Relative, with `/` between folders. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** The unit under reduction, in a fixed order. One file is a set of one. */
export type FileSet = readonly SourceFile[];

export function totalBytes(files: FileSet): number {
  return files.reduce((sum, file) => sum + file.bytes.length, 0);
}

export { equals as sameBytes };

export function sameFiles(a: FileSet, b: FileSet): boolean {
  return a.length === b.length &&
    a.every((file, index) =>
      file === b[index] || (file.path === b[index].path && equals(file.bytes, b[index].bytes))
    );
}
