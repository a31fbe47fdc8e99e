import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { hasAll, reduceFiles, reduceText, solid } from "../reducing.ts";

/** Pass, file, before, after. The test accepts that one result, so the pass must reach it at once. */
const STEPS = [
  ["drop-comments", "a.c", '/* a */ int b; // c\n# 1 "d.h"\nint e;', "int b; int e;"],
  [
    "drop-unused",
    "a.c",
    "int a; int f() { return a; } int main() { bug(); }",
    "int main() { bug(); }",
  ],
  [
    "drop-unused",
    "a.cc",
    "namespace n { struct A {}; struct B : A {}; } int main() {}",
    "int main() {}",
  ],
  ["hollow", "a.c", "void f() { a(); } void g() { b(); }", "void f() {} void g() {}"],
  ["hollow", "a.mbt", "fn f() -> Int {\n  g(1) + g(2) + 3\n}", "fn f() -> Int { panic() }"],
  ["hollow", "a.py", "def f():\n  a()\n  b()\n", "def f(): 0"],
  [
    "stub",
    "a.mbt",
    "fn f() -> Int {\n  bug()\n  g(1) + g(2) + 3\n}",
    "fn f() -> Int { bug() panic() }",
  ],
  [
    "stub",
    "a.mbt",
    "fn f() {\n  match x {\n    B => bug()\n    Another(y) => other(y)\n  }\n}",
    "fn f() { match x { B => bug() _ => panic() } }",
  ],
  ["drop-everywhere", "a.c", "static int a; static int b;", "int a; int b;"],
  ["drop-everywhere", "a.json", '[{"a":1,"b":2},{"a":3,"b":4}]', '[{"b":2},{"b":4}]'],
  ["drop-with-uses", "a.c", "int a; void f() { a++; bug(); g(a); }", "void f() { bug(); }"],
  ["conditionals", "a.c", "#if A\na;\n#else\nb;\n#endif\n", "b;"],
  ["hoist", "a.c", "void f() { if (a) { bug(); } }", "void f() { bug(); }"],
  ["hoist", "a.js", "x = f(a, bug)", "x = bug"],
  ["hoist", "a.xml", "<p><b/></p>", "<b/>"],
  ["hoist", "a.smt2", "(assert (and p (not q)))", "(assert (not q))"],
  ["minimal-value", "a.c", "int a = f(b + c);", "int a = f(0);"],
  ["minimal-value", "a.rs", "fn f() { g(make(1, 2, 3)); }", "fn f() { g(todo!()); }"],
  ["minimal-value", "a.smt2", "(assert (or (f a) b))", "(assert true)"],
  ["minimal-type", "a.c", "const struct S *p;", "int p;"],
  ["minimal-type", "a.mbt", "fn f(a : Map[String, Bool]) {}", "fn f(a : Int) {}"],
  ["trim", "a.js", "a.b().bug()", "a.bug()"],
  ["trim", "a.mbt", "struct S {\n  a : Int\n} derive(Show)", "struct S { a : Int }"],
  ["trim", "a.sql", "SELECT a FROM t WHERE b ORDER BY c;", "SELECT a FROM t ORDER BY c;"],
  ["replace-uses", "a.c", "int a; void f() { g(a, a); }", "void f() { g(0, 0); }"],
  ["strip-uses", "a.c", "int a[2]; void f() { g(a[1]); }", "int a; void f() { g(a); }"],
  [
    "unwrap-type",
    "a.c",
    "struct S { long f; } s; int g() { return s.f; }",
    "long s; int g() { return s; }",
  ],
  ["inline", "a.c", "typedef long T; T a;", "long a;"],
  ["inline", "a.rs", "use std::rc::Rc; fn f(a: Rc<u8>) {}", "fn f(a: std::rc::Rc<u8>) {}"],
  ["inline", "a.java", "import java.util.Set; class A { Set a; }", "class A { java.util.Set a; }"],
  ["inline-form", "a.scm", "(define (f a b) (g b a)) (h (f 1 (k)))", "(h (g (k) 1))"],
  [
    "inline-form",
    "a.smt2",
    "(define-fun f ((a Int)) Bool (< a a)) (assert (f 1))",
    "(assert (< 1 1))",
  ],
  ["inline-form", "a.smt2", "(assert (let ((a 1) (b (f))) (< a b)))", "(assert (< 1 (f)))"],
  ["inline-form", "a.lisp", "(let ((a 1) (b (f))) (g a b))", "(let ((b (f))) (g 1 b))"],
  [
    "inline-form",
    "a.smt2",
    "(declare-const a Int) (assert (= (f 1) a)) (assert (< a 0))",
    "(assert (< (f 1) 0))",
  ],
  ["rename", "a.ll", "%l = f\nbr label %loop\nloop:\n", "%l = f br label %a a:"],
  ["rewrite", "a.ll", "br label %b\na:\n  ret void\nb:\n", "br label %b b:"],
  ["rewrite", "a.rs", "use a::{b};", "use a::b;"],
  ["rewrite", "a.ll", "br i1 %c, label %a, label %b", "br label %b"],
  ["rewrite", "a.ll", "e:\n  br label %a\na:\n  ret void\n", "e: ret void"],
  ["rewrite", "a.ll", "%c = phi i32 [ 0, %a ], [ %d, %b ]", "%c = freeze i32 %d"],
  ["inline", "a.c", "#define SIZE 4\nint a[SIZE];", "int a[4];"],
  ["inline", "a.mbt", 'fn f() {\n  let count = g()\n  "\\{count}"\n}', 'fn f() { "\\{g()}" }'],
  ["inline-call", "a.js", "function f(x) { g(x) }\nf(1)", "g(1)"],
  [
    "shortcut",
    "a.c",
    "void bug(char *s) {} void f(int a) { if (a) bug(name(a)); } int main() { f(next()); }",
    'void bug(char *s) {} int main() { bug(""); }',
  ],
  [
    "shortcut",
    "a.py",
    "def bug(a):\n  a.b\ndef f():\n  bug(load(1, 2, 3))\nprint(f())\n",
    "def bug(a): a.b bug(0)",
  ],
  ["unwrap-namespace", "a.cc", "namespace n { int a; } int b = n::a;", "int a; int b = a;"],
  [
    "drop-parameter",
    "a.c",
    "void f(int a, int b) {} void g() { f(1, 2); }",
    "void f(int a) {} void g() { f(1); }",
  ],
  ["drop-parameter", "a.cc", "template<class T> struct S {}; S<int> s;", "struct S {}; S s;"],
  [
    "drop-parameter",
    "a.mbt",
    "fn f(a~ : Int, b~ : Int) {}\nfn g() { f(b=1, a=2) }",
    "fn f(a~ : Int) {} fn g() { f(a=2) }",
  ],
  [
    "drop-column",
    "a.sql",
    "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 4);",
    "CREATE TABLE t(a); INSERT INTO t VALUES (1), (3);",
  ],
  [
    "drop-parameter",
    "a.py",
    "class P:\n  def __init__(self, a):\n    0\nP(1)\n",
    "class P: def __init__(self): 0 P()",
  ],
  ["rewrite", "a.sql", "CREATE TABLE t(a); ALTER TABLE t ADD b;", "CREATE TABLE t(a, b);"],
  ["drop-column", "a.csv", "a,b\n1,2\n3,4\n", "a\n1\n3"],
  ["merge-names", "a.c", "int a; int b; void f() { g(a, b); }", "int a; void f() { g(a, a); }"],
  ["join", "a.c", "void f() { a; } void g() { b; }", "void f() { a; b; }"],
  ["rewrite", "a.mbt", "fn check() -> Unit {\n  bug()\n}", "test { bug() }"],
  ["shrink-numbers", "a.c", "int a = 0x2AUL;", "int a = 1;"],
  [
    "rename",
    "a.c",
    "struct Heap *count; int f() { return count; }",
    "struct Heap *c; int f() { return c; }",
  ],
  ["reuse-name", "a.mbt", "fn f(a : A) { for x in g(a) { h(x) } }", "fn f(a : A) { h(a) }"],
  [
    "merge-names",
    "a.mbt",
    "struct A {}\nstruct B {}\nfn f(self : B) {}",
    "struct A {} fn f(self : A) {}",
  ],
  ["shrink-strings", "a.json", '["my/mod", "my/mod/x"]', '["a", "a/x"]'],
  [
    "inline-member",
    "a.cc",
    "template<class T> struct A { typedef T* t; t m; }; struct B { typedef long t; }; typename A<int>::t a;",
    "template<class T> struct A { T* m; }; struct B { typedef long t; }; int* a;",
  ],
  [
    "drop-parameter",
    "a.cc",
    "template<class T> struct A { T m; }; A<B> a;",
    "struct A { B m; }; A a;",
  ],
  ["drop-parameter", "a.js", "function f(a) { g(a.b) } f(bug)", "function f() { g(bug.b) } f()"],
  ["hoist", "a.rs", "fn f() { match a { B => { bug(); } } }", "fn f() { bug(); }"],
  [
    "drop-with-uses",
    "a.go",
    "func f() {\n  a, b := bug()\n  c := a\n  g(b, c)\n}",
    "func f() { bug() }",
  ],
  ["reuse-name", "a.c", "int a; void f() { g(b[0].c); }", "int a; void f() { g(a); }"],
  ["token-windows", "a.txt", "a b c d", "a d"],
  ["wide-windows", "a.txt", "a ( b c d ) e", "a d ) e"],
  ["byte-spans", "a.txt", "abcdef", "abf"],
];

for (const [pass, path, before, after] of STEPS) {
  Deno.test(`${pass} turns ${JSON.stringify(before)} into ${JSON.stringify(after)}`, () => {
    const options = { onlyPasses: [pass], effort: "max" };
    const run = reduceText(path, before, (text) => solid(text) === solid(after), options);
    assertEquals(solid(run.text), solid(after));
    assertLessOrEqual(run.calls, /windows|spans/.test(pass) ? 40 : 12);
  });
}

const numbered = (count, item) => Array.from({ length: count }, (_, at) => item(at)).join("");

/** Pass, file, before, what the test needs, after, and the most calls. */
const SEARCHES = [
  ["delete", "a.c", numbered(64, (at) => `f${at}();\n`), "f41(", "f41();", 12],
  ["delete", "a.json", `[${numbered(64, (at) => `${at},`)}64]`, "41", "[41]", 14],
  ["delete", "a.js", "a + b * c + bug + d", "bug", "bug", 6],
  ["peel", "a.js", `x = ${"f(".repeat(200)}bug${")".repeat(200)}`, "bug", "bug", 6],
  ["shrink-strings", "a.js", '"there is a bug in here"', "bug", '"bug"', 30],
  ["shrink-words", "a.txt", `${"x".repeat(500)}bug${"y".repeat(500)}`, "bug", /^\w{3,40}$/, 40],
  [
    "byte-runs",
    "a.bin",
    `${"\x01".repeat(900)}\xff\xfe${"\0".repeat(900)}`,
    "\xff\xfe",
    "\xff\xfe",
    45,
  ],
  ["chunks", "a.c", numbered(40_000, (at) => `f${at}();\n`), "f4141(", /^[^]{8,262144}$/, 4],
  ["squeeze", "a.c", "int  f( int a , int b ) ;\n", "int f", "int f(int a,int b);", 1],
];

for (const [pass, path, before, needed, after, mostCalls] of SEARCHES) {
  Deno.test(`${pass} keeps little but ${JSON.stringify(needed)} of ${path}`, () => {
    const run = reduceText(path, before, hasAll(needed), { onlyPasses: [pass] });
    if (after instanceof RegExp) assert(after.test(run.text), run.text.slice(0, 200));
    else assertEquals(run.text.trim(), after);
    assertLessOrEqual(run.calls, mostCalls);
  });
}

/** Pass, the files before, and the files after. */
const PROJECT_STEPS = [
  ["drop-files", { "a.c": "a;", "lib/b.c": "b;", "lib/c.c": "c;" }, { "a.c": "a;" }],
  ["drop-imported", { "a.c": '#include "b.h"\nint a;', "b.h": "int b;" }, { "a.c": "int a;" }],
  [
    "drop-imported",
    {
      "app/moon.pkg.json": '{"import": ["me/mod/util", "me/mod/core"]}',
      "util/moon.pkg.json": "{}",
      "util/util.mbt": "pub fn f() -> Unit {}",
    },
    { "app/moon.pkg.json": '{"import": ["me/mod/core"]}' },
  ],
  ["merge-files", { "a.c": '#include "b.h"\nT a;', "b.h": "typedef int T;" }, {
    "a.c": "typedef int T; T a;",
  }],
  ["merge-files", { "p/a.mbt": "fn a() { @q.b() }", "q/b.mbt": "fn b() {}" }, {
    "q/b.mbt": "fn a() { b() } fn b() {}",
  }],
  ["merge-files", { "a.mbt": "fn a() {}", "b.mbt": "fn b() {}" }, {
    "b.mbt": "fn a() {} fn b() {}",
  }],
  ["rename", { "a.c": "int count;", "b.c": "int b = count;" }, {
    "a.c": "int c;",
    "b.c": "int b = c;",
  }],
];

for (const [pass, before, after] of PROJECT_STEPS) {
  Deno.test(`${pass} works across ${Object.keys(before).join(", ")}`, () => {
    const plain = (texts) => Object.entries(texts).map(([path, text]) => `${path}:${solid(text)}`);
    const isWanted = (texts) => `${plain(texts)}` === `${plain(after)}`;
    const run = reduceFiles(before, isWanted, { onlyPasses: [pass] });
    assertEquals(plain(run.texts), plain(after));
    assertLessOrEqual(run.calls, 6);
  });
}

Deno.test("every pass has a test above", () => {
  const tested = new Set([...STEPS, ...SEARCHES, ...PROJECT_STEPS].map(([pass]) => pass));
  assertEquals(ADAPTIVE_PASSES.map(({ name }) => name).filter((name) => !tested.has(name)), []);
});

/** File, before, after: the deletion alone would be an error in that language. */
const REPAIRS = [
  ["a.mbt", "fn f() {\n  let mut a = 1\n  a = 2\n  bug(a)\n}", "fn f() { let a = 1 bug(a) }"],
  ["a.go", "func f() {\n\ta := 1\n\tg(a)\n\tbug()\n}", "func f() { bug() }"],
];

for (const [path, before, after] of REPAIRS) {
  Deno.test(`a deletion in ${path} brings the second edit that it needs`, () => {
    const isWanted = (text) => solid(text) === solid(after);
    assertEquals(
      solid(reduceText(path, before, isWanted, { onlyPasses: ["delete"] }).text),
      solid(after),
    );
  });
}
