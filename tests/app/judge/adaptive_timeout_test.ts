import { assert, assertEquals } from "@std/assert";
import { AdaptiveTimeout } from "../../../src/app/judge/adaptive_timeout.ts";

/** Plays runs of these lengths. A run that ends within its limit is a good one. */
function play(lengths: number[]) {
  const timeout = new AdaptiveTimeout();
  timeout.learn(300);
  const cut: number[] = [];
  let [spent, hung] = [0, 0];
  for (const length of lengths) {
    const taken = Math.min(length, timeout.within(timeout.allowance));
    timeout.charge(taken, taken < length);
    spent += taken;
    if (taken === length) timeout.learn(length);
    else [hung] = [hung + taken, cut.push(length)];
  }
  return { share: hung / spent, lost: cut.filter(Number.isFinite) };
}

const runs = (count: number, hangsEvery: number) =>
  Array.from({ length: count }, (_, at) => at % hangsEvery === 0 ? Infinity : 300);

Deno.test("when one candidate in fifteen hangs, hangs take under a fifth of the time", () => {
  assert(play(runs(300, 15)).share < 0.2);
});

Deno.test("a good run of ten times the usual length is kept while hangs are rare", () => {
  assertEquals(play([300, 3000]).lost, []);
  assertEquals(play([...runs(400, 200), 3000]).lost, []);
});

Deno.test("once a good run has been slow, slow runs are kept however many hang", () => {
  assertEquals(play([1500, ...runs(300, 5), 1500]).lost, []);
});
