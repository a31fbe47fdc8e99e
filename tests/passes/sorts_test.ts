import { spawnSync } from "node:child_process";
import { assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import { deleteColumns } from "../../src/passes/everywhere/columns.ts";
import { leastSorts, mergeTwins, simplifyTerms } from "../../src/passes/everywhere/sorts.ts";
import { hasAll, reduceText, solid } from "../reducing.ts";
import { numbered, searches, steps } from "./examples.ts";

steps(mergeTwins, [[
  "a.smt2",
  "(declare-fun p (Int) Bool) (declare-fun q (Int) Bool) (declare-fun r (Int) Bool)" +
  "(declare-const n Int) (assert (=> (p n) (q 1) (r 2)))",
  "(declare-fun p (Int) Bool) (declare-const n Int) (assert (=> (p n) (p 1) (p 2)))",
]]);

steps(leastSorts, [[
  "a.smt2",
  "(declare-const a (_ BitVec 8)) (assert (distinct a #xff (_ bv7 8) #xff))",
  "(declare-const a Int) (assert (distinct a 0 1 0))",
]]);

searches(simplifyTerms, [[
  "a.smt2",
  `(declare-const p Bool)${numbered(40, (at) => `(assert (= (ite p ${at} 99) 1))`)}`,
  "(ite p 17 99)",
  /^[^i]*\(ite p 17 99\)[^i]*$/,
  30,
]]);

steps(deleteColumns, [[
  "a.smt2",
  "(declare-fun r (Int Bool) Bool) (assert (=> (r 1 true) (r 2 false)))",
  "(declare-fun r (Bool) Bool) (assert (=> (r true) (r false)))",
], [
  "a.smt2",
  "(declare-fun r (Int) Bool) (assert (=> (r 1) (r 2)))",
  "(declare-fun r () Bool) (assert (=> r r))",
], ["a.scm", "(define (f a b) b) (f 1 2)", "(define (f b) b) (f 2)"]]);

const PROBLEM = `(declare-fun |in a| () (_ BitVec 4))
(declare-fun |mem@0| () (Array (_ BitVec 4) Int))
(declare-const name String)
(define-fun twice ((n Int) (on Bool)) Int (ite on (* 2 n) n))
(assert (let ((cell (select |mem@0| (bvadd |in a| #x1))) (on (bvult |in a| (_ bv3 4))))
  (and on (> (twice cell on) (str.len name)))))
(assert (forall ((k Int)) (or (< k 0) (>= (twice k true) k))))
`;

Deno.test("no candidate of a well-sorted problem has an error that z3 reports", () => {
  const { text, calls } = reduceText("a.smt2", PROBLEM, (input) => {
    assertEquals(spawnSync("z3", ["-in"], { input }).stdout.toString(), "", input);
    return hasAll("(select ", "(bvadd ")(input);
  });
  assertLessOrEqual(solid(text).length, 100, text);
  assertLessOrEqual(calls, 80);
});

Deno.test("a problem that is itself ill-sorted is reduced all the same", () => {
  const { text } = reduceText("a.smt2", `${PROBLEM}(assert (not 1 2))`, hasAll("not 1"));
  assertStringIncludes("(not 1)", text.trim());
});

Deno.test("a defined sort is known by what it stands for, and can be written out", () => {
  const problem = "(define-sort Word () (_ BitVec 9)) (declare-const p Word) (assert (bvult p p))";
  const { text } = reduceText("a.smt2", problem, hasAll("BitVec 9", "(declare-const p", "bvult"));
  assertEquals(solid(text), "(declare-constp(_BitVec9))(assert(bvultpp))");
});
