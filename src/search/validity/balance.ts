import { toByteString } from "../../source/byte_string.ts";
import type { Edit } from "../../source/edit.ts";
import type { Language } from "../../syntax/language.ts";
import { Kind, scan } from "../../syntax/scan/scanner.ts";
import type { ScannedFile } from "../../syntax/tree/scanned_file.ts";

/** A file of up to this size is scanned whole for each candidate. */
const QUICK_BYTES = 32 * 1024;
/** In a larger one, edits of up to this size are judged by their own text alone. */
const LOCAL_BYTES = 4096;
const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/** What is left of a text's brackets and quotes once all pairs are taken out: `a) + (b` has `)(`. */
interface Unpaired {
  readonly brackets: string;
  readonly quotes: string;
}

/** Keeps the brackets of a file balanced if they were at first, and likewise its quotes. */
export class Balance {
  #original: Unpaired | undefined;

  constructor(private readonly file: ScannedFile) {}

  /** `base` is a later state of the file, and `edited` gives its bytes after the edits. */
  isLost(base: Uint8Array, edits: readonly Edit[], edited: () => Uint8Array): boolean {
    const { language, isBinary, source } = this.file;
    if (isBinary) return false;
    const unpairedIn = (...parts: Uint8Array[]) =>
      unpaired(parts.map((part) => toByteString(part)).join(" "), language);
    const differ = (before: Unpaired, after: Unpaired) =>
      (["brackets", "quotes"] as const).some((kind) =>
        before[kind] !== after[kind] && (this.#original ??= unpairedIn(source.bytes))[kind] === ""
      );
    if (base.length > QUICK_BYTES) {
      const removed = edits.map(({ start, end }) => base.subarray(start, end));
      const added = edits.map(({ text }) => text!);
      if (!differ(unpairedIn(...removed), unpairedIn(...added))) return false;
      // A long cut may begin inside a string, where its own text would be misread.
      if (removed.reduce((sum, { length }) => sum + length, 0) <= LOCAL_BYTES) return true;
    }
    return differ({ brackets: "", quotes: "" }, unpairedIn(edited()));
  }
}

function unpaired(text: string, language: Language): Unpaired {
  const marks = new Set(language.profile.quotes?.map(({ open }) => open).filter(isQuoteMark));
  // A byte for each, since an array of millions of open brackets would take a gigabyte.
  const brackets = new Uint8Array(text.length);
  let depth = 0;
  const push = (bracket: string) => brackets[depth++] = bracket.charCodeAt(0);
  let quotes = "";
  scan(text, language, (kind, start, end) => {
    // In markup, a tag's edges are brackets too: `</` pairs with `>`.
    const last = text[end - 1];
    if (kind === Kind.open) push(text[start] === "<" ? "<" : last);
    else if (kind === Kind.close) {
      if (brackets[depth - 1] === (OPENERS[last] ?? "<").charCodeAt(0)) depth--;
      else push(last);
    } else if (kind === Kind.symbol && marks.has(text[start])) quotes += text[start];
  });
  return { brackets: toByteString(brackets.subarray(0, depth)), quotes };
}

function isQuoteMark(opening: string): boolean {
  return /^["'`]$/.test(opening);
}
