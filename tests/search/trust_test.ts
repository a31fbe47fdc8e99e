import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { reduceText } from "../reducing.ts";

const STEPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const FUNCTIONS = STEPS.map((n) => `fn step${n}(a : Int) -> Int { a + ${n} }\n`);
const PROGRAM = `${FUNCTIONS.join("")}fn main {
${STEPS.map((n) => `  println(step${n}(${n}))\n`).join("")}}\n`;

const hasCalls = (text) => STEPS.every((n) => text.includes(`println(step${n}(${n}))`));
const lacksAFunction = (text) => STEPS.some((n) => !text.includes(`fn step${n}(`));

Deno.test("once the test has minded a few faults, a candidate with one gets no test", () => {
  const [normal, max] = ["normal", "max"].map((effort) => {
    let count = 0;
    reduceText("a.mbt", PROGRAM, (text) => {
      if (FUNCTIONS.every((line) => text.includes(line))) return hasCalls(text);
      if (hasCalls(text) && lacksAFunction(text)) count++;
      return { verdict: "uninteresting", hints: { rejection: "name" } };
    }, { effort, onlyPasses: ["delete"] });
    return count;
  });
  assertLessOrEqual(normal, 3);
  assert(max >= STEPS.length, `${max}`);
});

Deno.test("a test that does not mind faults still gets them all", () => {
  const { text } = reduceText("a.mbt", PROGRAM, hasCalls, { onlyPasses: ["delete"] });
  assertEquals(text.match(/fn step/g), null);
});
