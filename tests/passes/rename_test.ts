import { rename, trimNames } from "../../src/passes/rename.ts";
import { projectSteps, steps } from "./examples.ts";

steps(rename, [
  ["a.ll", "%l = f\nbr label %loop\nloop:\n", "%l = f br label %a a:"],
  ["a.pl", "sub make { my $x; }", "sub a { my $x; }"],
  ["a.c", "struct Heap *count; int f() { return count; }", "struct Heap *c; int f() { return c; }"],
]);

steps(trimNames, [
  ["a.py", "def test_adds_up(): 0\ntest_adds_up()", "def test_(): 0 test_()"],
  ["a.js", "let HTML", "let HT"],
  ["a.c", "#define __memchr", "#define __m"],
  ["a.rs", "//! see size_hint here", "//! see s_h here"],
]);

projectSteps(rename, [
  [{ "a.c": "int count;", "b.c": "int b = count;" }, {
    "a.c": "int c;",
    "b.c": "int b = c;",
  }],
]);
