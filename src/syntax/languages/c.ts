import type { Profile } from "../profile.ts";
import { cppRuntime, cRuntime } from "../runtimes/c.ts";
import { DOUBLE, SINGLE } from "./quotes.ts";

export const c: Profile = {
  name: "c",
  extensions: "c i m cl",
  // MATLAB and Mercury.
  lookalikes: { m: /^[ \t]*(?:%|end(?:if|for|function)?;?\s*$|function\b|disp\(|:- )/m },
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE, SINGLE],
  stringPrefixes: "L u U u8",
  literals: [
    { starts: "0123456789", pattern: /\w{1,40}(?:'\w+)+/y, kind: "number" },
    // The preprocessor's line markers go with the comments, all at once.
    { starts: "#", pattern: /(?<![^\n])#(?:line)? \d+[^\r\n]*/y, kind: "comment" },
    { starts: "<", pattern: /(?<=#[ \t]{0,8}include[ \t]{0,8})<[^>\n]*>/y, kind: "string" },
  ],
  wordCharacters: "$",
  statements: "semicolon",
  directive: "#",
  continuations: "else",
  clauses: "else do return goto",
  conditions: "if while for switch",
  keywords: `break case continue default sizeof static extern inline register restrict auto asm
    include ifdef ifndef endif elif undef pragma defined __attribute__ __extension__ __asm__
    __inline __restrict __typeof__ typeof _Alignas _Static_assert _Noreturn`,
  types: "void char short int long float double signed unsigned const volatile _Bool __int128",
  definers: { type: "struct union typedef", enum: "enum", macro: "define" },
  declarators: true,
  literalBraces: true,
  words: {
    aliasers: "typedef",
    typeQualifiers: "const volatile",
    pasteMarks: "##",
    quoteMarks: "#",
  },
  values: ["0"],
  minimalTypes: ["int", "void"],
  ofType: "($type){0}",
  rewrites: [[/\)\s*\{\s*\}/g, ");"], [/\(&([\w.]+)\)->/g, "$1."], [
    /\b__builtin_(?=printf\b)/g,
    "",
  ]],
  runtime: cRuntime,
};

export const cpp: Profile = {
  ...c,
  name: "c++",
  extensions: "cc cpp cxx c++ ii h hh hpp hxx inc tcc cu mm",
  literals: [
    ...c.literals!,
    {
      starts: "RuUL",
      pattern: /(?:u8|[uUL])?R"([^ ()\n]{0,16})\([^]{0,50000}?\)\1"/y,
      kind: "string",
    },
  ],
  angles: true,
  heritage: ":",
  continuations: "else catch",
  clauses: `${c.clauses} try throw co_return`,
  conditions: `${c.conditions} catch`,
  keywords: `${c.keywords} template typename public private protected virtual friend explicit
    constexpr consteval constinit noexcept decltype operator new delete this true false nullptr
    static_assert static_cast const_cast reinterpret_cast dynamic_cast alignas alignof mutable
    override final requires thread_local __decltype`,
  types: `${c.types} bool wchar_t char8_t char16_t char32_t`,
  definers: {
    ...c.definers,
    type: "struct union typedef class using concept",
    namespace: "namespace",
  },
  words: {
    ...c.words,
    overloaders: "operator",
    friends: "friend",
    constantModifiers: "constexpr consteval",
    inferredTypes: "auto decltype",
    generics: "template",
    typePrefixes: "typename class",
  },
  rewrites: [
    ...c.rewrites!,
    [/\btypename\b/g, "class"],
    [/\bclass(\s+\w+[^;{}()<>]*\{)\s*public\s*:/g, "struct$1"],
    [/\bstruct\b/g, "class"],
    // A method of a class from a header becomes a function.
    [/^[^\n;{}()#]{0,80}\w::~?\w+(\([^(){};]*\))[^{};]{0,200}\{/gm, "int f$1{"],
  ],
  runtime: cppRuntime,
};
