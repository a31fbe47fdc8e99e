import { assertEquals, assertLessOrEqual } from "@std/assert";
import { deleteRuns } from "../../src/passes/delete/runs.ts";
import { dropUnused } from "../../src/passes/eliminate/unused.ts";
import { stopAtDifference } from "../../src/passes/extract/difference.ts";
import { probe } from "../../src/passes/extract/probe.ts";
import { knownValues } from "../../src/passes/replace/known_values.ts";
import { reduceText, solid } from "../reducing.ts";
import { numbered, only } from "./examples.ts";
import { failsWith } from "./real_programs.ts";

const differ = (path, one, other) =>
  failsWith(path, `(${one}) >a && (${other}) >b && ! cmp -s a b && echo differ >&2`, "differ");

for (const compiler of ["gcc", "tcc"]) {
  Deno.test(`under ${compiler}, all that runs after the first difference goes in one test`, () => {
    const start = "int printf(const char *, ...);\nint g[2], *p = g;\n";
    const text = `${start}int sum;
void (hash)(int v) { sum = sum * 31 + v; }
void step(void) {
  *p = (char)255;
  g[1] = g[0];
  hash(g[1]);
}
int main(void) {
  step();
  hash(*p);
  printf("%x", sum);
  return 0;
}
`;
    const run = (flag) => `${compiler} ${flag} a.c -o a.out && ./a.out`;
    const test = differ("a.c", run("-fsigned-char"), run("-funsigned-char"));
    const result = reduceText("a.c", text, test, only([probe, stopAtDifference], {}));
    const step = `void step(void) { *p = (char)255; printf("%d", g[0]); }`;
    assertEquals(solid(result.text), solid(`${start}${step} int main(void) { step(); return 0; }`));
    assertLessOrEqual(result.calls, 4);
  });
}

Deno.test("many calls become what they returned in one test, and their functions go", () => {
  const functions = numbered(12, (at) => `def f${at}(a):\n  return a * a + ${at}\n`);
  const text = `${functions}total = ${
    numbered(12, (at) => `f${at}(3) + `)
  }0\nassert total != 174\n`;
  const test = failsWith("a.py", "python3 -IS a.py", "AssertionError");
  const wanted = `total=${numbered(12, (at) => `${9 + at}+`)}0asserttotal!=174`;
  const result = reduceText(
    "a.py",
    text,
    (candidate, { pass }) => pass === "probe" ? test(candidate) : solid(candidate) === wanted,
    only([probe, knownValues], {}),
  );
  assertEquals(solid(result.text), wanted);
});

Deno.test("a program that is run keeps its entry point, unless nothing is left in it", () => {
  const tried = (body) => {
    const texts = [];
    const options = only([deleteRuns, dropUnused], { probed: ["2 int\t0"] });
    reduceText("a.c", `int a;\nint main() {${body}}\n`, (text) => void texts.push(text), options);
    return texts.some((text) => !text.includes("main"));
  };
  assertEquals([tried("bug();"), tried("")], [false, true]);
});
