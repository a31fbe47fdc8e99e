// What stands before a name and belongs to its use.

import type { Literal } from "../profile.ts";
import { countOf, escaped } from "./patterns.ts";

const MARKS = ["@", "%", "?"];

/** `$`, the marks that nearly always lead a word, and scopes of one letter such as Vim's `s:`. */
export function sigilsIn(code: string): string[] {
  const marks = MARKS.filter((mark) => {
    const leading = countOf(code, `(?<![\\w)\\]])${escaped(mark)}[A-Za-z_]`);
    return leading > 2 && leading > 0.9 * countOf(code, escaped(mark));
  });
  const scopes = [...new Set(code.match(/\b[a-z]:(?=[A-Za-z_])/g))]
    .filter((scope) => !countOf(code, `\\b${scope[0]}\\b(?!:)`));
  const isScoped = scopes.some((scope) => countOf(code, `\\b${scope}`) > 2);
  return ["$", ...marks, ...isScoped ? scopes : []];
}

export function isScope(sigil: string): boolean {
  return sigil.length > 1;
}

/** Makes a token of a scope. */
export function scopeLiteral(scope: string): Literal {
  return { starts: scope[0], pattern: new RegExp(`${scope}(?=\\w)`, "y"), kind: "word" };
}
