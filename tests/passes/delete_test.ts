import { assertEquals } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { Revision } from "../../src/search/revision.ts";
import { fileSet } from "../reducing.ts";
import { numbered, projectSteps, searches, steps } from "./examples.ts";

steps("drop-comments", [
  ["a.c", '/* a */ int b; // c\n# 1 "d.h"\nint e;', "int b; int e;"],
]);

steps("drop-unused", [
  ["a.c", "int a; int f() { return a; } int main() { bug(); }", "int main() { bug(); }"],
  ["a.cc", "namespace n { struct A {}; struct B : A {}; } int main() {}", "int main() {}"],
]);

steps("hollow", [
  ["a.c", "void f() { a(); } void g() { b(); }", "void f() {} void g() {}"],
  ["a.mbt", "fn f() -> Int {\n  g(1) + g(2) + 3\n}", "fn f() -> Int { panic() }"],
  ["a.py", "def f():\n  a()\n  b()\n", "def f(): 0"],
]);

steps("drop-everywhere", [
  ["a.c", "static int a; static int b;", "int a; int b;"],
  ["a.json", '[{"a":1,"b":2},{"a":3,"b":4}]', '[{"b":2},{"b":4}]'],
  [
    "a.xml",
    '<!ATTLIST a b CDATA #REQUIRED c ID #FIXED "x"><a b="1" c="x"/>',
    '<!ATTLIST a c ID #FIXED "x"><a c="x"/>',
  ],
]);

steps("trim", [
  ["a.js", "a.b().bug()", "a.bug()"],
  ["a.rs", "#[derive(A)] struct S;", "struct S;"],
  ["a.js", "a.b()[0].c.bug", "a.bug"],
  ["a.mbt", "struct S {\n  a : Int\n} derive(Show)", "struct S { a : Int }"],
  ["a.sql", "SELECT a FROM t WHERE b ORDER BY c;", "SELECT a FROM t ORDER BY c;"],
]);

steps("delete", [["a.json", "[1, 2, 3, 4, 5, 6, 7, 8]", "[1, 2, 3, 4]"]]);

searches("delete", [
  ["a.c", numbered(64, (at) => `f${at}();\n`), "f41(", "f41();", 12],
  ["a.json", `[${numbered(64, (at) => `${at},`)}64]`, "41", "[41]", 14],
  ["a.js", "a + b * c + bug + d", "bug", "bug", 6],
]);

steps("byte-runs", [["a.bin", "\0\x01\x02\x03\x04\x05\x06\x07", "\0\x01\x02\x03"]]);

searches("byte-runs", [
  ["a.bin", `${"\x01".repeat(900)}\xff\xfe${"\0".repeat(900)}`, "\xff\xfe", "\xff\xfe", 45],
]);

searches("chunks", [
  ["a.c", numbered(40_000, (at) => `f${at}();\n`), "f4141(", /^[^]{8,32768}$/, 10],
]);

projectSteps("drop-files", [
  [{ "a.c": "a;", "lib/b.c": "b;", "lib/c.c": "c;" }, { "a.c": "a;" }],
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
