import { assertEquals, assertLessOrEqual } from "@std/assert";
import { manyFiles, numberedLines, scatter } from "../../bench/haystack.ts";
import { hasAll, reduceFiles, reduceText, solid, textsOf } from "../reducing.ts";

Deno.test("50 needed lines among 10,000 are isolated in at most 750 calls", () => {
  const lines = numberedLines(10_000);
  const needed = scatter(lines, 50, 1).sort();
  let [calls, isolatedAfter] = [0, Infinity];
  const run = reduceText("a.txt", `${lines.join("\n")}\n`, (text) => {
    calls++;
    const present = new Set(text.match(/.+/g));
    if (!needed.every((line) => present.has(line))) return false;
    if (present.size === needed.length) isolatedAfter = Math.min(isolatedAfter, calls);
    return true;
  });
  assertEquals(run.text, `${needed.join("\n")}\n`);
  assertLessOrEqual(isolatedAfter, 750);
});

Deno.test("three needed files among 2,000 are found in at most 120 calls", () => {
  const needed = scatter(numberedLines(2000), 3, 1).sort();
  const run = reduceFiles(
    textsOf(manyFiles(2000)),
    (texts) => hasAll(...needed)(Object.values(texts).join()),
  );
  assertEquals(Object.values(run.texts), needed.map((line) => `${line}\n`));
  assertLessOrEqual(run.calls, 120);
});

Deno.test("more effort never gives a larger result, and quick takes far fewer calls", () => {
  const text = Array.from(
    { length: 30 },
    (_, at) => `function f${at}(a, b) { return g(a + ${at}, b) }\n`,
  ).join("");
  const test = (candidate) => hasAll("f7(a", "g(a + 7", "+ 21, b", "tion f28")(candidate);
  const [quick, normal, max] = ["quick", "normal", "max"].map((effort) =>
    reduceText("a.js", text, test, { effort })
  );
  assertLessOrEqual(solid(max.text).length, solid(normal.text).length);
  assertLessOrEqual(solid(normal.text).length, solid(quick.text).length);
  assertLessOrEqual(quick.calls, normal.calls / 2);
});

for (const strategy of ["adaptive", "classic"]) {
  Deno.test(`${strategy} never changes a keep region`, () => {
    const kept = "/* mbr:keep-begin */\r\nint   count =  10; // why\r\n\r\n/* mbr:keep-end */\r\n";
    const files = { "a.c": `int before;\r\n${kept}int after = count;\r\n`, "b.c": "bug(1, 2);" };
    const run = reduceFiles(files, (texts) => {
      assertEquals(texts["a.c"].includes(kept), true);
      return texts["b.c"]?.includes("bug");
    }, { strategy });
    assertEquals([run.texts["a.c"].trim(), run.texts["b.c"].trim()], [kept.trim(), "bug"]);
  });
}
