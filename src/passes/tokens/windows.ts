import { cutTokens, tokenSpan } from "../../edit/changes.ts";
import { type Edit, type Proposal, single } from "../../edit/pass.ts";
import { type Place, sizeOf, textOf, type TokenRun } from "../../edit/places.ts";
import { erasure } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

/**
 * Deletes a token or two, a word or a line, wherever the tree has misjudged the text. It is what
 * makes the result a local minimum.
 */
export const tokenWindows: Edit = {
  stage: "last",
  *propose({ files }) {
    for (const file of files.filter(({ isBinary }) => !isBinary)) {
      for (let first = 0; first < file.tokens.count; first++) {
        yield { ...window(file, first, first + 1), isEssential: true };
        const isPair = first + 2 <= file.tokens.count &&
          !splitsPair({ file, first, last: first + 2 });
        if (isPair) yield window(file, first, first + 2);
      }
      for (const line of linesOf(file)) yield essential("line", line);
      for (const word of wordsInTokens(file)) yield essential("word", word);
    }
  },
};

const WIDEST = 8;

/** Deletes any short run of tokens, even one that unbalances the brackets. */
export const wideWindows: Edit = {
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
  const kind = splitsPair({ file, first, last }) ? "unbalanced" : "tokens";
  const change = () => [cutTokens(file, first, last)];
  return single({ kind, variant: `${last - first}` }, [place], sizeOf(place), change);
}

/** Whether a run holds one bracket of a pair and not the other. */
export function splitsPair({ file: { tokens }, first, last }: TokenRun): boolean {
  return tokens.partners.subarray(first, last).some((other) =>
    other >= 0 && (other < first || other >= last)
  );
}

function essential(kind: string, place: Place): Proposal {
  return { ...erasure(kind, place), isEssential: true };
}

/** The lines that are not blank, each with its line break. */
function linesOf(file: ParsedFile): Place[] {
  const places = matches({ file, start: 0, end: file.size }, /[^\r\n]+(?:\r\n?|\n)?/g);
  return places.filter((line) => /[^ \t\r\n]/.test(textOf(line)));
}

/** The words of comments, and of tokens that hold several, such as strings. */
export function wordsInTokens(file: ParsedFile): Place[] {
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
