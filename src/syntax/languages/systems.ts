import type { Profile } from "../profile.ts";
import { goRuntime } from "../runtimes/go.ts";
import { rustRuntime } from "../runtimes/rust.ts";
import { CHARACTER, DOUBLE, SINGLE, TRIPLE } from "./quotes.ts";

export const rust: Profile = {
  name: "rust",
  extensions: "rs",
  lineComments: "//",
  docComment: "///",
  blockComment: ["/*", "*/", true],
  quotes: [{ open: '"', multiline: true, interpolation: "{" }],
  stringPrefixes: "b c",
  literals: [
    CHARACTER,
    { starts: "'", pattern: /'\w+/y, kind: "word" },
    { starts: "rbc", pattern: /[bc]?r(#*)"[^]{0,50000}?"\1/y, kind: "string" },
  ],
  statements: "semicolon",
  angles: true,
  continuations: "else",
  clauses: "if else match while for in loop let return break",
  heritage: "where",
  operators: "as .. ..=",
  precedence: [
    ".. ..=",
    "||",
    "&&",
    "== != < > <= >=",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "as",
  ],
  lambdaMarks: ["|", "|"],
  keywords:
    `pub crate super self Self mut ref move dyn where unsafe async await extern continue true
    false _ derive main 'static Some None Ok Err`,
  types: `u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64 bool char str String Vec Option Box`,
  definers: {
    function: "fn",
    type: "struct trait type union",
    enum: "enum",
    extension: "impl",
    variable: "let const static",
    macro: "macro_rules",
    import: "use",
    namespace: "mod",
  },
  words: {
    pathRoots: "crate self super",
    indexFiles: "mod",
    implementers: "for",
    constantModifiers: "const",
    postfixes: "?",
    conditionalStarts: "cfg",
    armArrows: "=>",
    constants: "true false self Self None",
  },
  values: ["0", "()", '""'],
  allOnes: "!0",
  minimalTypes: ["u8", "()"],
  typing: {
    prelude: `enum Option<T> { None, Some(T) }
      enum Result<T, E> { Ok(T), Err(E) }
      impl<T> Option<T> { fn unwrap(self: Option<T>) -> T {} }
      impl<T, E> Result<T, E> { fn unwrap(self: Result<T, E>) -> T {} }
      trait Iterator { type Item; fn next(&mut self) -> Option<Self::Item>; }
      trait DoubleEndedIterator { fn next_back(&mut self) -> Option<Self::Item>; }
      trait PartialEq { fn eq(&self, other: _) -> bool; }
      trait Display { fn fmt(&self, out: _) -> Result<(), _>; }
      trait Debug { fn fmt(&self, out: _) -> Result<(), _>; }`,
    numbers: "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char",
    truth: "bool",
    option: "Option",
    lenient: "Box Rc Arc Cow Ref RefMut Pin",
    usesParameters: "enum type",
    macros: {
      mark: "!",
      atoms: "tt lifetime block",
      name: "ident",
      expression: "expr",
      formatters: "print println eprint eprintln format format_args write writeln panic",
    },
  },
  anyValue: "todo!()",
  ofType: "{let a:$type=todo!();a}",
  wildcard: "_",
  print: "dbg!(_)",
  discard: "_=",
  rewrites: [
    [/\blet (?:mut )?\w+[^=;]*=/g, "_="],
    // A doc comment about the file needs no item after it.
    [/^[^]{0,400}?\/\/\/(.*)\n[^]*/g, "//!$1"],
    [/\b(\d[\d_]*?)_?[iu](?:8|16|32|64|128|size)\b/g, "$1"],
    [/\b\d{4,}(u\d+|usize)\b/g, "!0$1"],
    [/\b\d{7,}(i\d+|isize)\b/g, "$1::MAX"],
    [/-\d{6,}(i\d+|isize)\b/g, "$1::MIN"],
    [/(!0u|\bi(?=\w+::M))(?:16|32|64|128|size)\b/g, "$18"],
    [/::\{\s*([\w:]+)[\s,]*\}/g, "::$1"],
  ],
  runtime: rustRuntime,
};

export const go: Profile = {
  name: "go",
  extensions: "go",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE, SINGLE, { open: "`", multiline: true, raw: true }],
  statements: "newline",
  continuations: "else",
  clauses: "if else for range switch select return go defer var const",
  operators: "<- &^",
  precedence: ["<-", "||", "&&", "== != < > <= >=", "+ - | ^", "* / % << >> & &^"],
  keywords: `package struct interface map chan case default break continue goto fallthrough nil true
    false _ main panic make len append`,
  types: "int string bool byte rune error any float64 int64 uint",
  definers: { function: "func", type: "type", variable: "var const", import: "import" },
  typesFollow: true,
  literalBraces: true,
  assigners: ":=",
  ofType: "*new($type)",
  unusedIsError: true,
  values: ["0", '""', "nil"],
  minimalTypes: ["int"],
  anyValue: "panic(0)",
  print: "print(_)",
  discard: "_=",
  runtime: goRuntime,
};

export const swift: Profile = {
  name: "swift",
  extensions: "swift",
  lineComments: "//",
  blockComment: ["/*", "*/", true],
  quotes: [TRIPLE, { open: '"', interpolation: "\\(" }],
  literals: [{ starts: "#", pattern: /(#+)"[^]{0,50000}?"\1/y, kind: "string" }],
  statements: "newline",
  angles: true,
  annotation: "@",
  continuations: "else catch .",
  clauses: "if else guard while for in switch do catch return throw let var",
  heritage: ": where",
  operators: "as is ..<",
  keywords:
    `case default break continue init self Self static private public internal final override
    mutating throws try async await some any where inout nil true false _`,
  types: "Int String Bool Double Void Any",
  definers: {
    function: "func",
    type: "struct class protocol typealias actor associatedtype",
    enum: "enum",
    extension: "extension",
    variable: "let var",
  },
  words: { constructors: "init" },
  values: ["0", '""', "nil"],
  minimalTypes: ["Int", "()"],
  anyValue: "fatalError()",
  discard: "_=",
};

export const zig: Profile = {
  name: "zig",
  extensions: "zig zon",
  lineComments: "//",
  quotes: [DOUBLE, SINGLE],
  literals: [{ starts: "\\", pattern: /\\\\[^\r\n]*/y, kind: "line" }],
  wordCharacters: "@",
  statements: "semicolon",
  continuations: "else catch",
  clauses: "else return defer errdefer const var",
  conditions: "if while for switch",
  operators: "and or orelse catch ++",
  keywords: `pub export extern inline comptime struct enum union error test try break continue null
    undefined unreachable true false _ main`,
  types: "void bool type anytype u8 u32 u64 usize i32 i64",
  definers: { function: "fn", variable: "const var" },
  unusedIsError: true,
  values: ["0", "undefined"],
  minimalTypes: ["u8", "void"],
  anyValue: "unreachable",
  words: { armArrows: "=>" },
  wildcard: "else",
  discard: "_=",
};
