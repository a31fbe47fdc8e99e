import { assertEquals } from "@std/assert";
import { hoistBoundParts, leaveHeavyLoops } from "../../src/passes/hoist/bound_parts.ts";
import { conditionals } from "../../src/passes/hoist/conditionals.ts";
import { declareAtTop } from "../../src/passes/hoist/declare.ts";
import { hoistDescendants } from "../../src/passes/hoist/descendants.ts";
import { hoistDistantParts } from "../../src/passes/hoist/distant_parts.ts";
import { hoistLayers } from "../../src/passes/hoist/layers.ts";
import { loneVariables } from "../../src/passes/hoist/lone_variables.ts";
import { mergeBlocks } from "../../src/passes/hoist/merge_blocks.ts";
import { openScopes } from "../../src/passes/hoist/scopes.ts";
import { hoistToTop } from "../../src/passes/hoist/to_the_top.ts";
import { reduceText, solid } from "../reducing.ts";
import { only, searches, steps } from "./examples.ts";

steps(conditionals, [
  ["a.c", "#if A\na;\n#else\nb;\n#endif\n", "b;"],
  ["a.c", "int t[] = { 1,\n#ifdef A\n9 };\n#else\n8 };\n#endif\n", "int t[] = { 1, 8 };"],
]);

Deno.test("a branch of a conditional is hoisted in a learnt language too", () => {
  const code = "int a;\nint f() {\n  a = 1;\n}\n";
  const text = `#include "a"\n#if A\nint b;\n#else\n${code}#endif\n`;
  const run = reduceText("a.unknown", text, (text) => text.includes(code), only([conditionals]));
  assertEquals(solid(run.text), solid(`#include "a"${code}`));
});

steps(hoistLayers, [
  ["a.js", "x = f(g(h(i(j(k(bug))))))", "x = f(g(h(bug)))"],
]);

searches(hoistLayers, [
  ["a.js", `x = ${"f(".repeat(200)}bug${")".repeat(200)}`, "bug", "bug", 6],
]);

steps(hoistDescendants, [
  ["a.c", "void f() { if (a) { b(); c(); } }", "void f() { b(); c(); }"],
  ["a.mbt", "test { let _ = bug() }", "test { bug() }"],
  ["a.c", "void f() { for (long i = 0; i; i++) g(i); }", "void f() { long i = 0; g(i); }"],
  ["a.c", "{ bug(2) }", "bug(2)"],
  ["a.rs", "fn f() { if a { b(); c() } d() }", "fn f() { b(); c(); d() }"],
  ["a.py", "def f():\n  a = b\n  return g(a)\n", "a = b g(a)"],
  ["a.rs", "impl T for Long { fn f() -> Self { g() } }", "fn f() -> Long { g() }"],
  ["a.rs", "fn f() -> T { match 0 { _ => g(a) } }", "fn f() -> T { g(a) }"],
  ["a.js", "x = () => { return bug }", "x = () => bug"],
  ["a.ts", "type A<T> = T extends B ? C<T> : D", "type A<T> = C<T>"],
  ["a.js", "if (a) {} else { bug(); }", "if (a) {} else bug();"],
  ["a.js", "x = f(a, bug)", "x = bug"],
  ["a.js", "a.b().bug()", "a.bug()"],
  ["a.js", "a.b()[0].c.bug", "a.bug"],
  ["a.xml", "<p><b/></p>", "<b/>"],
  ["a.smt2", "(assert (and p (not q)))", "(assert (not q))"],
  ["a.rs", "fn f() { match a { B => { bug(); } } }", "fn f() { bug(); }"],
  ["a.py", "x = [f(a) for a in b if c]", "x = f(a)"],
  ["a.js", "g(`${a} and ${f(b, `c`)}!`)", "g(f(b, `c`))"],
  ["a.py", 'g(f"{a / b} left")', "g(a / b)"],
  ["a.mbt", 'fn main { g("at \\{a[1]}") }', "fn main { g(a[1]) }"],
  ["a.jsx", "x = <a b></a>", "x = <a b/>"],
  ["a.js", "class C { p() { bug() } }", "bug()"],
  ["a.py", "g(f(a) for a in b)", "g(f(a))"],
  ["a.sh", 'echo "$a"', "echo $a"],
  ["a.mbt", "let a = ([] : Array[Int])[1]", "let a = [][1]"],
  ["a.php", "foreach ($a as $b) bug();\nc();", "bug(); c();"],
  ["a.js", "x = a ? bug : c", "x = bug"],
  ["a.rs", "fn f(a: Vec<Bug>) {}", "fn f(a: Bug) {}"],
  ["a.c", "void f() { if (bug(a)) { b; } }", "void f() { bug(a); }"],
  ["a.jsx", "x = <a><b c /></a>", "x = <b c />"],
]);

Deno.test("a query in parentheses takes the place of the one around it", () => {
  const inner = "SELECT a FROM t WHERE b";
  const isWanted = (text) => solid(text).replace(";", "") === solid(inner);
  const run = reduceText("a.sql", `SELECT * FROM (${inner});`, isWanted, only([hoistDescendants]));
  assertEquals(isWanted(run.text), true);
});

steps(hoistDistantParts, [
  ["a.go", "var b = []T{{0, bug}}", "var b = bug"],
  ["a.js", "module.exports = { f() { b } }", "function f() { b }"],
  ["a.py", "def f():\n  # bug\n  0\n", "# bug"],
]);

steps(hoistToTop, [
  ["a.cc", "struct B {}; class A { A() {} B b; };", "struct B {}; B b;"],
  ["a.js", "a = 1\nfunction f() { let b; bug(b) }\nf()", "let b; bug(b)"],
  ["a.js", "a = 1\nfunction f() { g(bug(a)) }\nf()", "a = 1\nbug(a)"],
  ["a.js", "a = 1\nfunction f() { g(bug(2)) }\nf()", "bug(2)"],
  ["a.go", "func f() {\n  var v T\n  v.Load()\n}", "var v T"],
  ["a.cc", "namespace n { class A { A() {} B b; }; }", "namespace n { B b; }"],
]);

steps(declareAtTop, [
  ["a.go", "func f() { g(a.B, 1) }", "var a = a.B"],
  ["a.c", "int f(word w) { w & ~0; }", "word a = ~0;"],
  ["a.mbt", "enum A { M(Int) }\ntest { let _ = M(0) }", "enum A { M(Int) } type B = A"],
  ["a.mbt", "enum W {}\nimpl Eq for W with equal(a, b) { true }", "enum W {} type A = W"],
  ["a.go", "func f() Package { panic(0) }", "type A = Package"],
  ["a.ts", "interface Props { handle: Ref }", "type A = Ref"],
]);

steps(loneVariables, [
  ["a.cc", "TEST(Suite, Name) {}", "int a = 0;"],
  ["a.c", "void f(void) { copy(0, -1); }", "int a = -1;"],
]);

Deno.test("a lone variable takes a type that only the original has", () => {
  const text = "size_t unused(size_t n) { return n; }\nvoid f(void) { copy(from, to, -1); }\n";
  const converts = (text) =>
    /void \w+ ?\(.*\) ?\{\s*copy\(.*,.*, ?-1\);\s*\}|size_t \w+ ?= ?-1;/.test(text);
  assertEquals(solid(reduceText("a.c", text, converts).text), "size_ta=-1;");
});

steps(mergeBlocks, [
  ["a.c", "void f() { a; } void g() { b; }", "void f() { a; b; }"],
  ["a.css", "a b { c: 0 }\nb { d: 0 }", "a b, b { d: 0 }"],
  ["a.cc", "struct A { A(int); }; A::A(int b) : c(b) {}", "struct A { A(int b) : c(b) {} };"],
  [
    "a.f90",
    "module m\n  real :: a\ncontains\n  subroutine s\n  end\nend\nprogram p\n  use m\n  call s\nend",
    "program p\n  real :: a\n  call s\ncontains\n  subroutine s\n  end\nend",
  ],
  [
    "a.pas",
    "procedure p;\nvar\n  a: byte;\nbegin\n  a := 1\nend;\nbegin\n  p\nend.",
    "var a: byte; begin a := 1 end.",
  ],
]);

Deno.test("a loop whose header keeps much alive is left before the small edits", () => {
  const text = `fn all() -> Array[Int] { [${
    "1, ".repeat(40)
  }] }\nfn main {\n  for a in all() { bug(a) }\n}`;
  const run = reduceText("a.mbt", text, (other) => other.includes("bug("), only([leaveHeavyLoops]));
  assertEquals(solid(run.text).endsWith("fnmain{bug(0)}"), true);
});

steps(hoistBoundParts, [
  ["a.smt2", "(assert (let ((a 1) (b (f))) (< a b)))", "(assert (< 1 (f)))"],
  [
    "a.mbt",
    "fn f() { for i in [] { match g() {\n n if n > 0 => h(fn() { if n > 9 { bug() } })\n _ => continue\n} } }",
    "fn f() { h(fn() { if panic() { bug() } }) }",
  ],
  ["a.py", "for x in [a, b]:\n    f(x)\n    g(x)\n", "f(b)\ng(b)"],
  ["a.c", "void f() { for (int i = 3; i < n; i++) { g(i); } }", "void f() { g(3); }"],
  ["a.js", "for (const row of rows) { g(row.a); }", "g(rows[0].a);"],
  ["a.lua", "for i = 1, 5 do g(i) end", "g(1)"],
  ["a.rs", "fn f() { if let r = g(1) { h(r); } }", "fn f() { h(g(1)); }"],
  ["a.mbt", "fn f(a : A) { for x in g(a) { h(x) } }", "fn f(a : A) { h(a) }"],
  ["a.py", "x = [f(a) for a in b]", "x = f(b[0])"],
  ["a.py", "[0 for a in b if a in c]", "b[0] in c"],
]);

steps(openScopes, [
  [
    "a.cc",
    "class S { public: int a; int f() { return a; } }; int main() { S s; s.a = 1; s.f(); }",
    "int a; int f() { return a; } int main() { int s; a = 1; f(); }",
  ],
  ["a.cc", "namespace lib { class A : B { C c; }; }", "class A : lib::B { C c; };"],
  [
    "a.py",
    "class P:\n  def __init__(s, n):\n    s.l = n\n  def f(s):\n    return s.l\np = P(1)\np.f()\n",
    "def __init__(n): global l; l = n def f(): return l p = __init__(1) f()",
  ],
  [
    "a.rs",
    "struct S; impl S { fn a(&self, b: u8) { bug(b) } } fn main() { let s = S; s.a(1); }",
    "fn a(b: u8) { bug(b) } fn main() { let s = (); a(1); }",
  ],
  ["a.cc", "namespace n { int a; } int b = n::a;", "int a; int b = a;"],
  ["a.cc", "namespace n { int a; } using namespace n; int b = a;", "int a; int b = a;"],
  [
    "a.adb",
    "package L is\n  A : T;\nend L;\npackage body L is\n  B : T;\nend L;\nC : T := L.A;",
    "A : T; B : T; C : T := A;",
  ],
  ["a.ml", "module M = struct\n  let a = 1\nend\nlet b = M.a", "let a = 1\nlet b = a"],
]);
