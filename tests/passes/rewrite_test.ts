import { rewrite } from "../../src/passes/rewrite.ts";
import { steps } from "./examples.ts";

steps(rewrite, [
  ["a.ll", "%a = load i8, ptr noundef %p, align 1", "%a = load i8, ptr %p"],
  ["a.ll", "store i8 0, ptr getelementptr ([2 x i8], ptr @g, i64 1)", "store i8 0, ptr undef"],
  ["a.cc", "std::string A::name(B b) const { g(b); }", "int f(B b) { g(b); }"],
  ["a.rs", "use a::{b};", "use a::b;"],
  ["a.sql", "CREATE TABLE t(a); ALTER TABLE t ADD b;", "CREATE TABLE t(a, b);"],
  ["a.xml", "<l\xc3\xa0></l\xc3\xa0>", "<l\xc3\xa0/>"],
  ["a.mbt", "fn check() -> Unit {\n  bug()\n}", "test { bug() }"],
]);
