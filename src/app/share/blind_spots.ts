import { looksBinary } from "../../report/safe_text.ts";
import { toByteString } from "../../source/byte_string.ts";
import { utf16Newline } from "../../source/utf16.ts";
import { encode } from "../../source/utf8.ts";
import { HIDDEN } from "../secrets/redactor.ts";
import { isDependency } from "../secrets/sources.ts";
import type { Sample } from "./sample.ts";
import { aliasPattern, rewritten, textsOf } from "./wording.ts";

// What no test can replace: the words of files that a sample needs but does not hold, and words
// that cannot be read.

/** Shorter words are mostly the tool's own. Curly quotes end a word. */
const WORD = /(?:(?!\xe2\x80)[\w\xc2-\xff][\x80-\xbf]*){4,}/g;
const MOST_BYTES = 1 << 20;

/** Masks, in a byte string, each word that only the ignored files have, such as a key of `.env`. */
export function ignoredWordRemover(sample: Sample): (text: string) => string {
  const words = new Set<string>();
  const gather = (text: string) => (text.match(WORD)?.forEach((word) => words.add(word)), text);
  for (const { path, size, source } of sample.support) {
    if (isDependency(path)) continue;
    gather(toByteString(encode(path)));
    const bytes = size <= MOST_BYTES && Deno.readFileSync(source);
    if (bytes && isReadable(bytes)) rewritten(bytes, gather);
  }
  for (const word of textsOf(sample).join("\n").match(WORD) ?? []) words.delete(word);
  const hide = (piece: string) => piece.replace(WORD, (word) => words.has(word) ? HIDDEN : word);
  // A new word may stand right beside one of these.
  const aliases = new RegExp(`(${aliasPattern(sample).source})`);
  return (text) => text.split(aliases).map((piece, at) => at % 2 ? piece : hide(piece)).join("");
}

/** The files in which words may be packed or spelt in a way that nobody sees. */
export function unreadableFiles({ files }: Sample): string[] {
  return files.filter(({ bytes }) => !isReadable(bytes)).map(({ path }) => path);
}

function isReadable(bytes: Uint8Array): boolean {
  return !looksBinary(bytes) || utf16Newline(bytes) !== undefined;
}
