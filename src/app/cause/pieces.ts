import type { SourcePiece } from "../../predicate/failure.ts";
import type { Language } from "../../syntax/language.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import type { Node } from "../../syntax/tree/node.ts";

const TOKEN = /[\w\x80-\xff]+|[^ \t-\r]/g;

/** Without its comments, which may go. */
export function pieceOf({ file, first, last }: Node): SourcePiece {
  const { tokens } = file;
  const words = tokens.texts.slice(first, last)
    .map((text, at) => at && tokens.isSpaced(first + at) ? ` ${text}` : text);
  return { path: file.path, text: words.join("").replace(/;$/, "") };
}

/** Where pieces stand in a byte string, in order and however they are spaced, as far as they do. */
export function findPieces(text: string, pieces: readonly SourcePiece[]): Range[] {
  const tokens = [...text.matchAll(TOKEN)];
  const places: Range[] = [];
  let at = 0;
  for (const piece of pieces) {
    const wanted = tokensOf(piece.text);
    while (at < tokens.length && !wanted.every((word, n) => tokens[at + n]?.[0] === word)) at++;
    if (at === tokens.length) break;
    const last = tokens[at + wanted.length - 1];
    places.push({ start: tokens[at].index, end: last.index + last[0].length });
    at += wanted.length;
  }
  return places;
}

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** Without what stands for an empty block, which is how some languages spell a removal. */
export function solidTokensOf(text: string, { profile }: Language): string[] {
  return tokensOf(text).filter((token) => token !== ";" && token !== profile.emptyBlock);
}

export function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  let at = 0;
  return part.every((token) => (at = whole.indexOf(token, at) + 1) > 0);
}
