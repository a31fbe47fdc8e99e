import { rewrite } from "../../src/passes/rewrite.ts";
import { steps } from "./examples.ts";

steps(rewrite, [
  ["a.ll", "br i1 %c, label %a, label %b", "br label %b"],
  ["a.rs", "use a::{b};", "use a::b;"],
  ["a.ll", "br label %b\na:\n  ret void\nb:\n", "br label %b b:"],
  ["a.ll", "e:\n  br label %a\na:\n  ret void\n", "e: ret void"],
  ["a.ll", "%c = phi i32 [ 0, %a ], [ %d, %b ]", "%c = freeze i32 %d"],
  ["a.sql", "CREATE TABLE t(a); ALTER TABLE t ADD b;", "CREATE TABLE t(a, b);"],
  ["a.xml", "<l\xc3\xa0></l\xc3\xa0>", "<l\xc3\xa0/>"],
  ["a.mbt", "fn check() -> Unit {\n  bug()\n}", "test { bug() }"],
]);
