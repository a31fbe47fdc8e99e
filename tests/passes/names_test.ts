import { assertEquals } from "@std/assert";
import { reduceText } from "../reducing.ts";
import { projectSteps, steps } from "./examples.ts";

steps("drop-with-uses", [
  ["a.c", "int a; void f() { a++; bug(); g(a); }", "void f() { bug(); }"],
  ["a.go", "func f() {\n  a, b := bug()\n  c := a\n  g(b, c)\n}", "func f() { bug() }"],
]);

steps("replace-uses", [
  ["a.c", "int a; void f() { g(a, a); }", "void f() { g(0, 0); }"],
]);

steps("strip-uses", [
  ["a.c", "int a[2]; void f() { g(a[1]); }", "int a; void f() { g(a); }"],
]);

steps("unwrap-type", [
  ["a.c", "struct S { long f; } s; int g() { return s.f; }", "long s; int g() { return s; }"],
  [
    "a.c",
    "struct S { long f; }; struct S *p; int g() { return p->f; }",
    "long *p; int g() { return p[0]; }",
  ],
]);

steps("inline", [
  ["a.c", "typedef long T; T a;", "long a;"],
  ["a.rs", "use std::rc::Rc; fn f(a: Rc<u8>) {}", "fn f(a: std::rc::Rc<u8>) {}"],
  ["a.java", "import java.util.Set; class A { Set a; }", "class A { java.util.Set a; }"],
  ["a.c", "#define SIZE 4\nint a[SIZE];", "int a[4];"],
  ["a.mbt", 'fn f() {\n  let count = g()\n  "\\{count}"\n}', 'fn f() { "\\{g()}" }'],
]);

steps("rename", [
  ["a.ll", "%l = f\nbr label %loop\nloop:\n", "%l = f br label %a a:"],
  ["a.c", "struct Heap *count; int f() { return count; }", "struct Heap *c; int f() { return c; }"],
]);

projectSteps("rename", [
  [{ "a.c": "int count;", "b.c": "int b = count;" }, {
    "a.c": "int c;",
    "b.c": "int b = c;",
  }],
]);

steps("inline-call", [
  ["a.js", "function f(x) { g(x) }\nf(1)", "g(1)"],
  ["a.js", "function f(x) { g(x * 2) }\nf(a + 1)", "g((a + 1) * 2)"],
]);

steps("shortcut", [
  [
    "a.c",
    "void bug(char *s) {} void f(int a) { if (a) bug(name(a)); } int main() { f(next()); }",
    'void bug(char *s) {} int main() { bug(""); }',
  ],
  [
    "a.py",
    "def bug(a):\n  a.b\ndef f():\n  bug(load(1, 2, 3))\nprint(f())\n",
    "def bug(a): a.b bug(0)",
  ],
]);

steps("unwrap-namespace", [
  ["a.cc", "namespace n { int a; } int b = n::a;", "int a; int b = a;"],
  ["a.cc", "namespace n { int a; } using namespace n; int b = a;", "int a; int b = a;"],
]);

steps("merge-names", [
  ["a.c", "int a; int b; void f() { g(a, b); }", "int a; void f() { g(a, a); }"],
  [
    "a.sql",
    "CREATE TABLE \xc3\xa9(a); CREATE TABLE u(a); SELECT a FROM u;",
    "CREATE TABLE \xc3\xa9(a); SELECT a FROM \xc3\xa9;",
  ],
  ["a.mbt", "struct A {}\nstruct B {}\nfn f(self : B) {}", "struct A {} fn f(self : A) {}"],
]);

steps("reuse-name", [
  ["a.mbt", "fn f(a : A) { for x in g(a) { h(x) } }", "fn f(a : A) { h(a) }"],
  ["a.c", "int a; void f() { g(b[0].c); }", "int a; void f() { g(a); }"],
]);

steps("inline-member", [
  [
    "a.cc",
    "template<class T> struct A { typedef T* t; t m; }; struct B { typedef long t; }; typename A<int>::t a;",
    "template<class T> struct A { T* m; }; struct B { typedef long t; }; int* a;",
  ],
]);

projectSteps("drop-imported", [
  [{ "a.c": '#include "b.h"\nint a;', "b.h": "int b;" }, { "a.c": "int a;" }],
  [{
    "app/moon.pkg.json": '{"import": ["me/mod/util", "me/mod/core"]}',
    "util/moon.pkg.json": "{}",
    "util/util.mbt": "pub fn f() -> Unit {}",
  }, { "app/moon.pkg.json": '{"import": ["me/mod/core"]}' }],
]);

for (
  const [path, text] of [["a.py", "class A:\n    x = 1\n"], ["a.rb", "class A\n  x = 1\nend\n"]]
) {
  Deno.test(`a class with one attribute and no braces is no fault in ${path}`, () => {
    assertEquals(reduceText(path, text, (other) => other === text).text, text);
  });
}
