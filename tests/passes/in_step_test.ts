import { steps } from "./examples.ts";

steps("drop-parameter", [
  ["a.c", "void f(int a, int b) {} void g() { f(1, 2); }", "void f(int a) {} void g() { f(1); }"],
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
]);

steps("drop-column", [
  [
    "a.sql",
    "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 4);",
    "CREATE TABLE t(a); INSERT INTO t VALUES (1), (3);",
  ],
  ["a.csv", "a,b\n1,2\n3,4\n", "a\n1\n3"],
]);
