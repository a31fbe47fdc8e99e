import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { cutTokens, tokenSpan } from "../../edit/changes.ts";
import { type Pass, type Place, type Proposal, single } from "../../edit/pass.ts";
import { sizeOf, textOf } from "../../edit/places.ts";
import { erasure } from "../../edit/proposals.ts";

/**
 * Deletes a token or two, a word or a line, wherever the tree has misjudged the text. It is what
 * makes the result a local minimum.
 */
export const tokenWindows: Pass = {
  name: "token-windows",
  description: "delete one or two tokens, or a line",
  stage: "last",
  *propose({ files }) {
    for (const file of files.filter(({ isBinary }) => !isBinary)) {
      for (let first = 0; first < file.tokens.count; first++) {
        yield { ...window(file, first, first + 1), isEssential: true };
        const isPair = first + 2 <= file.tokens.count && !splitsPair(file, first, first + 2);
        if (isPair) yield window(file, first, first + 2);
      }
      for (const line of linesOf(file)) yield essential("line", line);
      for (const word of wordsInTokens(file)) yield essential("word", word);
    }
  },
};

const WIDEST = 8;

/** Deletes any short run of tokens, even one that unbalances the brackets. */
export const wideWindows: Pass = {
  name: "wide-windows",
  description: "delete any run of up to eight tokens",
  stage: "max",
  *propose({ files }) {
    for (const file of files) {
      for (let first = 0; first < file.tokens.count; first++) {
        const end = Math.min(file.tokens.count, first + WIDEST);
        for (let last = first + 1; last <= end; last++) yield window(file, first, last);
      }
    }
  },
};

function window(file: ParsedFile, first: number, last: number): Proposal {
  const place = tokenSpan(file, first, last);
  const [kind, chance] = splitsPair(file, first, last) ? ["unbalanced", 0.01] : ["", 0.04];
  return single(`${last - first} ${kind}`, chance, [place], sizeOf(place), () => [
    cutTokens(file, first, last),
  ]);
}

function splitsPair({ tokens }: ParsedFile, first: number, last: number): boolean {
  return tokens.partners.subarray(first, last).some((other) =>
    other >= 0 && (other < first || other >= last)
  );
}

function essential(kind: string, place: Place): Proposal {
  return { ...erasure(kind, 0.04, place), isEssential: true };
}

/** The lines that are not blank, each with its line break. */
function linesOf(file: ParsedFile): Place[] {
  const places = matches({ file, start: 0, end: file.size }, /[^\r\n]+(?:\r\n?|\n)?/g);
  return places.filter((line) => /[^ \t\r\n]/.test(textOf(line)));
}

/** The words of comments, and of tokens that hold several, such as strings. */
function wordsInTokens(file: ParsedFile): Place[] {
  const { count, comments } = file.tokens;
  const tokens = Array.from({ length: count }, (_, token) => tokenSpan(file, token, token + 1));
  return [...tokens, ...comments.map((comment) => ({ file, ...comment }))]
    .filter((place) => /[ \t\r\n]/.test(textOf(place)))
    .flatMap((place) => matches(place, /[\w\x80-\xff]+ ?/g));
}

function matches({ file, start, end }: Place, pattern: RegExp): Place[] {
  return Array.from(file.text.slice(start, end).matchAll(pattern), ({ index, 0: text }) => ({
    file,
    start: start + index,
    end: start + index + text.length,
  }));
}
