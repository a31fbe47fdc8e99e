import type { Profile } from "../profile.ts";
import { java } from "./managed.ts";
import { APPROXIMATE } from "./approximate.ts";

export const php: Profile = {
  ...APPROXIMATE,
  name: "php",
  extensions: "php phtml",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [{ open: '"', multiline: true, interpolation: "$" }, { open: "'", multiline: true }],
  literals: [
    { starts: "#", pattern: /#(?!\[)[^\r\n]*/y, kind: "comment" },
    { starts: "<", pattern: /<<<\s?['"]?(\w+)[^]{0,50000}?\n[ \t]*\1\b/y, kind: "string" },
    { starts: "<", pattern: /<\?php\b/y, kind: "word" },
  ],
  statements: "semicolon",
  keepsSpaces: false,
  directive: "<?php",
  blocks: [
    "if _ : ... elseif|else _ : ... endif",
    "foreach|for|while|switch _ : ... endforeach|endfor|endwhile|endswitch",
  ],
  continuations: "else elseif catch finally",
  clauses: "else do try finally return throw echo",
  conditions: "if elseif while for foreach switch catch",
  heritage: "extends implements",
  operators: "as instanceof and or .",
  keywords: `<?php public private protected static final abstract readonly extends implements new fn
    match case default break continue yield use namespace declare this self true false null`,
  types: "int float string bool array void mixed",
  definers: { function: "function", type: "class interface trait enum", variable: "const" },
  assigners: "=",
  words: {
    constructors: "__construct",
    patternOperators: "as",
    entryPoints: "__construct __toString __get __set __call",
    importers: "use require require_once include include_once",
  },
  values: ["0", '""', "[]"],
  minimalTypes: ["int"],
};

export const dart: Profile = {
  ...java,
  name: "dart",
  extensions: "dart",
  blockComment: ["/*", "*/", true],
  quotes: ['"""', "'''", '"', "'"].map((open) => ({
    open,
    multiline: open.length > 1,
    interpolation: "${",
  })),
  stringPrefixes: "r",
  wordCharacters: "",
  heritage: "extends implements with",
  operators: "is as in",
  keywords:
    `static abstract sealed late required factory async await get set extends implements with
    new this super case default break continue null true false import library main`,
  types: "void bool int double num String dynamic var final const",
  definers: { type: "class mixin extension", enum: "enum" },
  words: {},
  anyValue: "throw 0",
  runtime: undefined,
};
