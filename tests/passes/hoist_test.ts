import { projectSteps, searches, steps } from "./examples.ts";

steps("hoist", [
  ["a.c", "void f() { if (a) { bug(); } }", "void f() { bug(); }"],
  ["a.js", "if (a) {} else { bug(); }", "if (a) {} else bug();"],
  ["a.js", "x = f(a, bug)", "x = bug"],
  ["a.xml", "<p><b/></p>", "<b/>"],
  ["a.smt2", "(assert (and p (not q)))", "(assert (not q))"],
  ["a.rs", "fn f() { match a { B => { bug(); } } }", "fn f() { bug(); }"],
  ["a.py", "x = [f(a) for a in b if c]", "x = f(a)"],
]);

steps("join", [
  ["a.c", "void f() { a; } void g() { b; }", "void f() { a; b; }"],
]);

steps("peel", [["a.js", "x = f(g(h(i(j(k(bug))))))", "x = f(g(h(bug)))"]]);

searches("peel", [
  ["a.js", `x = ${"f(".repeat(200)}bug${")".repeat(200)}`, "bug", "bug", 6],
]);

projectSteps("merge-files", [
  [{ "a.c": '#include "b.h"\nT a;', "b.h": "typedef int T;" }, {
    "a.c": "typedef int T; T a;",
  }],
  [{ "p/a.mbt": "fn a() { @q.b() }", "q/b.mbt": "fn b() {}" }, {
    "q/b.mbt": "fn a() { b() } fn b() {}",
  }],
  [{ "a.mbt": "fn a() {}", "b.mbt": "fn b() {}" }, {
    "b.mbt": "fn a() {} fn b() {}",
  }],
]);

steps("unquote", [
  ["a.js", "g(`${a} and ${f(b, `c`)}!`)", "g(f(b, `c`))"],
  ["a.py", 'g(f"{a / b} left")', "g(a / b)"],
  ["a.mbt", 'fn main { g("at \\{a[1]}") }', "fn main { g(a[1]) }"],
]);
