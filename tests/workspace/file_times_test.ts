import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { encode } from "../../src/source/utf8.ts";
import { digestOf, fileTimes, pastTimes } from "../../src/workspace/file_times.ts";

Deno.test("unchanged files keep their times, and changed ones are newer and keep their order", () => {
  const file = fc.record({ age: fc.integer({ min: -50, max: 50 }), isChanged: fc.boolean() });
  const property = fc.property(fc.array(file), (files) => {
    const now = Date.now();
    const original = { size: 3, digest: digestOf([encode("old")]) };
    const originals = new Map(
      files.map(({ age }, at) => [`${at}`, { ...original, modified: (now - age) / 1000 }]),
    );
    const times = fileTimes(
      { originals, support: [] },
      files.map(({ isChanged }, at) => (
        { path: `${at}`, chunks: (isChanged ? ["new"] : ["o", "ld"]).map(encode) }
      )),
    );
    for (const [at, one] of files.entries()) {
      if (!one.isChanged) assertEquals(times.get(`${at}`), now - one.age);
      for (const [to, other] of files.entries()) {
        const expected = Math.sign(one.isChanged - other.isChanged || other.age - one.age);
        assertEquals(Math.sign(times.get(`${at}`) - times.get(`${to}`)), expected);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

Deno.test("times from the future become past ones, in the same order", () => {
  const later = Date.now() + 3_600_000;
  const past = pastTimes([later + 5, 1000, later]);
  assertEquals(past.get(1000), 1000);
  assert(past.get(later) < past.get(later + 5) && past.get(later + 5) < Date.now());
});
