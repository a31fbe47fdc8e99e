import type { Profile } from "../profile.ts";
import { DOUBLE, HASH_COMMENT, SINGLE, TRIPLE } from "./quotes.ts";

export const json: Profile = {
  name: "json",
  extensions: "json jsonc json5 jsonl ndjson geojson ipynb",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE],
  statements: "newline",
  continuations: ", :",
  literalBraces: true,
  keywords: "true false null",
  values: ["0", '""', "[]", "{}"],
};

export const yaml: Profile = {
  name: "yaml",
  extensions: "yaml yml",
  literals: [HASH_COMMENT],
  quotes: [DOUBLE, { open: "'", raw: true, doubled: true }],
  statements: "indentation",
  aliases: { anchor: "&", use: "*", merge: "<<:" },
  keepsSpaces: true,
  keywords: "true false null",
  values: ["0"],
};

export const toml: Profile = {
  name: "toml",
  extensions: "toml ini cfg",
  lineComments: "#",
  quotes: [TRIPLE, { open: "'''", multiline: true, raw: true }, DOUBLE, { open: "'", raw: true }],
  wordCharacters: "-",
  statements: "newline",
  keywords: "true false",
  values: ["0", '""'],
};

export const csv: Profile = {
  name: "csv",
  extensions: "csv tsv",
  quotes: [{ open: '"', multiline: true, raw: true, doubled: true }],
  wordCharacters: "-.:/",
  statements: "lines",
  keepsSpaces: true,
  values: ["0"],
};

export const css: Profile = {
  name: "css",
  extensions: "css scss less",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE, SINGLE],
  wordCharacters: "-%",
  statements: "semicolon",
  keepsSpaces: true,
  values: ["0"],
};
