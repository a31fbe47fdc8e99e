import { realFiles } from "../../source/argument_list.ts";
import { isSpace } from "../../source/byte_string.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { isUtf8 } from "../../source/utf8.ts";

export function isText({ bytes }: SourceFile): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

const weights = new WeakMap<SourceFile, number>();

/** The bytes of these files, less the whitespace of those that are text. */
export function weightOf(files: FileSet): number {
  return realFiles(files).reduce((sum, file) => {
    if (!weights.has(file)) {
      const blanks = isText(file)
        ? file.bytes.reduce((count, byte) => count + +isSpace(byte), 0)
        : 0;
      weights.set(file, file.bytes.length - blanks);
    }
    return sum + weights.get(file)!;
  }, 0);
}
