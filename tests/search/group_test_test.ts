import { assertEquals, assertLessOrEqual } from "@std/assert";
import fc from "fast-check";
import { GroupTest, Items } from "../../src/search/group_test.ts";

function isolate(count, needed) {
  const left = new Set(Array(count).keys());
  const test = new GroupTest(Items.alike(count));
  let calls = 0;
  for (const [from, to] of test) {
    calls++;
    if (needed.some((item) => from <= item && item < to)) continue;
    for (let item = from; item < to; item++) left.delete(item);
    test.pass();
  }
  return { left: [...left], calls };
}

Deno.test("a group test leaves just the needed items, in a few calls for each", () => {
  const lists = fc.uniqueArray(fc.nat(999), { maxLength: 40 });
  fc.assert(
    fc.property(lists, (needed) => {
      const { left, calls } = isolate(1000, needed);
      assertEquals(left, needed.toSorted((a, b) => a - b));
      assertLessOrEqual(calls, 8 + 12 * needed.length);
    }),
    { seed: 1 },
  );
});

Deno.test("where all items are needed, it takes little more than a call for each", () => {
  assertLessOrEqual(isolate(200, [...Array(200).keys()]).calls, 210);
  assertEquals(isolate(0, []).calls, 0);
});
