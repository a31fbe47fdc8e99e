import type { Flow } from "../../syntax/flow/flow.ts";
import type { Literal, Profile, Quote } from "../../syntax/profile.ts";
import type { Recorder, Runtime } from "../../syntax/runtime.ts";
import type { SortRules } from "../../syntax/sorts/rules.ts";
import { STYLES } from "../../syntax/style.ts";
import type { Macros, Typing } from "../../syntax/typing/rules.ts";
import { USUAL_WORDS, type Words } from "../../syntax/words.ts";
import {
  count,
  fields,
  flag,
  type Form,
  type Forms,
  listOf,
  mark,
  oneOf,
  regex,
  tableOf,
  text,
  textLike,
  tuple,
  words,
} from "./forms.ts";

// A field that is added to one of these types needs its line here, or this does not type-check.

const quote = fields<Quote>({
  open: mark,
  close: mark,
  multiline: flag,
  raw: flag,
  doubled: flag,
  interpolation: mark,
  isTemplate: flag,
  onlyWithPrefix: mark,
}, { open: true });

const literal = fields<Literal>({
  starts: mark,
  pattern: regex("y"),
  kind: oneOf<Literal["kind"]>({
    string: 0,
    comment: 0,
    word: 0,
    number: 0,
    line: 0,
    attribute: 0,
    open: 0,
    close: 0,
  }),
  name: text,
}, { starts: true, pattern: true, kind: true });

const replacements = (flags: string) =>
  listOf(tuple<readonly [RegExp, string]>("[regex, replacement]", [regex(flags), text]));

/** Users write `.C` and `*.c` for what the profiles call `c`. */
const extensions: Form<string> = (value, path) =>
  words(value, path).replace(/(?<!\S)\*?\./g, "").replace(/[A-Z]/g, (one) => one.toLowerCase());

const recorder = fields<Recorder>({
  head: text,
  opening: regex(),
  tail: text,
  plainTail: text,
  namespaceTail: text,
  wrap: text,
  peek: text,
  visit: text,
  constants: regex(),
  wrapsBefore: words,
  bracesBodies: flag,
  avoids: regex(""),
}, { peek: true });

const runtime = fields<Runtime>({
  entry: text,
  bind: text,
  conceal: text,
  evaluate: text,
  show: text,
  showInt: text,
  showReal: text,
  tell: text,
  zero: text,
  record: text,
  open: text,
  share: text,
  traitObjects: words,

  placeTakers: words,
  invalidators: words,
  suffixes: words,
  hasBareCalls: flag,
  hasSigils: flag,
  recorder,
  literals: replacements(""),
  noise: regex("g"),
}, { bind: true, evaluate: true, show: true, recorder: true });

const flowForms: Forms<Flow> = {
  terminators: words,
  phi: mark,
  leaders: words,
  valueless: words,
  effects: words,
  typeWord: regex(""),
  typeSuffixes: words,
  noType: mark,
  undefinedValue: mark,
  jump: text,
  leave: text,
  incoming: text,
  store: text,
  pointer: text,
  anyPointer: text,
};
const allRequired = Object.fromEntries(Object.keys(flowForms).map((field) => [field, true]));
const flow = fields<Flow>(flowForms, allRequired as Record<keyof Flow, true>);

const sorts = fields<SortRules>({
  forms: tableOf(text),
  literals: listOf(
    tuple<SortRules["literals"][number]>("[regex, sort] or [regex, sort, bits]", [
      regex(""),
      text,
      count,
    ]),
  ),
  indexer: mark,
  ascriber: mark,
}, { forms: true, literals: true, indexer: true, ascriber: true });

const typing = fields<Typing>({
  prelude: text,
  numbers: words,
  truth: mark,
  option: mark,
  lenient: words,
  usesParameters: words,
  isExplicit: flag,
  freeMethod: mark,
  macros: fields<Macros>(
    { mark, atoms: words, name: mark, expression: mark, formatters: words },
    { mark: true, atoms: true, name: true, expression: true, formatters: true },
  ),
}, {
  prelude: true,
  numbers: true,
  truth: true,
  option: true,
  lenient: true,
  usesParameters: true,
});

const definers = fields<NonNullable<Profile["definers"]>>({
  function: words,
  type: words,
  enum: words,
  extension: words,
  variable: words,
  macro: words,
  import: words,
  namespace: words,
  member: words,
  parameter: words,
  binding: words,
  "type-parameter": words,
}, {});

const wordLists = Object.fromEntries(Object.keys(USUAL_WORDS).map((list) => [list, words]));

export const profileForm = fields<Profile>({
  name: mark,
  extensions,
  fileNames: words,
  lookalikes: tableOf(regex()),
  isApproximate: flag,

  lineComments: words,
  docComment: mark,
  blockComment: tuple<NonNullable<Profile["blockComment"]>>(
    "[open, close] or [open, close, nests]",
    [mark, mark, flag],
  ),
  quotes: listOf(quote),
  stringPrefixes: words,
  literals: listOf(literal),
  wordCharacters: text,
  ignoresCase: flag,

  statements: oneOf(STYLES),
  terminators: words,
  blocks: listOf(textLike(/\S.*\.\.\./s, `a template such as "if _ then ... end"`)),
  arms: words,
  arrows: words,
  continuations: words,
  clauses: words,
  conditions: words,
  heritage: words,
  operators: words,
  precedence: listOf(words),
  lambdaMarks: tuple<NonNullable<Profile["lambdaMarks"]>>("[open, close]", [mark, mark]),
  bodyMark: mark,
  literalBraces: flag,
  elements: flag,
  spacedLists: flag,
  links: words,
  angles: flag,
  directive: mark,
  annotation: mark,
  hardCut: mark,
  flow,
  keepsSpaces: flag,

  keywords: words,
  types: words,
  definers,
  declarators: flag,
  typesFollow: flag,
  assigners: words,
  declares: text,
  resultsFirst: flag,
  leadingNames: flag,
  sharesNames: flag,
  binder: text,
  unusedIsError: flag,
  hasFileScope: flag,
  mutable: text,
  labelSigil: text,
  packageSigil: text,
  aliases: fields<NonNullable<Profile["aliases"]>>(
    { anchor: mark, use: mark, merge: mark },
    { anchor: true, use: true, merge: true },
  ),
  words: fields<Partial<Words>>(wordLists as Forms<Words>, {}),

  values: listOf(text),
  allOnes: text,
  typedValues: tableOf(words),
  sorts,
  typing,
  minimalTypes: listOf(text),
  anyValue: text,
  ofType: text,
  wildcard: text,
  emptyBlock: text,
  leastStatement: text,
  discard: text,
  print: text,
  runtime,
  rewrites: replacements("g"),
}, { name: true, extensions: true, statements: true });
