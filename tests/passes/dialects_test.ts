import { steps } from "./examples.ts";

steps("conditionals", [
  ["a.c", "#if A\na;\n#else\nb;\n#endif\n", "b;"],
  ["a.c", "int t[] = { 1,\n#ifdef A\n9 };\n#else\n8 };\n#endif\n", "int t[] = { 1, 8 };"],
]);

steps("inline-form", [
  ["a.scm", "(define (f a b) (g b a)) (h (f 1 (k)))", "(h (g (k) 1))"],
  ["a.smt2", "(define-fun f ((a Int)) Bool (< a a)) (assert (f 1))", "(assert (< 1 1))"],
  ["a.smt2", "(assert (let ((a 1) (b (f))) (< a b)))", "(assert (< 1 (f)))"],
  ["a.lisp", "(let ((a 1) (b (f))) (g a b))", "(let ((b (f))) (g 1 b))"],
  ["a.smt2", "(declare-const a Int) (assert (= (f 1) a)) (assert (< a 0))", "(assert (< (f 1) 0))"],
]);

steps("rewrite", [
  ["a.ll", "br label %b\na:\n  ret void\nb:\n", "br label %b b:"],
  ["a.rs", "use a::{b};", "use a::b;"],
  ["a.ll", "br i1 %c, label %a, label %b", "br label %b"],
  ["a.ll", "e:\n  br label %a\na:\n  ret void\n", "e: ret void"],
  ["a.ll", "%c = phi i32 [ 0, %a ], [ %d, %b ]", "%c = freeze i32 %d"],
  ["a.sql", "CREATE TABLE t(a); ALTER TABLE t ADD b;", "CREATE TABLE t(a, b);"],
  [
    "a.sql",
    "CREATE TABLE t(a); CREATE TABLE u(b); INSERT INTO u VALUES (1); INSERT INTO t VALUES (2);",
    "CREATE TABLE t(a); CREATE TABLE u AS SELECT 1 b; INSERT INTO t VALUES (2);",
  ],
  ["a.xml", "<l\xc3\xa0></l\xc3\xa0>", "<l\xc3\xa0/>"],
  ["a.mbt", "fn check() -> Unit {\n  bug()\n}", "test { bug() }"],
]);

steps("inline-call", [
  ["a.c", "#define F(n) {#n, f_##n}\nT t = F(a);\n", 'T t = {"a", f_a};\n'],
]);
