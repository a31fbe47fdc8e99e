import type { Profile } from "../profile.ts";

export const lisp: Profile = {
  name: "lisp",
  extensions: "lisp lsp el scm ss rkt clj cljs edn sexp",
  lineComments: ";",
  blockComment: ["#|", "|#", true],
  quotes: [{ open: '"', multiline: true }],
  literals: [{ starts: "#", pattern: /#\\[!-~]\w*/y, kind: "string" }],
  wordCharacters: "!$%&*+-./:<=>?^~#",
  statements: "forms",
  keywords: "lambda let let* if cond begin progn quote and or not + - * / = < > <= >=",
  definers: { function: "define defun defn defmacro", variable: "def defvar defparameter" },
  words: { localBinders: "let let* letrec" },
  values: ["0", "()"],
};

export const smtlib: Profile = {
  ...lisp,
  name: "smt-lib",
  extensions: "smt2 smt sy",
  blockComment: undefined,
  quotes: [
    { open: '"', multiline: true, raw: true, doubled: true },
    { open: "|", multiline: true, raw: true },
  ],
  keywords:
    `assert check-sat set-logic set-option set-info push pop let forall exists ite and or not
    distinct true false _ => + - * / = < > <= >=`,
  types: "Int Real Bool String Array BitVec",
  definers: {
    function: "define-fun declare-fun define-fun-rec",
    variable: "declare-const define-const",
    type: "declare-sort define-sort declare-datatype",
  },
  values: ["0", "true", "#b0", "#x0"],
  minimalTypes: ["Int"],
  rewrites: [[/\(declare-fun (\S+) \(\)/g, "(declare-const $1"]],
};

export const wat: Profile = {
  ...lisp,
  name: "wat",
  extensions: "wat wast",
  lineComments: ";;",
  blockComment: ["(;", ";)", true],
  keywords: "module param result export import block loop if then else end call drop mut",
  types: "i32 i64 f32 f64",
  definers: { function: "func", variable: "global local memory table", type: "type" },
  values: ["0", "(unreachable)"],
};
