import type { Profile } from "../profile.ts";
import { HASH_COMMENT, HYPHENATED } from "./quotes.ts";
import { APPROXIMATE } from "./approximate.ts";

export const cmake: Profile = {
  ...APPROXIMATE,
  name: "cmake",
  extensions: "cmake",
  fileNames: "cmakelists.txt",
  lineComments: "#",
  quotes: [{ open: '"', multiline: true, interpolation: "$" }],
  literals: [
    { starts: "#", pattern: /#\[(=*)\[[^]{0,50000}?\]\1\]/y, kind: "comment" },
    { starts: "[", pattern: /\[(=*)\[[^]{0,50000}?\]\1\]/y, kind: "string" },
    HYPHENATED,
  ],
  spacedLists: true,
  // Commands ignore case, but variables do not.
  blocks: [
    "^if _ ... ^elseif|else _ ... ^endif _",
    ...["foreach", "while", "function", "macro", "block"].map((word) =>
      `^${word} _ ... ^end${word} _`
    ),
  ].flatMap((block) => [block, block.toUpperCase()]),
  conditions: "if elseif else foreach while",
  definers: { function: "function macro FUNCTION MACRO", variable: "set option SET OPTION" },
  values: ["0"],
};

export const make: Profile = {
  ...APPROXIMATE,
  name: "make",
  extensions: "mk mak",
  fileNames: "makefile gnumakefile",
  quotes: [{ open: '"', interpolation: "$(" }],
  literals: [HASH_COMMENT, HYPHENATED],
  spacedLists: true,
  blocks: ["^ifeq|ifneq|ifdef|ifndef _ ... ^else _ ... ^endif", "define _ ... ^endef"],
  keywords: "include export override",
  definers: { function: "define" },
  assigners: "= := ?= :",
  values: ["0"],
};

export const tcl: Profile = {
  ...APPROXIMATE,
  name: "tcl",
  extensions: "tcl tk",
  quotes: [{ open: '"', interpolation: "$" }],
  literals: [HASH_COMMENT, { starts: "\\", pattern: /\\[!-~]/y, kind: "word" }],
  spacedLists: true,
  clauses: "if elseif else while for foreach switch return",
  definers: { function: "proc", variable: "set variable" },
  values: ["0", "{}"],
};
