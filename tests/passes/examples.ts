// Tables of what an edit does. The first row of each also shows that the edit earns its place: all
// the other edits together do not get there.

import { assert, assertEquals, assertLessOrEqual, assertNotEquals } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { hasAll, reduceFiles, reduceText, solid } from "../reducing.ts";

export const numbered = (count, item) =>
  Array.from({ length: count }, (_, at) => item(at)).join("");

const plain = (texts) => Object.entries(texts).map(([path, text]) => `${path}:${solid(text)}`);
const passOf = (edit) => ADAPTIVE_PASSES.find(({ propose }) => propose === edit.propose);

/** By these weights every proposal gets its test, in the order of its pass, so no refit moves a test. */
const HOPEFUL = {
  any: [3, 3, -1],
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7, 8].map((rank) => [`rank: ${rank} or later`, [0, 0, -0.3]]),
  ),
};

/** The options for a search with just these edits. */
export function only(edits, hints) {
  return { skipPasses: ["layout"], givens: { passes: edits.map(passOf), hints, weights: HOPEFUL } };
}

/** The test accepts the one result, so the edit must reach it at once. */
function testStep(edit, title, before, after, isFirst) {
  const isWanted = (texts) => `${plain(texts)}` === `${plain(after)}`;
  const isLastResort = ["last", "max"].includes(edit.stage);
  const effort = edit.stage === "max" ? "max" : "normal";
  Deno.test(`${isFirst ? "only " : ""}${passOf(edit).name} ${title}`, () => {
    const run = reduceFiles(before, isWanted, { ...only([edit]), effort });
    assertEquals(plain(run.texts), plain(after));
    assertLessOrEqual(run.calls, isLastResort ? 40 : 12);
    if (!isFirst) return;
    const passes = ADAPTIVE_PASSES.filter((pass) => pass !== passOf(edit));
    const others = reduceFiles(before, isWanted, { givens: { passes, weights: HOPEFUL }, effort });
    assertNotEquals(plain(others.texts), plain(after), "the other edits get there too");
  });
}

/** Each row is a path, the text before, and the text after. */
export function steps(edit, rows) {
  for (const [index, [path, before, after]] of rows.entries()) {
    const title = `turns ${JSON.stringify(before)} into ${JSON.stringify(after)}`;
    testStep(edit, title, { [path]: before }, { [path]: after }, index === 0);
  }
}

/** Each row is the files before and the files after, as texts by path. */
export function projectSteps(edit, rows) {
  for (const [index, [before, after]] of rows.entries()) {
    testStep(edit, `works across ${Object.keys(before).join(", ")}`, before, after, index === 0);
  }
}

/** Each row is a path, the text before, what the test needs, the text after, and the most calls. */
export function searches(edit, rows) {
  for (const [path, before, needed, after, mostCalls] of rows) {
    Deno.test(`${passOf(edit).name} keeps little but ${JSON.stringify(needed)} of ${path}`, () => {
      const run = reduceText(path, before, hasAll(needed), only([edit]));
      if (after instanceof RegExp) assert(after.test(run.text), run.text.slice(0, 200));
      else assertEquals(run.text.trim(), after);
      assertLessOrEqual(run.calls, mostCalls);
    });
  }
}
