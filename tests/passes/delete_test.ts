import { assertEquals, assertLessOrEqual } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { byteRuns, chunks, utf16Runs } from "../../src/passes/delete/chunks.ts";
import { deleteOptionalParts } from "../../src/passes/delete/optional_parts.ts";
import { blankOut, deleteRuns } from "../../src/passes/delete/runs.ts";
import { Revision } from "../../src/search/revision.ts";
import { fileSet, reduceText } from "../reducing.ts";
import { numbered, only, searches, steps } from "./examples.ts";

searches(chunks, [
  ["a.c", numbered(40_000, (at) => `f${at}();\n`), "f4141(", /^[^]{8,32768}$/, 10],
]);

steps(byteRuns, [
  // Halves that are no whole number of blocks.
  ["a.bin", "\x01".repeat(202), "\x01".repeat(101)],
  ["a.bin", "\0\x01\x02\x03\x04\x05\x06\x07", "\0\x01\x02\x03"],
]);

searches(byteRuns, [
  ["a.bin", `${"\x01".repeat(900)}\xff\xfe${"\0".repeat(900)}`, "\xff\xfe", "\xff\xfe", 45],
]);

searches(utf16Runs, [
  ["a.txt", "\xff\xfea\0\n\0b\0\n\0c\0\n\0", "\xff\xfea\0", "\xff\xfea\0", 10],
]);

steps(deleteRuns, [
  ["a.c", '/* a */ int b; // c\n# 1 "d.h"\nint e;', "int b; int e;"],
  ["a.c", "void f() { for (a = 0; b; c++) g(); }", "void f() { for (;;) g(); }"],
  ["a.ml", "type t =\n  A\n  | B", "type t = B"],
  ["a.json", "[1, 2, 3, 4, 5, 6, 7, 8]", "[1, 2, 3, 4]"],
]);

searches(deleteRuns, [
  ["a.c", numbered(64, (at) => `f${at}();\n`), "f41(", "f41();", 12],
  ["a.json", `[${numbered(64, (at) => `${at},`)}64]`, "41", "[41]", 14],
  ["a.js", "a + b * c + bug + d", "bug", "bug", 6],
]);

steps(deleteOptionalParts, [
  ["a.rs", "#[derive(A)] struct S;", "struct S;"],
  ["a.mbt", "struct S {\n  a : Int\n} derive(Show)", "struct S { a : Int }"],
  ["a.ml", "let f x = match x with A -> 1\n  | B -> 2", "let f x = match x with B -> 2"],
  ["a.c", "#define A()\n", "#define A"],
  ["a.sql", "SELECT a FROM t WHERE b ORDER BY c;", "SELECT a FROM t ORDER BY c;"],
  ["a.lua", "if a then b() elseif c then d() else e() end", "if c then d() else e() end"],
  ["a.lua", "if a then b() elseif c then d() else e() end", "if a then b() else e() end"],
  ["a.f90", "module m\nend module m", "module m\nend"],
  ["a.jsx", "x = <a b={f(1)} c />", "x = <a b c />"],
  ["a.f90", "real a, b", "real b"],
  ["a.go", "func (D) E()", "func E()"],
  ["a.rs", "pub fn f() -> T {}", "pub fn f() {}"],
  ["a.c", "void f() { if (a) b; else c; }", "void f() { if (a) b; }"],
]);

Deno.test("only chunks cuts a large file before anything is parsed", () => {
  const files = fileSet({ "a.c": numbered(40_000, (at) => `f${at}();\n`) });
  const revision = Revision.original(files);
  let isParsed = false;
  Object.defineProperty(revision.parsed[0], "nodes", { get: () => (isParsed = true, []) });
  const cutters = ADAPTIVE_PASSES.filter(({ stage }) => stage === "large" || stage === "coarse")
    .filter((pass) => [...pass.propose(revision.document)].some(({ units }) => units.length));
  assertEquals(cutters.map(({ name }) => name), ["chunks"]);
  assertEquals(isParsed, false);
});

Deno.test("statements go where the failure needs its line number, and the lines stay", () => {
  const text = `${numbered(30, (at) => `a${at} = f(${at})\n`)}bug()\n`;
  const run = reduceText(
    "a.py",
    text,
    (text) => /^bug\(\)/.test(text.split("\n")[30]),
    only([blankOut]),
  );
  assertEquals(run.text, `${"\n".repeat(30)}bug()\n`);
  assertLessOrEqual(run.calls, 12);
});
