import type { Literal, Profile } from "../profile.ts";
import { DOUBLE, HASH_COMMENT, HERE_DOCUMENT, REGEX, SINGLE } from "./quotes.ts";

// Blocks that end in a keyword are found by their indentation, with that keyword as a continuation.

export const ruby: Profile = {
  name: "ruby",
  extensions: "rb rake gemspec",
  lineComments: "#",
  blockComment: ["=begin", "=end"],
  quotes: [{ open: '"', multiline: true, interpolation: "#{" }, SINGLE],
  literals: [HERE_DOCUMENT, REGEX],
  wordCharacters: "@$",
  statements: "indentation",
  keepsSpaces: true,
  continuations: "end else elsif when rescue ensure .",
  clauses: "if elsif unless while until case when return raise",
  operators: "and or",
  keywords: "do then begin yield self super nil true false not next break for in",
  definers: { function: "def alias", type: "class", namespace: "module" },
  assigners: "=",
  values: ["0", '""', "[]"],
};

/** Perl's quote-like operators take any delimiter, and a bracket may nest in its own kind. */
function delimited(operators: string, parts: 1 | 2): Literal {
  const brackets = ["()", "[]", "{}", "<>"].map(([open, close]) => {
    const plain = `[^\\\\\\${open}\\${close}]|\\\\[^]`;
    const pair = (inner: string): string => `\\${open}(?:${inner}){0,4000}\\${close}`;
    return pair(`${plain}|${pair(`${plain}|${pair(plain)}`)}`);
  }).join("|");
  const marked = String.raw`([/|!#~,'"])(?:(?:(?!\1)[^\\]|\\[^]){0,4000}\1){${parts}}`;
  const lead = String.raw`(?<=(?<![\w$@%&>])(?:${operators}))`;
  const paired = new Array(parts).fill(`(?:${brackets})`).join("\\s{0,80}");
  const pattern = new RegExp(`${lead}(?:${paired}|${marked})[a-z]*`, "y");
  return { starts: `([{</|!#~,'"`, pattern, kind: "string" };
}

export const perl: Profile = {
  name: "perl",
  extensions: "pl pm t",
  quotes: [{ open: '"', multiline: true, interpolation: "$" }, { open: "'", multiline: true }],
  literals: [
    delimited("m|q|qq|qr|qx|qw(?![({])", 1),
    delimited("s|tr|y", 2),
    HASH_COMMENT,
    HERE_DOCUMENT,
    REGEX,
    {
      starts: "/",
      pattern:
        /(?<=(?:[=!]~|\b(?:unless|while|and|or|not))\s{0,80})\/(?:[^\\/]|\\[^]){0,4000}\/[a-z]*/y,
      kind: "string",
    },
    { starts: "=", pattern: /(?<![^\n])=[a-z][^]{0,50000}?\n=cut\b/y, kind: "comment" },
    { starts: "_", pattern: /(?<![^\n])__END__\b[^]*/y, kind: "comment" },
    { starts: "$", pattern: /\$['"`#,\]/]/y, kind: "word" },
  ],
  statements: "semicolon",
  continuations: "else elsif",
  clauses: "else return my our local",
  conditions: "if elsif unless while until for foreach",
  operators: "and or eq ne lt gt cmp .",
  keywords: "use no package do eval not last next print die shift defined ref bless qq qr qw tr _",
  definers: { function: "sub", variable: "my our" },
  words: { sigils: "$ @ %" },
  values: ["0", '""'],
};

export const lua: Profile = {
  name: "lua",
  extensions: "lua",
  lineComments: "--",
  quotes: [DOUBLE, SINGLE],
  literals: [
    { starts: "-", pattern: /--\[(=*)\[[^]{0,50000}?\]\1\]/y, kind: "comment" },
    { starts: "[", pattern: /\[(=*)\[[^]{0,50000}?\]\1\]/y, kind: "string" },
  ],
  statements: "indentation",
  keepsSpaces: true,
  continuations: "end else elseif until",
  clauses: "if elseif then while for in do until return local",
  operators: "and or .. //",
  keywords: "repeat break goto not nil true false",
  definers: { function: "function", variable: "local" },
  assigners: "=",
  values: ["0", "{}", '""'],
};

export const shell: Profile = {
  name: "shell",
  extensions: "sh bash zsh ksh",
  quotes: [
    { open: '"', multiline: true, interpolation: "$" },
    { open: "'", multiline: true, raw: true },
    { open: "`" },
  ],
  literals: [HASH_COMMENT, HERE_DOCUMENT],
  statements: "indentation",
  keepsSpaces: true,
  continuations: "then else elif fi do done esac",
  keywords: "if while until for case in return exit echo",
  definers: { function: "function", variable: "local export readonly" },
  assigners: "=",
  emptyBlock: ":",
};
