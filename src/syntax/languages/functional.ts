import type { Profile } from "../profile.ts";
import { CHARACTER, DOUBLE, HASH_COMMENT, SINGLE, TRIPLE } from "./quotes.ts";
import { APPROXIMATE } from "./approximate.ts";

export const ocaml: Profile = {
  ...APPROXIMATE,
  name: "ocaml",
  extensions: "ml mli",
  blockComment: ["(*", "*)", true],
  quotes: [{ open: '"', multiline: true }],
  literals: [CHARACTER, { starts: "{", pattern: /\{(\w*)\|[^]{0,50000}?\|\1\}/y, kind: "string" }],
  spacedLists: true,
  terminators: ";;",
  blocks: ["begin|struct|sig|object ... end", "for|while _ do ... done"],
  arms: "|",
  arrows: "->",
  continuations: "then else with in",
  clauses: "if then else match try with let in of when",
  keywords: "rec fun function mutable open include as to downto true false _",
  definers: { variable: "let and val external", type: "type module exception class" },
  types: "int string bool float char unit",
  values: ["0", "()", '""', "[]"],
  minimalTypes: ["int"],
};

export const haskell: Profile = {
  ...APPROXIMATE,
  name: "haskell",
  extensions: "hs hsc",
  lineComments: "--",
  blockComment: ["{-", "-}", true],
  quotes: [DOUBLE],
  literals: [
    { starts: "abcdefghijklmnopqrstuvwxyz", pattern: /\w{1,80}'+/y, kind: "word" },
    CHARACTER,
  ],
  spacedLists: true,
  arms: "|",
  arrows: "->",
  continuations: "then else in",
  clauses: "if then else case of let in where do",
  operators: "$",
  keywords: "module import qualified as hiding instance deriving forall main _",
  definers: { variable: "let", type: "data newtype type class" },
  assigners: "= :: <-",
  words: { sigils: "" },
  values: ["0", "()", '""', "[]"],
  types: "Int Integer String Bool Double Char",
  minimalTypes: ["Int"],
  anyValue: "undefined",
};

export const elixir: Profile = {
  ...APPROXIMATE,
  name: "elixir",
  extensions: "ex exs",
  quotes: [TRIPLE, { open: '"', multiline: true, interpolation: "#{" }, SINGLE],
  literals: [
    HASH_COMMENT,
    { starts: "~", pattern: /~\w([/|])(?:(?!\1)[^\\\n]|\\.){0,999}\1\w*/y, kind: "string" },
    { starts: "?", pattern: /(?<!\w)\?\\?[!-~](?!\w)/y, kind: "word" },
    // `do:` and `:end` are atoms.
    { starts: ":de", pattern: /(?:do|else|end):|(?<!\w):(?:do|else|end|fn)\b/y, kind: "word" },
  ],
  blocks: ["do ... else|rescue|catch|after ... end", "fn ... end"],
  arrows: "->",
  continuations: "|>",
  clauses: "if unless case cond for with when",
  operators: "and or in",
  keywords: "not nil true false import alias use require do: else: _",
  definers: { function: "def defp defmacro defmacrop defguard", type: "defmodule defprotocol" },
  assigners: "=",
  values: ["0", '""', "[]"],
};

export const scala: Profile = {
  ...APPROXIMATE,
  name: "scala",
  extensions: "scala sc sbt",
  lineComments: "//",
  blockComment: ["/*", "*/", true],
  quotes: [{ ...TRIPLE, raw: true }, { ...DOUBLE, interpolation: "$", onlyWithPrefix: "s" }],
  stringPrefixes: "s f",
  literals: [CHARACTER],
  annotation: "@",
  arrows: "=>",
  continuations: "else catch finally yield end . {",
  clauses: "else then do try catch finally yield return throw val var",
  conditions: "if while for",
  heritage: "extends",
  keywords: `package private protected override abstract final sealed implicit given using lazy case
    match new with this super null true false _ main`,
  types: "Int String Boolean Unit Any",
  definers: {
    function: "def",
    type: "class trait object type enum",
    variable: "val var",
    import: "import",
  },
  values: ["0", '""'],
  minimalTypes: ["Int", "Any"],
  anyValue: "???",
};
