import type { Literal, Profile } from "../profile.ts";
import { luaRuntime } from "../runtimes/lua.ts";
import { perlRuntime } from "../runtimes/perl.ts";
import { rubyRuntime } from "../runtimes/ruby.ts";
import {
  DOUBLE,
  HASH_COMMENT,
  HERE_DOCUMENT,
  REGEX,
  SHELL_HERE_DOCUMENT,
  SINGLE,
} from "./quotes.ts";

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
  blocks: [
    "^if|unless _ then? ... elsif _ then? ... else ... end",
    "^while|until|for _ do? ... end",
    "case _ ... when _ then? ... else ... end",
    "def|class|module|do _ ... ^rescue _ then? ... else|ensure ... end",
    "begin ... ^rescue _ then? ... else|ensure ... end",
  ],
  continuations: "else elsif when rescue ensure .",
  clauses: "return raise",
  lambdaMarks: ["|", "|"],
  operators: "and or",
  keywords: "yield self super nil true false not next break in",
  definers: { function: "def alias", type: "class", namespace: "module" },
  words: { constructors: "initialize" },
  assigners: "=",
  values: ["0", '""', "[]"],
  runtime: rubyRuntime,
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
  // Prolog.
  lookalikes: { pl: /^(?:[a-z]\w*(?:\(.*\))? *)?:-|^[a-z]\w*\(.*\)\.\s*$/m },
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
  runtime: perlRuntime,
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
  blocks: [
    "if _ then ... elseif _ then ... else ... end",
    "while|for _ do ... end",
    "do ... end",
    "function _() ... end",
    "repeat ... until _",
  ],
  continuations: "else elseif",
  clauses: "return local",
  links: ":",
  literalBraces: true,
  operators: "and or .. //",
  keywords: "in break goto not nil true false",
  definers: { function: "function", variable: "local" },
  assigners: "=",
  values: ["0", "{}", '""'],
  discard: "_=",
  words: { indexFiles: "init" },
  rewrites: [[/\b(?:if|for|while)\b[^\n]*?\b(?:then|do)\b/g, "do"]],
  runtime: luaRuntime,
};

/** Quotes nest inside `$(…)` and `${…}`: `"$(f "a")"`. This follows them two levels deep. */
function shellString(): Literal {
  const quoted = (inner: string): string =>
    String.raw`"(?:[^"\\$]|\\[^]|${inner}\$(?![({])){0,4000}"`;
  const code = (string: string): string => {
    const text = String.raw`[^(){}"'\\]|\\[^]|'[^']{0,999}'|${string}`;
    return String.raw`\$[({](?:${text}|[({](?:${text}){0,999}[)}]){0,999}[)}]|`;
  };
  return {
    starts: '"',
    pattern: new RegExp(quoted(code(quoted(code(quoted(""))))), "y"),
    kind: "string",
  };
}

export const shell: Profile = {
  name: "shell",
  extensions: "sh bash zsh ksh",
  quotes: [
    { open: '"', multiline: true, interpolation: "$" },
    { open: "'", multiline: true, raw: true },
    { open: "`" },
  ],
  literals: [
    HASH_COMMENT,
    SHELL_HERE_DOCUMENT,
    shellString(),
    { starts: "$", pattern: /\$'(?:[^'\\]|\\[^]){0,4000}'/y, kind: "string" },
    { starts: "\\", pattern: /\\[!-~]/y, kind: "word" },
  ],
  statements: "indentation",
  keepsSpaces: true,
  terminators: ";;",
  blocks: [
    "^if _ then ... ^elif _ then ... ^else ... ^fi",
    "^while|until|for|select _ do ... ^done",
    "^case _ in ... ^esac",
  ],
  continuations: "then else elif do",
  definers: { function: "function", variable: "local export readonly" },
  assigners: "=",
  leadingNames: true,
  emptyBlock: ":",
  rewrites: [[/\bsource(?= )/g, "."]],
};
