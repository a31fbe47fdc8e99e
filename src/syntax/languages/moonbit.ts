import type { Profile } from "../profile.ts";
import { moonbitRuntime } from "../runtimes/moonbit.ts";
import { CHARACTER } from "./quotes.ts";

export const moonbit: Profile = {
  name: "moonbit",
  extensions: "mbt mbti mbtx",
  fileNames: "moon.pkg moon.mod moon.work",
  lineComments: "//",
  blockComment: ["/*", "*/", true],
  quotes: [{ open: '"', interpolation: "\\{" }],
  stringPrefixes: "b re",
  literals: [
    CHARACTER,
    { starts: "#$", pattern: /[#$]\|[^\r\n]*/y, kind: "line" },
    { starts: "#", pattern: /#[a-z_][^\r\n]*/y, kind: "attribute" },
    { starts: "@", pattern: /@[\w/]+/y, kind: "word" },
    { starts: "gtc", pattern: /(?:guard|try|catch)!(?!=)|try\?/y, kind: "word" },
    { starts: "[", pattern: /\[\|/y, kind: "open" },
    { starts: "|", pattern: /\|\]/y, kind: "close" },
  ],
  statements: "newline",
  hardCut: "///|",
  continuations: ". .. |> | is else catch catch! noraise nobreak derive",
  clauses: `if else match lexmatch lexscan while for in loop guard guard! try try! try? catch catch!
    noraise nobreak let const return raise break continue defer errdefer`,
  operators: "is as ..< ..= >.. >=.. ..<= <+ <? <|",
  precedence: [
    "<+ <? <|",
    "|>",
    "||",
    "&&",
    "is as =~",
    "..< ..= ..<= >.. >=..",
    "|",
    "^",
    "&",
    "== != < > <= >=",
    "<< >>",
    "+ -",
    "* / %",
  ],
  keywords: `pub priv readonly mut async extern test with using declare extend nocancel init
    main self Self true false _ panic ignore println Some None Ok Err`,
  types: "Int Unit Bool String Char Double Float Byte Bytes UInt Int64 UInt64 Array Map Error",
  definers: {
    function: "fn",
    type: "struct type trait typealias",
    enum: "enum suberror extenum enumview",
    extension: "impl",
    variable: "let const letrec",
  },
  mutable: "mut",
  packageSigil: "@",
  words: {
    labelMarks: "~ ?",
    optionalMarks: "?",
    implementers: "for",
    tests: "test",
    typeEnders: "raise noraise",
    armArrows: "=>",
    lambdaArrows: "=>",
    typeOperators: "as",
    patternOperators: "is =~",
  },
  values: ["0", '""', "()", "[]", "true"],
  minimalTypes: ["Int", "Unit"],
  typing: {
    prelude: `enum Option[T] { None; Some(T) }
      enum Result[T, E] { Ok(T); Err(E) }
      trait Eq { equal(Self, Self) -> Bool }
      trait Compare { compare(Self, Self) -> Int }
      trait Default { default() -> Self }
      trait Show { output(Self, &Logger) -> Unit }
      fn[T] Option::unwrap(self : T?) -> T {}
      fn[T] Array::push(self : Array[T], item : T) -> Unit {}
      fn[T] Array::length(self : Array[T]) -> Int {}
      fn[T] Array::each(self : Array[T], visit : (T) -> Unit) -> Unit {}
      fn[T] ArrayView::each(self : ArrayView[T], visit : (T) -> Unit) -> Unit {}
      fn[T] println(value : T) -> Unit {}
      fn[T] ignore(value : T) -> Unit {}`,
    numbers: "Int UInt Int16 UInt16 Int64 UInt64 Byte Char Float Double",
    truth: "Bool",
    option: "Option",
    lenient: "Error Json",
    usesParameters: "function extension",
    isExplicit: true,
    freeMethod: "#as_free_fn",
  },
  anyValue: "panic()",
  ofType: "(panic():$type)",
  wildcard: "_",
  discard: "let _=",
  print: "println(_)",
  rewrites: [
    [/\bpanic\(\)(?=[ \r\n]*\}|\r?\n)/g, "..."],
    [/^(?:pub )?(?:async )?fn\b[^{}=\n]+\{/gm, "test{"],
    [/^(?:pub )?(?:async )?fn\b[^{}=\n]+\{/gm, "fn init{"],
    [/^(?:pub )?impl\b[^{}=\n]+ with (\w+)\(/gm, "fn $1("],
    [/\bfn (\w+)::(\w+)\(/g, "fn $2("],
    [/\blet (?:mut )?\w+(?: *:[^=\n]+)? *=/g, "let _="],
    [/\bignore\(([^()\n]*)\)/g, "let _=$1"],
    [/[#$]\|([^\r\n"\\]*)/g, '"$1"'],
    [/\(self *: *\w+/g, "(self"],
  ],
  runtime: moonbitRuntime,
};
