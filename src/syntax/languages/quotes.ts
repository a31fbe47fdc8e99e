import type { Literal, Quote } from "../profile.ts";

export const DOUBLE: Quote = { open: '"' };
export const SINGLE: Quote = { open: "'" };
export const TRIPLE: Quote = { open: '"""', multiline: true };

/** For languages in which a lone `'` is no quote. */
export const CHARACTER: Literal = {
  starts: "'",
  pattern: /'(?:[^\\'\n\x80-\xff]|[\x80-\xff]{1,4}|\\[^\n][^'\n]{0,9})'/y,
  kind: "string",
};

/** A `/` starts a regex only where no operand has just ended. */
export const REGEX: Literal = {
  starts: "/",
  pattern:
    /(?<=(?:^|[\n(,=:[!&|?{};~*%]|=>|[^+]\+|\b(?:return|split|if|when|case|typeof|else|yield|await)|\b(?:if|while|for) ?\((?:[^()\n]|\([^()\n]{0,200}\)){0,200}\))[ \t]{0,80})\/(?![*/])(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,300}\]){1,1000}\/[a-z]*/y,
  kind: "string",
};

/** Where `a << b` is no shift, a blank may stand before a tag in lower case too. */
export const SHELL_HERE_DOCUMENT: Literal = hereDocument(" ?");
export const HERE_DOCUMENT: Literal = hereDocument(`(?: (?=['"A-Z]))?`);

function hereDocument(gap: string): Literal {
  const pattern = String
    .raw`(?<!<)<<[-~]?${gap}['"\\]?([A-Za-z_]\w*)\b[^]{0,50000}?\n[ \t]*\1(?=\r?\n|$)`;
  return { starts: "<", pattern: new RegExp(pattern, "y"), kind: "line" };
}

/** A `#` starts a comment only after a blank, so not in `$#list` or `a#b`. */
export const HASH_COMMENT: Literal = {
  starts: "#",
  pattern: /(?<![^ \t\n;\xbf])#[^\r\n]*/y,
  kind: "comment",
};

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** A name such as `search-index`, where a `-` is otherwise a symbol. */
export const HYPHENATED: Literal = {
  starts: `${LETTERS}${LETTERS.toUpperCase()}0123456789`,
  pattern: /\w{1,80}(?:-[A-Za-z]\w*)+|[A-Za-z]\w*/y,
  kind: "word",
  name: "may hold hyphens",
};
