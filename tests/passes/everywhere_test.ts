import { assertEquals } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { deleteAlike, nameRepeats } from "../../src/passes/everywhere/alike.ts";
import { deleteColumns } from "../../src/passes/everywhere/columns.ts";
import { inStep } from "../../src/passes/everywhere/in_step.ts";
import { loneFields } from "../../src/passes/everywhere/lone_fields.ts";
import { descendSharedKeys } from "../../src/passes/everywhere/shared_keys.ts";
import { stripWrappers } from "../../src/passes/everywhere/wrappers.ts";
import { reduceText } from "../reducing.ts";
import { steps } from "./examples.ts";

steps(deleteAlike, [
  ["a.json", '[{"a":1,"b":2},{"c":4,"d":5,"a":3}]', '[{"b":2},{"c":4,"d":5}]'],
  [
    "a.xml",
    '<!ATTLIST a b CDATA #REQUIRED c ID #FIXED "x"><a b="1" c="x"/>',
    '<!ATTLIST a c ID #FIXED "x"><a c="x"/>',
  ],
  ["a.c", "static int a; static int b;", "int a; int b;"],
  ["a.f90", "outer: do\n  exit\nend do outer", "do exit end do"],
]);

steps(deleteColumns, [
  [
    "a.cc",
    "template <class T, int N> struct A { T a[N]; A<T, N> *n; }; A<long, 2> b;",
    "struct A { long a[2]; A *n; }; A b;",
  ],
  ["a.mbt", "struct A[T] { a : T }\nfn f(a : A[Int]) {}", "struct A { a : Int } fn f(a : A) {}"],
  ["a.c", "void f(int a, int b) {} void g() { f(1, 2); }", "void f(int a) {} void g() { f(1); }"],
  ["a.mbt", "fn[T] r() -> T { ... }", "fn r() -> Int { ... }"],
  ["a.cc", "template<class T> struct S {}; S<int> s;", "struct S {}; S s;"],
  [
    "a.mbt",
    "fn f(a~ : Int, b~ : Int) {}\nfn g() { f(b=1, a=2) }",
    "fn f(a~ : Int) {} fn g() { f(a=2) }",
  ],
  [
    "a.py",
    "class P:\n  def __init__(self, a):\n    0\nP(1)\n",
    "class P: def __init__(self): 0 P()",
  ],
  ["a.cc", "template<class T> struct A { T m; }; A<B> a;", "struct A { B m; }; A a;"],
  ["a.js", "function f(a) { g(a.b) } f(bug)", "function f() { g(bug.b) } f()"],
  ["a.py", "class A:\n  x: int\n  y: int\nA(1, 2)\n", "class A:\n  y: int\nA(2)\n"],
  [
    "a.sql",
    "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 4);",
    "CREATE TABLE t(a); INSERT INTO t VALUES (1), (3);",
  ],
  ["a.csv", "a,b\n1,2\n3,4\n", "a\n1\n3"],
  [
    "a.adb",
    "procedure P (A : T; B : T) is\nbegin\n  P (1, 2);\nend P;",
    "procedure P (A : T) is begin P (1); end P;",
  ],
  ["a.ml", "let f a b = b\nlet x = f 1 2", "let f b = b\nlet x = f 2"],
  ["a.tcl", "proc f {a b} {puts $b}\nf 1 2", "proc f {b} {puts $b}\nf 2"],
  ["a.cmake", "function(f a b)\nendfunction()\nf(1 2)", "function(f b) endfunction() f(2)"],
  [
    "a.mbt",
    "fn f() {\n  match (o, d) {\n    (B, [a]) | (L, [a, _]) => g(a)\n  }\n}",
    "fn f() { match (d) { ([a]) | ([a, _]) => g(a) } }",
  ],
]);

steps(stripWrappers, [
  ["a.js", "let o = {a: 1, b: g()}\nh(o.a, o.b)", "let a = 1; let b = g(); h(a, b)"],
  ["a.py", "l = [v]\nk(l[i])", "l = v k(l)"],
  ["a.c", "int a[2]; void f() { g(a[1]); }", "int a; void f() { g(a); }"],
  ["a.ml", "type t = A of int\nlet f (A n) = 1", "type t = A\nlet f (A) = 1"],
]);

steps(descendSharedKeys, [
  ["a.js", "check({fields: {a: T, b: U}}, [{a: 1}])", "check(T, 1)"],
  ["a.py", "s = {'x': {'k': 2}}\nf(s, {'k': 3})", "s = 2 f(s, 3)"],
]);

steps(loneFields, [
  ["a.js", "function f(x) { bug(x.size) }\nf({size: 1})", "function f(x) { bug(x) } f(1)"],
  ["a.lua", "f({size = 1})\ng(x.size)", "f(1) g(x)"],
  [
    "a.cc",
    "struct R { R(int* d) : b(d) {} int* b; }; int f(R r) { return *r.b; }",
    "int f(int* r) { return *r; }",
  ],
  ["a.c", "struct { long f; } s; int g() { return s.f; }", "long s; int g() { return s; }"],
  ["a.c", "struct S { long f; } s; int g() { return s.f; }", "long s; int g() { return s; }"],
  [
    "a.c",
    "struct S { long f; }; struct S *p; int g() { return p->f; }",
    "long *p; int g() { return p[0]; }",
  ],
  [
    "a.rs",
    `struct P { p: u8 }
    impl P { fn new(p: u8) -> Self { Self { p } } fn add(&mut self, b: u8) { self.p += b } }
    fn main() { let mut a = P::new(1); a.add(2); }`,
    `fn new(p: u8) -> u8 { p } fn add(s_: &mut u8, b: u8) { (*s_) += b }
    fn main() { let mut a = new(1); add(&mut a, 2); }`,
  ],
  [
    "a.rs",
    "struct W(i32); impl T for W {} fn f(w: W) -> W { W(w.0) }",
    "impl T for i32 {} fn f(w: i32) -> i32 { (w) }",
  ],
]);

// The two edits that `inStep` makes.
const [cutInStep, replaceInStep] = ADAPTIVE_PASSES.filter(({ propose }) =>
  `${propose}` === `${inStep([]).propose}`
);

steps(cutInStep, [
  ["a.cc", "void f(A<B> a); void f(A<B> b) {}", "void f(B a); void f(B b) {}"],
  ["a.css", "a, a {} a, a {}", "a {} a {}"],
  ["a.css", "a b {} a b {}", "b {} b {}"],
]);

steps(replaceInStep, [
  ["a.cc", "S<T> f(); S<T> f() {}", "int f(); int f() {}"],
  ["a.js", "f(a + b) == g(a + b)", "f(0) == g(0)"],
]);

steps(nameRepeats, [
  ["a.mk", "$(OUT)/x.h: y\ny: $(OUT)/x.h", "a: y y: a"],
  [
    "a.mbt",
    "fn f() { match a { A(n) | B(n) => g() } }",
    "fn f() { match a { A(0) | B(0) => g() } }",
  ],
]);

for (
  const [path, text] of [["a.py", "class A:\n    x = 1\n"], ["a.rb", "class A\n  x = 1\nend\n"]]
) {
  Deno.test(`a class with one attribute and no braces is no fault in ${path}`, () => {
    assertEquals(reduceText(path, text, (other) => other === text).text, text);
  });
}
