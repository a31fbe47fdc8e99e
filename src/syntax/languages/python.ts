import type { Profile } from "../profile.ts";
import { pythonRuntime } from "../runtimes/python.ts";
import { TRIPLE } from "./quotes.ts";

export const python: Profile = {
  name: "python",
  extensions: "py pyi pyw pyx",
  lineComments: "#",
  quotes: [
    TRIPLE,
    { open: "'''", multiline: true },
    { open: '"', interpolation: "{", onlyWithPrefix: "f" },
    { open: "'", interpolation: "{", onlyWithPrefix: "f" },
  ],
  stringPrefixes: "r b f u rb br rf fr R B F",
  statements: "indentation",
  annotation: "@",
  continuations: "else elif except finally",
  clauses: "if elif else while for in with as return raise assert del yield except from import",
  operators: "and or is in //",
  keywords: "try not pass break continue lambda global nonlocal async await None True False",
  definers: { function: "def", type: "class", import: "import" },
  assigners: "=",
  hasFileScope: true,
  words: {
    indexFiles: "__init__",
    packageFiles: "__init__ conftest",
    constructors: "__init__",
    receivers: "self cls",
  },
  values: ["0", "a", '""', "[]"],
  emptyBlock: "0",
  runtime: pythonRuntime,
};
