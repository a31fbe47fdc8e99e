import { Buffer, isUtf8 } from "node:buffer";
import type { Hints } from "../../src/model/hints.ts";
import type { FileSet, SourceFile } from "../../src/source/file_set.ts";
import { scatter } from "../haystack.ts";

const NEEDED = 3;
const LINES = /[^ \t\r\n](?:[^\r\n]*[^ \t\r\n])?/g;
const TOKENS = /[\w\x80-\xff]+|[^\w\s\x80-\xff]/g;

/** Files, and a test that needs a few of their lines or tokens. Texts are byte strings. */
export interface Problem {
  readonly files: FileSet;
  /** Whether the files are valid UTF-8. */
  readonly isValid: boolean;
  /** A keep region, with its markers. */
  readonly kept: string | undefined;
  test(files: FileSet): boolean;
  /** Names the lines of the needed parts, as a stack trace would. */
  hintsFor(files: FileSet): Hints;
}

export function textOf({ bytes }: SourceFile): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

/** Installed files are mostly plain ASCII, so the seed may also make them more like users' files. */
const VARIANTS: readonly ((text: string) => string)[] = [
  (text) => text,
  // The last bytes of these characters are blanks in Latin-1.
  (text) =>
    text.replace(/[0-9e]\b/g, (last) => last + (last === "e" ? "\xc3\xa0" : "\xe2\x80\x85")),
  (text) => `\xef\xbb\xbf${text.replace(/\r?\n/g, "\r\n").replace(/\r\n$/, "")}`,
];

/** The seed decides on lines or tokens, on the variant, and on whether a line is protected. */
export function problemOf(originals: FileSet, seed: number): Problem {
  const pick = <Item>(items: Item[], count: number): Item[] => {
    const different = [...new Set(items)];
    return scatter(different, Math.min(count, different.length), seed);
  };
  const texts = originals.map((file) => VARIANTS[seed % VARIANTS.length](textOf(file)));
  const [line] = seed % 5 === 0 ? pick(texts[0].match(/(?<=\n).+\r?\n/g) ?? [], 1) : [];
  const kept = line && `# mbr:keep-begin\n${line}# mbr:keep-end\n`;
  if (kept) texts[0] = texts[0].replace(`\n${line}`, () => `\n${kept}`);
  const needed = pick(texts.flatMap((text) => text.match(seed % 2 ? LINES : TOKENS) ?? []), NEEDED);
  const files = originals.map(({ path }, at) => ({
    path,
    bytes: new Uint8Array(Buffer.from(texts[at], "latin1")),
  }));
  return {
    files,
    isValid: files.every(({ bytes }) => isUtf8(bytes)),
    kept,
    test(candidate) {
      const all = candidate.map(textOf).join("\n");
      return needed.every((part) => all.includes(part));
    },
    hintsFor: (candidate) => ({
      positions: candidate.flatMap((file) => {
        const lines = textOf(file).split("\n");
        return needed.map((part) => lines.findIndex((text) => text.includes(part)) + 1)
          .filter(Boolean).map((line) => ({ path: file.path, line }));
      }),
      names: needed.flatMap((part) => /[A-Za-z_]\w*/.exec(part) ?? []),
      values: needed.flatMap((part) => /\d+/.exec(part) ?? []),
    }),
  };
}
