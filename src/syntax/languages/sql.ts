import type { Profile } from "../profile.ts";

export const sql: Profile = {
  name: "sql",
  extensions: "sql",
  lineComments: "--",
  blockComment: ["/*", "*/"],
  quotes: [
    { open: "'", multiline: true, raw: true, doubled: true },
    { open: '"', raw: true, doubled: true },
    { open: "`", raw: true },
    { open: "$$", multiline: true, raw: true },
  ],
  ignoresCase: true,
  statements: "semicolon",
  blocks: ["case _ ... when _ then ... else ... end", "begin ... end"],
  clauses: `select from where group order having limit join on using union except intersect insert
    update delete set values with returning create`,
  operators: "and or like in is between glob",
  keywords: `by as into not null default primary key unique references foreign check collate if
    exists distinct all left right inner outer cross natural asc desc drop
    alter add column commit temp temporary constraint cast over partition recursive`,
  types: "int integer text real blob char varchar numeric boolean",
  definers: { type: "table view", variable: "index trigger sequence", function: "function" },
  binder: "as",
  words: { compounds: "" },
  values: ["0", "''"],
  minimalTypes: ["INT"],
  rewrites: [
    [/\b(?:(?:inner|left|cross)\s+)?join\b/gi, ","],
    [
      /(\btable\s+(\w+)\s*\([^;]*)\)(;[^]*?)alter\s+table\s+\2\s+add\s+(?:column\s+)?([^;]*);/gi,
      "$1,$4)$3",
    ],
    [/(?<=\bselect\s)[^;]*?(?=\sfrom\b)/gi, "*"],
  ],
};
