import { deleteMentions, deleteUses } from "../../src/passes/eliminate/delete_uses.ts";
import { inlineCalls } from "../../src/passes/eliminate/inline_calls.ts";
import { inlineValues } from "../../src/passes/eliminate/inline_values.ts";
import { mergeBases } from "../../src/passes/eliminate/merge_bases.ts";
import { mergeNames } from "../../src/passes/eliminate/merge_names.ts";
import { standIns } from "../../src/passes/eliminate/stand_ins.ts";
import { keepReached } from "../../src/passes/eliminate/unreached.ts";
import { dropUnused } from "../../src/passes/eliminate/unused.ts";
import { numbered, steps } from "./examples.ts";

steps(dropUnused, [
  [
    "a.c",
    "int a; int k; int f() { return a; } int main() { g(k); }",
    "int k; int main() { g(k); }",
  ],
  ["a.c", "int a; int f() { return a; } int main() { bug(); }", "int main() { bug(); }"],
  ["a.cc", "namespace n { struct A {}; struct B : A {}; } int main() {}", "int main() {}"],
  [
    "a.cc",
    "int f(); struct A { friend int ::f(); }; int main() { A a; }",
    "struct A {}; int main() { A a; }",
  ],
  [
    "a.cc",
    'extern "C" { int f(); int g(); } struct A { union { int x; }; }; int main() { A().x = f(); }',
    'extern "C" { int f(); } struct A { union { int x; }; }; int main() { A().x = f(); }',
  ],
  [
    "a.rs",
    "mod m { pub struct A; impl A { pub const K: u8 = 1; pub fn f() {} } } use m::A; fn g() { A::f() } fn main() { A::K; }",
    "mod m { pub struct A; impl A { pub const K: u8 = 1; } } use m::A; fn main() { A::K; }",
  ],
  [
    "a.rs",
    "struct A; struct B; mod m { use crate::{B, A}; pub fn f(_: A) {} fn g(_: B) {} } fn main() { m::f(A) }",
    "struct A; mod m { use crate::{A}; pub fn f(_: A) {} } fn main() { m::f(A) }",
  ],
  [
    "a.rs",
    "mod a { pub fn f() {}\n/// Spare.\npub fn g() {} } mod b { use a::g; fn h() { let g = g(); } } fn main() { a::f() }",
    "mod a { pub fn f() {} } fn main() { a::f() }",
  ],
  [
    "a.mbt",
    "struct A {}\nfn f(a : A) -> Unit {}\nimpl Hash for A with hash(self) { 0 }\nfn main { g(1.hash()) }",
    "struct A {} impl Hash for A with hash(self) { 0 } fn main { g(1.hash()) }",
  ],
  [
    "a.mbt",
    "struct A {}\nfn same() -> Bool { true }\nimpl Eq for A with equal(a, b) { same() }\nfn main { f(A::{}) }",
    "struct A {} fn main { f(A::{}) }",
  ],
]);

const SPARE = numbered(60, (at) => `int spare${at};`);

steps(keepReached, [
  [
    "a.cc",
    `${SPARE} struct P {}; void f(P); void f(int); bool operator==(P, P); template<class> struct H { void g(); }; template<> struct H<P> {}; int main() { f(0); H<int> h; }`,
    "void f(int); template<class> struct H {}; int main() { f(0); H<int> h; }",
  ],
]);

steps(deleteUses, [
  ["a.c", "int a; void f() { a++; bug(); g(a); }", "void f() { bug(); }"],
  ["a.c", "void f() { int a; while (bug()) a++; }", "void f() { while (bug()) {} }"],
  ["a.go", "func f() {\n  a, b := bug()\n  c := a\n  g(b, c)\n}", "func f() { bug() }"],
]);

steps(standIns, [
  [
    "a.mbt",
    "struct P { x : Int; s : String }\nfn make(n : Int) -> P { compute(n) }\nfn main {\n  make(1)\n  g(make(2))\n}",
    'struct P { x : Int; s : String } fn main { g(P::{x: 0, s: ""}) }',
  ],
  [
    "a.py",
    "def rows(n):\n  return load(n)\nrows(1)\nfor r in rows(2):\n  if rows(3):\n    bug()\n",
    "for r in []: if 1: bug()",
  ],
  ["a.c", "int a; void f() { g(a, a); }", "void f() { g(0, 0); }"],
  ["a.c", "struct S { int a; }; struct S s = {1};", "int s = 0;"],
]);

steps(inlineValues, [
  ["a.lisp", "(let ((a 1) (b (f))) (g a b))", "(let ((b (f))) (g 1 b))"],
  ["a.smt2", "(declare-const a Int) (assert (= (f 1) a)) (assert (< a 0))", "(assert (< (f 1) 0))"],
  ["a.c", "typedef long T; T a;", "long a;"],
  ["a.mbt", 'const A = "b"\nfn main { f("a\\{A}c") }', 'fn main { f("abc") }'],
  ["a.c", "typedef long T[2][3]; T a;", "long a[2][3];"],
  [
    "a.cc",
    "template<class T, int N> struct A { typedef T t[N]; }; typename A<int, 2>::t a;",
    "template<class T, int N> struct A {}; int a[2];",
  ],
  [
    "a.rs",
    "struct P { p: u8 } fn f() { let p = g(); h(P { p }) }",
    "struct P { p: u8 } fn f() { h(P { p: g() }) }",
  ],
  ["a.rs", "use std::rc::Rc; fn f(a: Rc<u8>) {}", "fn f(a: std::rc::Rc<u8>) {}"],
  ["a.java", "import java.util.Set; class A { Set a; }", "class A { java.util.Set a; }"],
  ["a.c", "#define SIZE 4\nint a[SIZE];", "int a[4];"],
  ["a.mbt", 'fn f() {\n  let count = g()\n  "\\{count}"\n}', 'fn f() { "\\{g()}" }'],
  [
    "a.cc",
    "template<class T> struct A { typedef T* t; t m; }; struct B { typedef long t; }; typename A<int>::t a;",
    "template<class T> struct A { T* m; }; struct B { typedef long t; }; int* a;",
  ],
  ["a.cmake", 'set(A b c)\nf(${A} "${A}")', 'f(b c "b c")'],
  ["a.mk", "OUT := b\nall: $(OUT)", "all: b"],
  ["a.c", "void f() { int a; a = g(); h(a); }", "void f() { h(g()); }"],
]);

steps(inlineCalls, [
  ["a.scm", "(define (f a b) (g b a)) (h (f 1 (k)))", "(h (g (k) 1))"],
  ["a.smt2", "(define-fun f ((a Int)) Bool (< a a)) (assert (f 1))", "(assert (< 1 1))"],
  [
    "a.rs",
    "struct P { p: u8 } impl P { fn new(p: u8) -> Self { Self { p } } } fn f() { g(P::new(1)) }",
    "struct P { p: u8 } impl P {} fn f() { g(P { p: 1 }) }",
  ],
  [
    "a.rs",
    "macro_rules! m { (big $a:ident) => { m!($a + 9) }; ($a:expr) => { $a * 2 } } fn f() { g(m!(big x)) }",
    "fn f() { g((x + 9) * 2) }",
  ],
  [
    "a.rs",
    "macro_rules! all { ($($t:ty),*) => { $(impl A for $t {})* } } all!(u8, V<B, C>);",
    "impl A for u8 {} impl A for V<B, C> {}",
  ],
  [
    "a.mbt",
    "fn T::f(self : T, size : Int) -> T { A(size~, rest=B) }\nenum T { A(size~ : Int, rest~ : T); B }\nlet a = t.f(2)",
    "enum T { A(size~ : Int, rest~ : T); B }\nlet a = A(size=2, rest=B)",
  ],
  [
    "a.mbt",
    "fn first(n : Int) -> Int { for a = n, b = 0 { break b } }\nlet c = g(1, first(2))",
    "let c = g(1, (for a = 2, b = 0 { break b }))",
  ],
  ["a.c", "#define F(n) {#n, f_##n}\nT t = F(a);\n", 'T t = {"a", f_a};\n'],
  [
    "a.c",
    "int f(int a) { g(a); if (a) return 7; return a + 1; } int main() { h(f(2) * 3); }",
    "int main() { g(2); h((2 + 1) * 3); }",
  ],
  [
    "a.c",
    "int f(int a) { g(a); if (a) return 7; return a + 1; } int main() { h(f(2) * 3); }",
    "int main() { g(2); h(7 * 3); }",
  ],
  [
    "a.cc",
    "struct A { int s; void add(int q) { s += q; } }; int main() { A *a = new A; a->add(1); }",
    "struct A { int s; }; int main() { A *a = new A; a->s += 1; }",
  ],
  [
    "a.mbt",
    "fn T::f(self : T, n : Int) -> Int {\n  let t = n * n\n  self.x[t]\n}\nfn main {\n  h(o.f(g()))\n}",
    "fn main { let n = g() let t = n * n h(o.x[t]) }",
  ],
  [
    "a.cc",
    "void f(int* a) { g(*a++); } int main() { f(k); }",
    "int main() { auto a = k; g(*a++); }",
  ],
  ["a.js", "function f(x) { g(x) }\nf(1)", "g(1)"],
  ["a.js", "function f(x) { g(x * 2) }\nf(a + 1)", "g((a + 1) * 2)"],
  ["a.tcl", "proc f {a} {\n  puts $a\n}\nf 1", "puts 1"],
  [
    "a.mbt",
    'fn f(a : String) -> String { "<\\{a}>" }\nfn main {\n  g(f("b"))\n}',
    'fn main { let a="b" g("<\\{a}>") }',
  ],
]);

steps(mergeBases, [
  [
    "a.mbt",
    "trait R {\n  l(Self, String) -> Unit\n}\nimpl R for P with l(self, n) { bug(n) }\nfn f(r : &R) {}",
    "fn P::l(self : P, n : String) -> Unit { bug(n) } fn f(r : P) {}",
  ],
  [
    "a.rs",
    "trait R { fn l(&self); } impl R for P { fn l(&self) {} } fn f(r: &dyn R) {}",
    "impl P { fn l(&self) {} } fn f(r: &P) {}",
  ],
  [
    "A.java",
    "interface R { void l(); } class P implements R { void l() {} } class M { R r; }",
    "class P { void l() {} } class M { P r; }",
  ],
  [
    "a.cc",
    "struct B { int a; }; struct C : B { int b; }; B *p;",
    "struct C { int a; int b; }; C *p;",
  ],
  ["a.py", "class B:\n  def f(s): 0\nclass C(B):\n  x = 1\n", "class C(): def f(s): 0 x = 1"],
  [
    "a.cc",
    "template <class T> struct B : public A<T> { T m; }; struct C : private B<int> {};",
    "struct C : private A<int> { int m; };",
  ],
]);

steps(mergeNames, [
  ["a.c", "int a; int b; void f() { g(a, b); }", "int a; void f() { g(a, a); }"],
  [
    "a.sql",
    "CREATE TABLE \xc3\xa9(a); CREATE TABLE u(a); SELECT a FROM u;",
    "CREATE TABLE \xc3\xa9(a); SELECT a FROM \xc3\xa9;",
  ],
  ["a.mbt", "struct A {}\nstruct B {}\nfn f(self : B) {}", "struct A {} fn f(self : A) {}"],
]);

steps(deleteMentions, [
  [
    "a.ml",
    "type t = A | B\nlet f = function\n  | A -> 1\n  | B -> 2",
    "type t = A\nlet f = function | A -> 1",
  ],
]);

// A pattern that can read an escape in two ways would take 2^60 steps to give up on this value.
const ESCAPES = `'"${"\\t".repeat(60)}'`;
steps(inlineValues, [["a.py", `a = ${ESCAPES}\nf(a)`, `f(${ESCAPES})`]]);
