import { steps } from "./examples.ts";

steps("unbind", [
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
]);

steps("inline-body", [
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
]);

steps("unwrap-class", [
  [
    "a.cc",
    "class S { public: int a; int f() { return a; } }; int main() { S s; s.a = 1; s.f(); }",
    "int a; int f() { return a; } int main() { int s; a = 1; f(); }",
  ],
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
]);

steps("merge-trait", [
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
]);

steps("unwrap-value", [
  ["a.js", "function f(x) { bug(x.size) }\nf({size: 1})", "function f(x) { bug(x) } f(1)"],
  ["a.js", "let o = {a: 1, b: g()}\nh(o.a, o.b)", "let a = 1; let b = g(); h(a, b)"],
  ["a.py", "l = [v]\nk(l[i])", "l = v k(l)"],
  ["a.lua", "f({size = 1})\ng(x.size)", "f(1) g(x)"],
  ["a.c", "struct { long f; } s; int g() { return s.f; }", "long s; int g() { return s; }"],
]);

steps("instantiate", [
  [
    "a.cc",
    "template <class T, int N> struct A { T a[N]; A<T, N> *n; }; A<long, 2> b;",
    "struct A { long a[2]; A *n; }; A b;",
  ],
  ["a.mbt", "struct A[T] { a : T }\nfn f(a : A[Int]) {}", "struct A { a : Int } fn f(a : A) {}"],
]);

steps("stand-in", [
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
]);
