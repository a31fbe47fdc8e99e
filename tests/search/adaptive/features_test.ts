import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { reduceText } from "../../reducing.ts";
import { linesOf, oneByOne, reduceWith, weightsOf } from "../toy_passes.ts";

const count = (text, pattern) => text.match(pattern)?.length ?? 0;
const DEFINITIONS = linesOf(30, (at) => `int v${at};`);
const USES = `void f() { g(${linesOf(30, (at) => `v${at},`)}0); }\n`;

function cutDefinitions(test, options) {
  const passes = [oneByOne("a", /int v\d+;\n/g, { chance: 0.3 })];
  const givens = { passes, weights: weightsOf(passes) };
  return reduceText("a.c", DEFINITIONS + USES, test, {
    skipPasses: ["layout"],
    givens,
    ...options,
  });
}

Deno.test("candidates that orphan a name get few tests where that never works", () => {
  const { text, calls } = cutDefinitions((text) => text.includes(DEFINITIONS));
  assertEquals(text, DEFINITIONS + USES);
  assertLessOrEqual(calls, 20);
});

Deno.test("they all get theirs where it works, and at --effort max", () => {
  assertEquals(cutDefinitions(() => true).text, USES);
  const lastCanGo = (text) => text.includes(DEFINITIONS.replace("int v29;\n", ""));
  assert(!cutDefinitions(lastCanGo, { effort: "max" }).text.includes("int v29"));
});

Deno.test("an edit that loses the failing line waits for those that keep it", () => {
  const text = `${"bug ".repeat(9)}\n${linesOf(3, (at) => `x${at}`)}`;
  const hints = { positions: [{ path: "a.txt", line: 1 }] };
  const asked = [];
  reduceWith([oneByOne("a", /.+\n/g)], text, (text) => {
    asked.push(text.includes("bug"));
    return { verdict: text.includes("bug") ? "interesting" : "uninteresting", hints };
  }, { hints });
  assertEquals(asked.slice(0, 3), [true, true, true]);
});

Deno.test("what holds several needed places is seldom tried", () => {
  const text = linesOf(30, () => "(a b c)");
  const passes = [
    oneByOne("word", /\w/g, { chance: 0.9, discards: true, traits: { isEssential: true } }),
    oneByOne("line", /.+\n/g, { chance: 0.005, stage: "fine" }),
  ];
  const { calls } = reduceWith(passes, text, (text) => count(text, /\w/g) === 90);
  assertLessOrEqual(calls, 95);
});

Deno.test("each question of a round says how far the search has come", () => {
  const outlooks = [];
  reduceText("a.js", "let first = 1; let second = first + bug;\n", (text, { outlook }) => {
    if (outlook) outlooks.push(outlook);
    return /\w+ \+ bug/.test(text);
  });
  assertEquals([...new Set(outlooks.map(({ stage }) => stage))], [
    "cutting",
    "polishing",
    "checking",
  ]);
  assert(outlooks[0].testsLeft > outlooks.at(-1).testsLeft);
});

Deno.test("at the end, what was needed on an earlier text is tried again", () => {
  const text = `${"kept ".repeat(40)}AAAA B `;
  const passes = [oneByOne("a", /A+ |B /g, { discards: true })];
  const run = reduceWith(passes, text, (text) => text.includes("A") || !text.includes("B"));
  assertEquals(run.text, "kept ".repeat(40));
});
