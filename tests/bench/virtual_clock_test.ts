import { assertEquals, assertLess, assertThrows } from "@std/assert";
import { numberedLines, scatter, textFile } from "../../bench/haystack.ts";
import { search } from "../../bench/search.ts";
import { simulate } from "../../bench/virtual_clock.ts";
import { Session } from "../../src/search/session.ts";

const lines = numberedLines(200);
const needed = scatter(lines, 4, 1);
const input = textFile("lines.txt", lines);
const test = ([{ bytes }]) => {
  const hasAll = needed.every((line) => new TextDecoder().decode(bytes).includes(line));
  return { verdict: hasAll ? "interesting" : "uninteresting" };
};
const { outcome, answers } = await search(input, { test }, { cap: Infinity });
const answerTo = ({ id }) => answers.get(id);

Deno.test("one virtual worker takes a step for each call and wastes none", () => {
  const expected = { steps: outcome.calls, calls: outcome.calls, wasted: 0 };
  assertEquals(simulate(new Session(input), { workers: 1, answerTo }), expected);
});

Deno.test("more virtual workers take fewer steps, and all their other calls are wasted", () => {
  const finishOrder = (started) => started.toReversed();
  const run = simulate(new Session(input), { workers: 16, answerTo, finishOrder });
  assertLess(run.steps, outcome.calls / 2);
  assertEquals(run.calls - run.wasted, outcome.calls);
});

Deno.test("a search that needs a verdict that nobody has is an error, not a hang", () => {
  const simulation = { workers: 4, answerTo: () => undefined };
  assertThrows(() => simulate(new Session(input), simulation), Error, "no verdict");
});
