import type { Profile } from "../profile.ts";
import { javascriptRuntime } from "../runtimes/javascript.ts";
import { DOUBLE, REGEX, SINGLE } from "./quotes.ts";

export const javascript: Profile = {
  name: "javascript",
  extensions: "js mjs cjs jsx",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE, SINGLE, { open: "`", multiline: true, interpolation: "${", isTemplate: true }],
  literals: [REGEX],
  wordCharacters: "$",
  statements: "newline",
  continuations: "else catch finally from . ?. ? : && || ?? + | & = => ,",
  clauses: "else do try finally return throw var let const",
  conditions: "if while for switch catch with",
  heritage: "extends",
  operators: "in of instanceof",
  elements: true,
  literalBraces: true,
  keywords: `break case continue default delete typeof void new this super true false null async
    await yield export extends static from`,
  definers: { function: "function", type: "class", variable: "var let const", import: "import" },
  hasFileScope: true,
  words: {
    exporters: "export default",
    indexFiles: "index",
    constructors: "constructor",
    lambdaArrows: "=>",
    hoisters: "var",
    prefixes: "new delete typeof void await async yield",
    postfixes: "++ -- !",
  },
  values: ["0", "a", '""', "[]", "{}"],
  rewrites: [
    [/\bconst\b/g, "let"],
    [/\bfunction\s*\w*\s*(\([^()]*\))\s*\{/g, "$1=>{"],
    [/\bfunction\s+(\w+)\s*(\([^()]*\))\s*\{/g, "$1=$2=>{"],
    [/\bfor\s*\([^();]*\)/g, "while(0)"],
  ],
  runtime: javascriptRuntime,
};

export const typescript: Profile = {
  ...javascript,
  name: "typescript",
  extensions: "ts mts cts tsx",
  angles: true,
  annotation: "@",
  heritage: "extends implements",
  operators: `${javascript.operators} as satisfies`,
  keywords: `${javascript.keywords} declare abstract implements readonly private public protected
    keyof infer`,
  types: "any unknown never string number boolean object undefined",
  definers: {
    ...javascript.definers,
    type: "class interface type",
    enum: "enum",
    namespace: "namespace",
  },
  minimalTypes: ["any", "0"],
  ofType: "([] as any as $type)",
};
