import type { Limits } from "../../predicate/failure.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { isEncoded } from "../views/opener.ts";
import { CodeUnderTest } from "./code_under_test.ts";
import { findPieces, isSubsequence } from "./pieces.ts";
import { parsed } from "./project_files.ts";

/**
 * Compiles the limits on edits into a function that says which one some files break. It runs
 * nothing, so a candidate that breaks one costs no test.
 */
export function compileLimits(
  { pinned, codeUnderTest, wholeFiles = [], filesMayGo }: Limits,
  original: FileSet,
): (files: FileSet) => string | undefined {
  const originals = new Map(original.map((file) => [file.path, file]));
  const pins = Map.groupBy(pinned, ({ path }) => path);
  const code = new CodeUnderTest(codeUnderTest.map((path) => originals.get(path)!));
  const known = new WeakMap<SourceFile, string | undefined>();
  const encoded = new Map<string, boolean>();
  const texts = new Map<string, string>();

  function brokenIn(file: SourceFile): string | undefined {
    const { path } = file;
    const before = originals.get(path);
    if (!before) return `${path} is new`;
    if (file === before) return undefined;
    const [now, was] = [parsed(file), texts.get(path) ?? toByteString(before.bytes)];
    texts.set(path, was);
    // A removal inside an encoded file may change any of its bytes. `permits.ts` guards those.
    if (!encoded.has(path)) encoded.set(path, !wholeFiles.includes(path) && isEncoded(before));
    if (!encoded.get(path) && !isSubsequence(now.text, was, now.language)) {
      return `it adds to ${path}`;
    }
    const own = pins.get(path) ?? [];
    const isChanged = wholeFiles.includes(path)
      ? !isSubsequence(was, now.text, now.language)
      : own.length && findPieces(now, own).length < own.length;
    if (isChanged) return `it changes a part of ${path} that must stay`;
  }

  return (files) => {
    const lost = [...pins.keys()].find((path) => !files.some((file) => file.path === path));
    if (lost && !filesMayGo) return `it lacks ${lost}`;
    for (const file of files) {
      if (!known.has(file)) known.set(file, brokenIn(file));
      if (known.get(file)) return known.get(file);
    }
    return code.brokenRule(files);
  };
}
