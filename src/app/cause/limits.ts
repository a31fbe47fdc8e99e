import type { Limits, SourcePiece } from "../../predicate/failure.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { languageOf } from "../../syntax/languages.ts";
import { CodeUnderTest } from "./code_under_test.ts";

const TOKEN = /[\w\x80-\xff]+|[^ \t-\r]/g;

/**
 * Compiles the limits on edits into a function that says which one some files break. It runs
 * nothing, so a candidate that breaks one costs no test.
 */
export function compileLimits(
  { pinned, codeUnderTest }: Limits,
  original: FileSet,
): (files: FileSet) => string | undefined {
  const originals = new Map(original.map((file) => [file.path, file]));
  const pins = Map.groupBy(pinned, ({ path }) => path);
  const code = new CodeUnderTest(codeUnderTest.map((path) => originals.get(path)!));
  const known = new WeakMap<SourceFile, string | undefined>();
  const originalTokens = new Map<string, string[]>();

  function brokenIn(file: SourceFile): string | undefined {
    const { path, bytes } = file;
    const before = originals.get(path);
    if (!before) return `${path} is new`;
    if (file === before) return undefined;
    const text = toByteString(bytes);
    if (!originalTokens.has(path)) originalTokens.set(path, tokensOf(toByteString(before.bytes)));
    // What stands for an empty block is how some languages spell a removal.
    const fillers = [";", languageOf(before).profile.emptyBlock];
    const tokens = tokensOf(text).filter((token) => !fillers.includes(token));
    if (!isSubsequence(tokens, originalTokens.get(path)!)) return `it adds to ${path}`;
    let from = 0;
    for (const excerpt of pins.get(path) ?? []) {
      const place = findExcerpt(text, excerpt, from);
      if (!place) return `it changes a part of ${path} that must stay`;
      from = place.end;
    }
  }

  return (files) => {
    const lost = [...pins.keys()].find((path) => !files.some((file) => file.path === path));
    if (lost) return `it lacks ${lost}`;
    for (const file of files) {
      if (!known.has(file)) known.set(file, brokenIn(file));
      if (known.get(file)) return known.get(file);
    }
    return code.harm(files);
  };
}

/** Where the tokens of an excerpt stand in a byte string, however they are spaced. */
export function findExcerpt(
  text: string,
  excerpt: SourcePiece,
  from = 0,
): { start: number; end: number } | undefined {
  const wanted = tokensOf(excerpt.text);
  const tokens = [...text.slice(from).matchAll(TOKEN)];
  const at = tokens.findIndex((_, at) => wanted.every((word, n) => tokens[at + n]?.[0] === word));
  if (at < 0) return undefined;
  const last = tokens[at + wanted.length - 1];
  return { start: from + tokens[at].index, end: from + last.index + last[0].length };
}

function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  let at = 0;
  return part.every((token) => (at = whole.indexOf(token, at) + 1) > 0);
}
