import { assert, assertEquals, assertLessOrEqual } from "@std/assert";
import { replace } from "../../../src/edit/changes.ts";
import { single } from "../../../src/edit/pass.ts";
import { hasAll } from "../../reducing.ts";
import { linesOf, oneByOne, placesOf, reduceWith } from "../toy_passes.ts";

const expand = oneByOne("expand", /call/g, { text: "a;b;bug;", traits: { isDetour: true } });

Deno.test("a detour is kept when it ends smaller", () => {
  const passes = [expand, oneByOne("cut", /[ab];|;$/g)];
  const run = reduceWith(passes, "call", (text) => /call|bug/.test(text));
  assertEquals(run.text, "bug");
});

Deno.test("a detour that stays larger is left after a few tests, and changes nothing", () => {
  const long = oneByOne("expand", /call/g, {
    text: linesOf(99, (at) => `n${at}`),
    traits: { isDetour: true },
  });
  const test = (text) => text === "call" || text.match(/n/g).length === 99;
  const run = reduceWith([long, oneByOne("cut", /n\d+/g)], "call", test);
  assertEquals(run.text, "call");
  assertLessOrEqual(run.calls, 13);
});

const asking = {
  name: "ask",
  description: "",
  *propose(document) {
    const [value] = document.clues.probed ?? [];
    for (const place of placesOf(document, /compute\(\)/g)) {
      yield value
        ? single("value", [place], 8, () => [replace(place, value)])
        : { ...single("probe", [place], 8, () => [replace(place, "?")]), isProbe: true };
    }
  },
};

Deno.test("what a probe prints reaches the passes, and the probe is never the result", () => {
  const test = (_, { isProbe }) => ({
    verdict: "interesting",
    hints: isProbe ? { probed: ["42"] } : undefined,
  });
  assertEquals(reduceWith([asking], "compute()", test, { hints: {} }).text, "42");
  assertEquals(reduceWith([asking], "compute()", () => true, { hints: {} }).text, "compute()");
});

Deno.test("a test that has no output is sent no probe", () => {
  assertEquals(reduceWith([asking], "compute()", () => true).calls, 0);
});

Deno.test("a proposal is amended with all that its rejections have missed", () => {
  const pass = {
    name: "only",
    description: "",
    *propose(document) {
      const [all] = placesOf(document, /^.+/g);
      const amend = (missing) => [replace(all, missing.join(" "))];
      yield { ...single("", [all], 9, () => amend([])), amend };
    },
  };
  const test = (text) => {
    const missing = ["b", "d"].find((word) => !text.includes(word));
    return !missing || { verdict: "uninteresting", hints: { missing: [missing] } };
  };
  const run = reduceWith([pass], "a b c d e", test);
  assert(hasAll("b", "d")(run.text));
  assertEquals(run.text, "b d");
  assertLessOrEqual(run.calls, 4);
});

Deno.test("what could not go before a detour is tried again on it", () => {
  const passes = [expand, oneByOne("cut", /definition;/g)];
  const test = (text) => text.includes("bug") || text === "definition;call";
  assertEquals(reduceWith(passes, "definition;call", test).text, "a;b;bug;");
});
