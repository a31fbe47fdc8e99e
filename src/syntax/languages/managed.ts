import type { Profile } from "../profile.ts";
import { javaRuntime } from "../runtimes/java.ts";
import { DOUBLE, SINGLE, TRIPLE } from "./quotes.ts";

export const java: Profile = {
  name: "java",
  extensions: "java",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [TRIPLE, DOUBLE, SINGLE],
  wordCharacters: "$",
  statements: "semicolon",
  angles: true,
  continuations: "else catch finally",
  clauses: "else do try finally return throw assert yield",
  conditions: "if while for switch try catch synchronized",
  heritage: "extends implements throws permits",
  operators: "instanceof",
  keywords: `package public private protected static final abstract synchronized sealed permits
    extends implements throws new this super case default break continue null true false`,
  types: "void boolean byte char short int long float double var",
  definers: { type: "class interface record", enum: "enum", import: "import" },
  declarators: true,
  literalBraces: true,
  words: { lambdaArrows: "->", armArrows: "->", typeOperators: "instanceof", inferredTypes: "var" },
  ofType: "(new $type[1])[0]",
  values: ["0", "null", '""', "true"],
  minimalTypes: ["int", "void"],
  anyValue: "throw new Error();",
  runtime: javaRuntime,
};

export const csharp: Profile = {
  ...java,
  name: "c#",
  extensions: "cs csx",
  quotes: [
    ...['@"', '$@"', '@$"'].map((open) => ({
      open,
      close: '"',
      multiline: true,
      raw: true,
      doubled: true,
    })),
    { open: '$"', close: '"', interpolation: "{" },
    DOUBLE,
    SINGLE,
  ],
  literals: [{ starts: '"$', pattern: /\$*("{3,})[^]{0,50000}?\1/y, kind: "string" }],
  wordCharacters: "",
  directive: "#",
  clauses: `${java.clauses} using`,
  conditions: `${java.conditions} foreach lock`,
  heritage: ":",
  operators: "is as in",
  keywords: `${java.keywords} using internal readonly const virtual override partial async await ref
    out get set base where typeof`,
  types: `${java.types} bool string object uint decimal`,
  definers: { type: "class struct interface record", enum: "enum", namespace: "namespace" },
  words: { lambdaArrows: "=>" },
  runtime: undefined,
};

export const kotlin: Profile = {
  name: "kotlin",
  extensions: "kt kts",
  lineComments: "//",
  blockComment: ["/*", "*/", true],
  quotes: [{ ...TRIPLE, raw: true }, { open: '"', interpolation: "${" }, SINGLE],
  statements: "newline",
  angles: true,
  annotation: "@",
  continuations: "else catch finally . ?. && ||",
  clauses: "else do try finally return throw val var",
  conditions: "if while for when catch",
  heritage: ":",
  operators: "in is as ?:",
  keywords: `package private public internal open override abstract data sealed inline suspend
    companion this super null true false break continue by it main`,
  types: "Int String Boolean Unit Any Long",
  definers: {
    function: "fun",
    type: "class interface object typealias",
    enum: "enum",
    variable: "val var",
    import: "import",
  },
  words: { armArrows: "->" },
  values: ["0", '""', "null"],
  minimalTypes: ["Int", "Any"],
  anyValue: "TODO()",
};
