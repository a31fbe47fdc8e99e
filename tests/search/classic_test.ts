import { assertEquals, assertLessOrEqual } from "@std/assert";
import { passCatalog } from "../../src/search/catalog.ts";
import { hasAll, reduceText } from "../reducing.ts";

/** In their order: pass, before, what the test needs, after. */
const PASSES = [
  ["ddmin", "a\nb\nbug\nc\nd\n", "bug", "bug\n"],
  ["line-block", "a\nb\nc\nd\nbug\n", "bug", "c\nd\nbug\n"],
  ["line", "a\nbug\nb\n", "bug", "bug\n"],
  ["blank-line", "a\n\n  \nbug\n", "bug", "a\nbug\n"],
  ["line-comment", "bug// a\n", "bug", "bug\n"],
  ["block-comment", "/* a */bug", "bug", "bug"],
  ["doc-comment", "/// a\nbug", "bug", "\nbug"],
  ["trim-edge", "a\nb\nbug\nc\n", "bug", "bug\n"],
  ["balanced", "f(a, [b])(bug)", "bug", "f()(bug)"],
  ["token-range", "a+b+bug", "bug", "bug"],
  ["token", "a+bug", "bug", "bug"],
  ["string", '"abc"+bug', "bug", '""+bug'],
  ["number", "4096+bug", "bug", "0+bug"],
];

for (const [pass, before, needed, after] of PASSES) {
  Deno.test(`classic ${pass} turns ${JSON.stringify(before)} into ${JSON.stringify(after)}`, () => {
    const run = reduceText("a.mbt", before, hasAll(needed), {
      strategy: "classic",
      onlyPasses: [pass],
    });
    assertEquals(run.text, after);
    assertLessOrEqual(run.calls, 8);
  });
}

Deno.test("classic has these passes, in this order", () => {
  const own = passCatalog().filter(({ strategy }) => strategy === "classic");
  assertEquals(own.map(({ name }) => name), PASSES.map(([name]) => name));
});

Deno.test("ddmin tries complements, finer after rejections and coarser after an acceptance", () => {
  const tried = [];
  reduceText("a.txt", "1\n2\n3\n4\n5\n6\n7\n8\n", (text) => {
    tried.push(text.replaceAll("\n", ""));
    return hasAll("1", "7")(text);
  }, { strategy: "classic", onlyPasses: ["ddmin"] });
  assertEquals(tried.slice(0, 6), ["5678", "1234", "345678", "125678", "1278", "78"]);
});
