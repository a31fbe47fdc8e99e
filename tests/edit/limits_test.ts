import { assertEquals } from "@std/assert";
import { neighbours } from "../../src/edit/limits.ts";
import { deleteUses } from "../../src/passes/eliminate/delete_uses.ts";
import { inlineCalls } from "../../src/passes/eliminate/inline_calls.ts";
import { mergeNames } from "../../src/passes/eliminate/merge_names.ts";
import { callDirectly } from "../../src/passes/extract/direct_calls.ts";
import { otherValues } from "../../src/passes/replace/values.ts";
import { rewrite } from "../../src/passes/rewrite.ts";
import { numbered, only } from "../passes/examples.ts";
import { reduceFiles, reduceText, solid } from "../reducing.ts";

/** Edit, path, what makes the file too large for comfort, the text before, and the text after. */
const PAST_LIMITS = [
  [rewrite, "a.rs", numbered(2000, (at) => `f${at}();\n`), "use a::{b};", "use a::b;"],
  [
    mergeNames,
    "a.c",
    numbered(100, (at) => `enum E${at} {};\n`),
    "int a; int b; void f() { g(a, b); }",
    "int a; void f() { g(a, a); }",
  ],
  [
    otherValues,
    "a.c",
    numbered(100, (at) => `void f${at}();\n`),
    "int a; void f() { g(b[0].c); }",
    "int a; void f() { g(a); }",
  ],
  [
    callDirectly,
    "a.c",
    "",
    `${numbered(150, (at) => `void f${at}(int a);`)} void bug() {} void f() { bug(); }
      int main() { f(${numbered(40, (at) => `${at}+`)}0); }`,
    "void bug() {} int main() { bug(); }",
  ],
  [deleteUses, "a.c", "int b;", `int a; void f() { ${"a++;".repeat(300)} }`, "void f() {}"],
  [inlineCalls, "a.js", "", "function f() { g }\nh(f(), f(), f(), f(), f())", "h(g, g, g, g, g)"],
];

for (const [edit, path, ballast, before, after] of PAST_LIMITS) {
  Deno.test(`a large file does not keep ${JSON.stringify(after)} from being reached`, () => {
    const isWanted = (text) => solid(text) === solid(ballast + after);
    const run = reduceText(path, ballast + before, isWanted, only([edit]));
    assertEquals(solid(run.text).slice(solid(ballast).length), solid(after));
  });
}

Deno.test("rewrite finds every match in a large file, wherever its windows end", () => {
  const before = numbered(1000, (at) => `use a${at}::{b};\n`);
  const run = reduceText("a.rs", before, () => true, { onlyPasses: ["rewrite"] });
  assertEquals([run.text, run.calls], [before.replace(/[{}]/g, ""), 1]);
});

Deno.test("merge-files still works on many files", () => {
  const files = Array.from({ length: 50 }, (_, at) => [`f${at + 10}.c`, `int a${at};`]);
  const hasEverything = (texts) => Object.values(texts).join("").match(/int/g).length === 50;
  const run = reduceFiles(Object.fromEntries(files), hasEverything, {
    onlyPasses: ["merge-files"],
  });
  assertEquals(Object.keys(run.texts).length, 1);
});

Deno.test("the longer a list, the fewer neighbours an item has", () => {
  const around = (length, index) => neighbours([...Array(length).keys()], index, 20);
  assertEquals([20, 21, 40, 4000].map((length) => around(length, 0).length), [20, 19, 10, 8]);
  assertEquals(around(4000, 100), [96, 97, 98, 99, 100, 101, 102, 103]);
  assertEquals(around(4000, 3999).at(-1), 3999);
});
