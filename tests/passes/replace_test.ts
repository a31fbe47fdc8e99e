import { assertEquals } from "@std/assert";
import { deleteRuns } from "../../src/passes/delete/runs.ts";
import { stubs } from "../../src/passes/replace/bodies.ts";
import { copiedValues } from "../../src/passes/replace/copies.ts";
import { grafts } from "../../src/passes/replace/grafts.ts";
import { knownValues } from "../../src/passes/replace/known_values.ts";
import { leastTypes } from "../../src/passes/replace/types.ts";
import { leastValues, otherValues } from "../../src/passes/replace/values.ts";
import { reduceText, solid } from "../reducing.ts";
import { only, steps } from "./examples.ts";

steps(stubs, [
  ["a.c", "void f() { a(); } void g() { b(); }", "void f() {} void g() {}"],
  ["a.mbt", "fn f() -> Int {\n  g(1) + g(2) + 3\n}", "fn f() -> Int { panic() }"],
  [
    "a.cc",
    "constexpr int f() { return g(1); } auto h() { return 1; } void k() { a(); }",
    "constexpr int f(); auto h() { return 1; } void k() {}",
  ],
  ["a.py", "def f():\n  a()\n  b()\n", "def f(): 0"],
  ["a.mbt", "fn f() -> Int {\n  bug()\n  g(1) + g(2) + 3\n}", "fn f() -> Int { bug() panic() }"],
  [
    "a.mbt",
    "fn f() {\n  match x {\n    B => bug()\n    Another(y) => other(y)\n  }\n}",
    "fn f() { match x { B => bug() _ => panic() } }",
  ],
]);

Deno.test("in a program that runs, the stub of a function still returns", () => {
  const text = "long f() { return g(1) + g(2); } void h() { f(); }";
  const stubbed = "long f() { return 0; } void h() {}";
  const run = reduceText("a.c", text, (other) => other === stubbed, only([stubs], { unrun: [0] }));
  assertEquals(run.text, stubbed);
});

steps(leastValues, [
  ["a.c", "int a = f(b + c);", "int a = f(0);"],
  ["a.py", 'f(r"""""")', 'f("")'],
  [
    "a.mbt",
    "fn f() -> Int? { let first; second_one }",
    "fn f() -> Int? { None }",
  ],
  ["a.rs", "fn f() -> Result<(), E> { write(1, 2) }", "fn f() -> Result<(), E> { Ok(()) }"],
  ["a.cc", "A<(T::v && ...)> a;", "A<0> a;"],
  ["a.cc", "void f() { S s(g(b)); }", "void f() { S s(0); }"],
  ["a.rs", "fn f() { g(make(1, 2, 3)); }", "fn f() { g(todo!()); }"],
  ["a.mbt", "fn f() { match a { A(1) => b } }", "fn f() { match a { _ => b } }"],
  ["a.rs", "fn f() -> &str { todo!() }", 'fn f() -> &str { "" }'],
  ["a.smt2", "(assert (or (f a) b))", "(assert true)"],
]);

steps(leastTypes, [
  ["a.c", "const struct S *p;", "int p;"],
  ["a.cc", "using T = pair<A, B>;", "using T = int;"],
  ["a.c", "long f() { g(); return 0; }", "void f() { g(); }"],
  ["a.rs", "fn f() -> S { S(1) }", "fn f() {}"],
  ["a.go", "func f() *T { return g() }", "func f() int { return 0 }"],
  ["a.rs", "fn f() -> u8 { g(); 0 }", "fn f() -> () { g(); }"],
  ["a.rs", "fn f() -> fmt::Result { bug() }", "fn f() -> () { _=bug(); }"],
  ["a.smt2", "(declare-const a (Array Int Real))", "(declare-const a Int)"],
  ["a.dtd", "<!ELEMENT a (b, c*)>", "<!ELEMENT a ANY>"],
  ["a.mbt", "fn f(a : Map[String, Bool]) {}", "fn f(a : Int) {}"],
]);

steps(knownValues, [
  ["a.js", "f(24 * (61 - 1) - 1)", "f(1439)"],
  ["a.py", "f(100 < 200 + 1)", "f(True)"],
  ["a.js", "f([a, b][1])", "f(b)"],
  ["a.js", "f(({x: a, y: b}).y)", "f(b)"],
]);

steps(otherValues, [
  ["a.c", "int a; void f() { g(b[0].c); }", "int a; void f() { g(a); }"],
  ["a.py", "def f(long):\n  0\n", "long = 0"],
  ["a.c", "void f(struct S *p) {}", "struct S *p;"],
  ["a.rs", "const A: u64 = 18446744073709551615;", "const A: u64 = !0;"],
  ["a.mbt", "struct S {}", "enum S {}"],
  ["a.mbt", "suberror S { A }", "enum S { A }"],
  ["a.go", "type s struct { b unsafe.Pointer }", "type s struct { b string }"],
  ["a.js", "let i = 0; f((0).length)", "let i = 0; f(i.length)"],
  ["a.mk", "$($(1)_A): $(B)", "a: $(B)"],
  ["a.tcl", "string repeat a [expr 1 - 2]", "string repeat a -1"],
]);

steps(grafts, [
  ["a.py", "f = []\nf.add(T())\nf[10] in s", "f = []\nf.add(T())\nT() in s"],
  ["a.rb", "def f(box)\n  '' * box.size\nend", "def f(box)\n  '' * (-1)\nend"],
  [
    "a.mk",
    "define m\n$(1): 0\nendef\n$(call m,b)\n0: b\n",
    "define m\nb: 0\nendef\n$(call m,b)\n0: b\n",
  ],
]);

steps(copiedValues, [
  [
    "a.pl",
    "fare(x).\nmain :-\n  fare(Price),\n  Sum is Price.",
    "fare(x). main :- fare(Price), Sum is x.",
  ],
  [
    "a.php",
    "function f($c) { $c->spend(); }\nclass B { function __construct($coin) {} }\nnew B(mint());\n$box->coin->spend();",
    "function f($c) { $c->spend(); }\nclass B { function __construct($coin) {} }\nnew B(mint());\nmint()->spend();",
  ],
  ["a.mk", "boot_EXTRA := t\nall: $($(1)_EXTRA)\n", "boot_EXTRA := t\nall: t\n"],
  [
    "a.php",
    "class M { function __construct($a) {} }\nclass L { function __construct($b) {} }\nnew L(mint());\n$first->b->c();",
    "class M { function __construct($a) {} }\nclass L { function __construct($b) {} }\nnew L(mint());\nmint()->c();",
  ],
  ["a.f90", "call f(size = 4, width = size)", "call f(size = 4, width = 4)"],
]);

Deno.test("a copied value is assigned to a name that the loop around the use does not bind", () => {
  const grafted = "$box0 = mint();\nforeach ($all as $box) $box0->spend();";
  const { text } = reduceText(
    "a.php",
    "$coin = mint();\nforeach ($all as $box) $box->coin->spend();",
    (text) => solid(text).endsWith(solid(grafted)),
    only([copiedValues, deleteRuns]),
  );
  assertEquals(solid(text), solid(grafted));
});

Deno.test("a value that the failure quotes goes where it fails, with no definition known", () => {
  const text = "define(`f', `eval($1)')\ndefine(`g', `dnl\n  f(`$1')')\ndefine(`h', 0)\ng(7)\n";
  const grafted = text.replace("$1", "7");
  const hints = { positions: [{ path: "a.m4", line: 1 }], values: ["7"] };
  const run = reduceText("a.m4", text, (other) => other === grafted, only([grafts], hints));
  assertEquals(run.text, grafted);
});
