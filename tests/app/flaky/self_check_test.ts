import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { inputOf, type Problem, seededRandom, simulate } from "../../../bench/flaky_tests.ts";
import { reduce } from "../../../mod.ts";
import {
  isReproducible,
  keepsRate,
  runsToRuleOut,
} from "../../../src/app/flaky/sequential_tests.ts";
import { FULL_CHECK } from "../../../src/app/flaky/levels.ts";
import type { Rate } from "../../../src/model/failure_rate.ts";
import { haystack } from "../../e2e/harness.ts";

const HAY = haystack(200, { 9: "alpha", 80: "beta", 150: "omega" });
const hasBug = (text: string) => text.includes("alpha") && text.includes("omega");
const squeezed = (text: string) => text.replace(/\s/g, "");

/** The share of 400 seeded trials in which a sequential test says yes to a true rate. */
function acceptance(rate: number, test: (sample: Rate) => boolean | undefined): number {
  const random = seededRandom(1);
  let accepted = 0;
  for (let trial = 0; trial < 400; trial++) {
    const sample = { hits: 0, runs: 0 };
    do {
      sample.runs++;
      if (random() < rate) sample.hits++;
    } while (test(sample) === undefined);
    if (test(sample)) accepted++;
  }
  return accepted / 400;
}

Deno.test("a failure of 30% is kept, and one of 2% is refused", () => {
  const test = (sample: Rate) => isReproducible(sample, 0.3);
  assertAlmostEquals(acceptance(0.3, test), 1, 0.005);
  assertAlmostEquals(acceptance(0.02, test), 0, 0.005);
});

Deno.test("the full check passes the original's rate, and not 70% of it", () => {
  for (const rate of [0.3, 0.9]) {
    const test = (sample: Rate) => keepsRate(sample, { hits: 1e4 * rate, runs: 1e4 }, FULL_CHECK);
    assertLess(0.93, acceptance(rate, test));
    assertLess(acceptance(0.7 * rate, test), 0.02);
  }
});

Deno.test("a rarer failure takes more runs to rule out", () => {
  assertEquals(runsToRuleOut({ hits: 14, runs: 20 }, 0.001), 7);
  assertLess(50, runsToRuleOut({ hits: 2, runs: 20 }, 0.001));
});

for (
  const [shape, rate, mostCalls] of [["even", 0.3, 4000], ["cliff", 0.7, 8000], [
    "loop",
    0.5,
    4000,
  ]] as const
) {
  Deno.test(`a failure of ${100 * rate}% keeps its rate, in the shape ${shape}`, async () => {
    const problem: Problem = { shape, rate, seed: 1 };
    const { isCompleted, text, calls } = await simulate(problem);
    assert(isCompleted);
    assertLessOrEqual(0.8 * rate, inputOf(problem).rateOf(text));
    assertLess(squeezed(text).length, 60);
    assertLess(calls, mostCalls);
  });
}

Deno.test("a steady test pays at most 3% for the checks", async () => {
  const lines = HAY.split("\n").filter((_, at) => at % 20 === 0);
  let verdicts = 0;
  const { tests, failureRate } = await reduce(
    HAY,
    (text) => lines.every((line) => text.includes(line)),
    {
      onEvent: ({ type }) => void (type === "tested" && verdicts++),
    },
  );
  assertLessOrEqual(tests, 1.03 * (verdicts + 1));
  assertLess(0, failureRate!.result.hits);
});

Deno.test("reduce undoes a lucky accept, wherever it comes and wherever the run stops", async () => {
  for (const luckyCall of [2, 5, 11, 23]) {
    for (const maxTests of [luckyCall + 2, Infinity]) {
      let calls = 0;
      const test = (text: string) => ++calls === luckyCall || hasBug(text);
      const { result, status } = await reduce(HAY, test, maxTests < Infinity ? { maxTests } : {});
      assert(hasBug(result));
      if (status === "completed") assertEquals(squeezed(result), "alphaomega");
    }
  }
});

Deno.test("two lucky accepts are both undone, and the test is still taken for steady", async () => {
  const notices: string[] = [];
  let slips = 0;
  // It slips once at first, and once more after the search has gone back.
  const test = (text: string) => hasBug(text) || slips === notices.length && slips++ < 2;
  const { result } = await reduce(HAY, test, {
    onEvent: (event) => void (event.type === "notice" && notices.push(event.message)),
  });
  assertEquals(squeezed(result), "alphaomega");
  assertEquals(notices.map((text) => text.includes("once and not again")), [true, true]);
});

Deno.test("reduce with repeat refuses a cut that makes the failure rarer, within its jobs", async () => {
  const random = seededRandom(2);
  let [pending, most] = [0, 0];
  const { result } = await reduce(HAY, async (text) => {
    most = Math.max(most, ++pending);
    await Promise.resolve();
    pending--;
    return hasBug(text) && random() < (text.includes("beta") ? 1 : 0.4);
  }, { repeat: 2, jobs: 3 });
  assertEquals([squeezed(result), most], ["alphabetaomega", 3]);
});

Deno.test("a test that fails in a fixed rhythm costs no more than one that fails by chance", async () => {
  for (const rhythm of ["01", "001", "0011110111"]) {
    let calls = 0;
    const test = (text: string) => rhythm[calls++ % rhythm.length] === "1" && hasBug(text);
    const { result, tests } = await reduce(HAY, test);
    assertEquals(squeezed(result), "alphaomega");
    assertLess(tests, 2000);
  }
});

Deno.test("accidents that pass any input do not lose a steady failure", async () => {
  const random = seededRandom(3);
  const { result, status } = await reduce(HAY, (text) => hasBug(text) || random() < 0.1);
  assertEquals([status, squeezed(result)], ["completed", "alphaomega"]);
});
