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

const BITS = "(_ BitVec N)";

export const smtlib: Profile = {
  ...lisp,
  name: "smt-lib",
  extensions: "smt2 smt sy",
  blockComment: undefined,
  quotes: [{ open: '"', multiline: true, raw: true, doubled: true }],
  literals: [{ starts: "|", pattern: /\|[^|]*\|/y, kind: "word" }],
  wordCharacters: `${lisp.wordCharacters}@|`,
  keywords:
    `assert check-sat set-logic set-option set-info push pop let forall exists ite and or not
    distinct true false _ => + - * / = < > <= >=`,
  types: "Int Real Bool String Array BitVec",
  definers: {
    function: "define-fun declare-fun define-fun-rec",
    variable: "declare-const define-const",
    type: "declare-sort define-sort declare-datatype",
  },
  words: { ...lisp.words, nameMarks: "" },
  values: ["0", "true", "#b0", "#x0"],
  typedValues: { "0": "Int Real", "true": "Bool", '""': "String" },
  sorts: {
    forms: {
      "declare-fun": "$name $sorts $sort",
      "declare-const": "$name $sort",
      "define-fun": "$name $parameters $sort $body",
      "define-const": "$name $sort $body",
      "assert": "Bool",
      "exit get-model": "",
      "let": "$bindings A -> A",
      "forall exists": "$parameters Bool -> Bool",
      "not": "Bool -> Bool",
      "and or": "Bool... -> Bool",
      "=> xor": "Bool Bool... -> Bool",
      "= distinct": "A A... -> Bool",
      "ite": "Bool A A -> A",
      "+ - *": "Int... -> Int",
      "/ div mod": "Int Int... -> Int",
      "< > <= >=": "Int Int... -> Bool",
      "select": "(Array A B) A -> B",
      "store": "(Array A B) A B -> (Array A B)",
      "const": "B -> (Array A B)",
      "bvnot bvneg rotate_left rotate_right": `${BITS} -> ${BITS}`,
      "bvadd bvsub bvmul bvand bvor bvxor bvudiv bvurem bvsdiv bvsrem bvsmod bvshl bvlshr bvashr":
        `${BITS} ${BITS}... -> ${BITS}`,
      "bvult bvule bvugt bvuge bvslt bvsle bvsgt bvsge": `${BITS} ${BITS} -> Bool`,
      "extract zero_extend sign_extend repeat": `${BITS} -> (_ BitVec M)`,
      "str.++": "String String... -> String",
      "str.len": "String -> Int",
      "re.++ re.union re.inter": "A A... -> A",
      "fp.abs fp.neg": "A -> A",
      "fp.min fp.max fp.rem": "A A -> A",
      "fp.add fp.sub fp.mul fp.div": "R A A -> A",
      "fp.eq fp.lt fp.leq fp.gt fp.geq": "A A... -> Bool",
    },
    literals: [
      [/^-?\d[\d.]*$/, "Int"],
      [/^(?:true|false)$/, "Bool"],
      [/^"/, "String"],
      [/^#b([01]+)$/, "(_ BitVec $1)", 1],
      [/^#x(\w+)$/, "(_ BitVec $1)", 4],
      [/^\( _ bv\d+ (\d+) \)$/, "(_ BitVec $1)"],
    ],
    indexer: "_",
    ascriber: "as",
  },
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
