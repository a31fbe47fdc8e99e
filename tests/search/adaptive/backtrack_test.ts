import { assertEquals, assertLessOrEqual } from "@std/assert";
import { deleteRuns } from "../../../src/passes/delete/runs.ts";
import { only } from "../../passes/examples.ts";
import { hasAll, reduceText, solid } from "../../reducing.ts";

const LONG = "theLongInstanceOfTheFailure();";
const SHORT = "brief();";
const FILLER = "somethingElse();\n".repeat(12);
const TEXT = `${LONG}\n${FILLER}${SHORT}\n`;

function reduce(test, effort) {
  return reduceText("a.js", TEXT, test, { ...only([deleteRuns]), effort });
}

Deno.test("going back finds the instance of a failure that the first cuts took", () => {
  const hasEither = (text) => text.includes(LONG) || text.includes(SHORT);
  const run = reduce(hasEither);
  assertEquals(solid(run.text), SHORT);
  assertLessOrEqual(run.calls, 16);
  assertEquals(solid(reduce(hasEither, "quick").text).startsWith(LONG), true);
});

Deno.test("with one instance, going back costs one test for each part of the result", () => {
  const candidates = [];
  const run = reduce((text) => candidates.push(text) && hasAll(LONG)(text));
  assertEquals(solid(run.text), LONG);
  const without = candidates.filter((text) => text.includes(SHORT) && !text.includes(LONG));
  assertEquals(without.map(solid), [solid(FILLER + SHORT)]);
});

Deno.test("going back deletes nothing that the passes would not", () => {
  const options = only([deleteRuns]);
  const [pass] = options.givens.passes;
  const sparing = (document) =>
    [...pass.propose(document)].flatMap((proposal) =>
      proposal.units.flatMap(({ file, start, end }, at) =>
        file.text.slice(start, end).includes("Long") ? [] : {
          ...proposal,
          keepsOne: false,
          units: [proposal.units[at]],
          key: [proposal.units[at]],
          change: () => proposal.change(at, at + 1),
        }
      )
    );
  const givens = { ...options.givens, passes: [{ ...pass, propose: sparing }] };
  const run = reduceText("a.js", TEXT, () => true, { ...options, givens });
  assertEquals(solid(run.text), LONG);
});
