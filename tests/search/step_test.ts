import { assertEquals } from "@std/assert";
import { ask, call, once } from "../../src/search/program.ts";
import { Step } from "../../src/search/step.ts";

Deno.test("a step follows each of several answers, and repeats no costly work", () => {
  let costly = 0;
  function* askTwice(path) {
    yield* once(() => costly++);
    for (const _ of [1, 2]) path += (yield* ask({ question: path })).verdict;
    return path;
  }
  const first = Step.first({
    start: ">",
    *turn(path) {
      if (path.length > 3) return undefined;
      yield;
      return yield* call(askTwice, path);
    },
  });
  const after = (verdicts) =>
    [...verdicts].reduce((step, verdict) => step.after({ verdict }), first);
  for (const verdicts of ["aba", "b", "aab", "abb", "baa", ""]) {
    assertEquals(after(verdicts).prompt.question, `>${verdicts}`);
  }
  assertEquals(after("abab").prompt, undefined);
  // Once at the start, and once after each of `ab`, `aa` and `ba`.
  assertEquals(costly, 4);
});
