// Tables of what a pass does. The first row of each also shows that the pass earns its place: all
// the other passes together do not get there.

import { assert, assertEquals, assertLessOrEqual, assertNotEquals } from "@std/assert";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { hasAll, reduceFiles, reduceText, solid } from "../reducing.ts";

export const numbered = (count, item) =>
  Array.from({ length: count }, (_, at) => item(at)).join("");

const plain = (texts) => Object.entries(texts).map(([path, text]) => `${path}:${solid(text)}`);
const stageOf = (pass) => ADAPTIVE_PASSES.find(({ name }) => name === pass).stage;

/** The test accepts the one result, so the pass must reach it at once. */
function testStep(pass, title, before, after, isFirst) {
  const isWanted = (texts) => `${plain(texts)}` === `${plain(after)}`;
  const isLastResort = ["last", "max"].includes(stageOf(pass));
  const effort = stageOf(pass) === "max" ? "max" : "normal";
  Deno.test(`${isFirst ? "only " : ""}${pass} ${title}`, () => {
    const run = reduceFiles(before, isWanted, { onlyPasses: [pass], effort });
    assertEquals(plain(run.texts), plain(after));
    assertLessOrEqual(run.calls, isLastResort ? 40 : 12);
    if (!isFirst) return;
    const others = reduceFiles(before, isWanted, { skipPasses: [pass], effort });
    assertNotEquals(plain(others.texts), plain(after), "the other passes get there too");
  });
}

/** Each row is a path, the text before, and the text after. */
export function steps(pass, rows) {
  for (const [index, [path, before, after]] of rows.entries()) {
    const title = `turns ${JSON.stringify(before)} into ${JSON.stringify(after)}`;
    testStep(pass, title, { [path]: before }, { [path]: after }, index === 0);
  }
}

/** Each row is the files before and the files after, as texts by path. */
export function projectSteps(pass, rows) {
  for (const [index, [before, after]] of rows.entries()) {
    testStep(pass, `works across ${Object.keys(before).join(", ")}`, before, after, index === 0);
  }
}

/** Each row is a path, the text before, what the test needs, the text after, and the most calls. */
export function searches(pass, rows) {
  for (const [path, before, needed, after, mostCalls] of rows) {
    Deno.test(`${pass} keeps little but ${JSON.stringify(needed)} of ${path}`, () => {
      const run = reduceText(path, before, hasAll(needed), { onlyPasses: [pass] });
      if (after instanceof RegExp) assert(after.test(run.text), run.text.slice(0, 200));
      else assertEquals(run.text.trim(), after);
      assertLessOrEqual(run.calls, mostCalls);
    });
  }
}
