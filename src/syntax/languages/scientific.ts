import type { Profile } from "../profile.ts";
import { CHARACTER, TRIPLE } from "./quotes.ts";
import { APPROXIMATE } from "./approximate.ts";

export const fortran: Profile = {
  ...APPROXIMATE,
  name: "fortran",
  extensions: "f90 f95 f03 f08 f18",
  lineComments: "!",
  quotes: [{ open: '"', raw: true, doubled: true }, { open: "'", raw: true, doubled: true }],
  literals: [{ starts: "#", pattern: /#\w+/y, kind: "word" }],
  ignoresCase: true,
  blocks: [
    "#if|#ifdef|#ifndef _ ... #elif|#else _ ... #endif",
    "if _ then ... elseif _ ... else _ ... end|endif _",
    "^do _ ... end|enddo _",
    "^select _ ... ^case|class _ ... end|endselect _",
    "^program|module|submodule|type _ ... contains ... end _",
    "function|subroutine _ ... contains ... end _",
    "^associate|block|critical|enum|forall|where _ ... end _",
    "interface _ ... end _",
  ],
  conditions: "if",
  links: "%",
  keywords: "implicit none use only call intent parameter allocatable pure result concurrent print",
  definers: {
    function: "function subroutine",
    type: "type module",
    variable: "integer real logical character complex",
  },
  declares: "::",
  assigners: "=",
  values: ["0", "''"],
};

export const fixedFortran: Profile = {
  ...fortran,
  name: "fortran-77",
  extensions: "f for ftn f77",
  literals: [{ starts: "cC*", pattern: /(?<![^\n\xbf])[cC*][^\r\n]*/y, kind: "comment" }],
  // Forth.
  lookalikes: { f: /^: \S/m },
};

export const julia: Profile = {
  ...APPROXIMATE,
  name: "julia",
  extensions: "jl",
  lineComments: "#",
  blockComment: ["#=", "=#", true],
  quotes: [TRIPLE, { open: '"', multiline: true, interpolation: "$" }],
  literals: [CHARACTER],
  blocks: [
    "if _ ... elseif _ ... else ... end",
    "try ... catch _ ... else|finally ... end",
    "function|macro|struct|module|baremodule|for|while|let|do|abstract|primitive _ ... end",
    "begin|quote ... end",
  ],
  clauses: "return",
  operators: "in isa",
  keywords: "mutable type where using import export break continue true false nothing",
  definers: { function: "function macro", type: "struct module", variable: "const local global" },
  assigners: "=",
  values: ["0", '""', "[]"],
};

export const r: Profile = {
  ...APPROXIMATE,
  name: "r",
  extensions: "r",
  lineComments: "#",
  quotes: [{ open: '"', multiline: true }, { open: "'", multiline: true }, { open: "`" }],
  wordCharacters: ".",
  continuations: "else {",
  clauses: "else repeat",
  conditions: "if while for function",
  operators: "in",
  links: "$",
  keywords: "break next return TRUE FALSE NULL NA",
  assigners: "<- =",
  words: { sigils: "" },
  values: ["0", '""'],
};
