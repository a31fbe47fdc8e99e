import { steps } from "./examples.ts";

steps("stub", [
  ["a.mbt", "fn f() -> Int {\n  bug()\n  g(1) + g(2) + 3\n}", "fn f() -> Int { bug() panic() }"],
  [
    "a.mbt",
    "fn f() {\n  match x {\n    B => bug()\n    Another(y) => other(y)\n  }\n}",
    "fn f() { match x { B => bug() _ => panic() } }",
  ],
]);

steps("minimal-value", [
  ["a.c", "int a = f(b + c);", "int a = f(0);"],
  ["a.cc", "void f() { S s(g(b)); }", "void f() { S s(0); }"],
  ["a.rs", "fn f() { g(make(1, 2, 3)); }", "fn f() { g(todo!()); }"],
  ["a.smt2", "(assert (or (f a) b))", "(assert true)"],
]);

steps("minimal-type", [
  ["a.c", "const struct S *p;", "int p;"],
  ["a.cc", "using T = pair<A, B>;", "using T = int;"],
  ["a.c", "long f() { g(); return 0; }", "void f() { g(); }"],
  ["a.rs", "fn f() -> u8 { g(); 0 }", "fn f() -> () { g(); }"],
  ["a.smt2", "(declare-const a (Array Int Real))", "(declare-const a Int)"],
  ["a.dtd", "<!ELEMENT a (b, c*)>", "<!ELEMENT a ANY>"],
  ["a.mbt", "fn f(a : Map[String, Bool]) {}", "fn f(a : Int) {}"],
]);
