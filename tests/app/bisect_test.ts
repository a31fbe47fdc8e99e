import { assertEquals, assertLessOrEqual } from "@std/assert";
import fc from "fast-check";
import { bisect } from "../../src/app/since/bisect.ts";

/** Commit "1" follows "0", and so on. `standings` has one for each, from "0". */
async function bisectLine(standings) {
  const commits = standings.map((_, at) => ({ hash: `${at}`, parents: [`${at - 1}`] })).slice(1);
  let tests = 0;
  const bounds = await bisect(commits.reverse(), (hash) => (tests++, standings[hash]));
  return { bounds, tests };
}

Deno.test("the first bad commit is found in few tests, also after some that do not build", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(300), fc.nat(20), fc.nat(300), async (good, unclear, bad) => {
      const { bounds, tests } = await bisectLine([
        ...Array(good + 1).fill("good"),
        ...Array(unclear).fill("unclear"),
        ...Array(bad + 1).fill("bad"),
      ]);
      const suspects = unclear + 1;
      assertEquals(bounds, { good: `${good}`, bad: `${good + suspects}`, suspects });
      assertLessOrEqual(tests, unclear ? 20 : 10);
    }),
    { seed: 1, examples: [[0, 0, 0], [300, 0, 300]] },
  ));

Deno.test("in any history, the bounds are a good commit and a later bad one", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom("good", "bad", "unclear")), async (middle) => {
      const standings = ["good", ...middle, "bad"];
      const { good, bad, suspects } = (await bisectLine(standings)).bounds;
      assertEquals([standings[good], standings[bad], bad - good], ["good", "bad", suspects]);
    }),
    { seed: 1 },
  ));

Deno.test("nothing is named if no commit passes", async () => {
  assertEquals((await bisectLine(["unclear", "unclear", "bad"])).bounds, undefined);
});

Deno.test("a bad merge leads into its branch, unless only the merge fails", async () => {
  const parents = { merge: ["main", "b2"], b2: ["b1"], b1: ["fork"], main: ["fork"], fork: ["0"] };
  const commits = Object.entries(parents).map(([hash, parents]) => ({ hash, parents }));
  const among = (...bad) => bisect(commits, (hash) => bad.includes(hash) ? "bad" : "good");
  assertEquals(await among("merge", "b2", "b1"), { good: "fork", bad: "b1", suspects: 1 });
  assertEquals(await among("merge"), { good: "main", bad: "merge", suspects: 1 });
});
