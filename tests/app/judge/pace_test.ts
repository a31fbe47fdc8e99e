import { assertEquals } from "@std/assert";
import { Pace } from "../../../src/app/judge/pace.ts";

const took = (milliseconds, processorMilliseconds) => (
  { outcome: { kind: "exit", code: 0 }, milliseconds, processorMilliseconds }
);

/** Judges a run of a test that waits 200 ms and works for 10. Another run would take `again`. */
async function judged(run, again) {
  const [original, candidate] = [took(210, 10), {}];
  let runs = 0;
  const once = (given) => (runs++, Promise.resolve(given === candidate ? again : original));
  const pace = new Pace(original, { once, original: [] });
  return { isSlow: await pace.isSlow(candidate, run, { budgeted: true }), runs };
}

Deno.test("a run that hides its processor time and is as quick as ever is not run again", async () => {
  assertEquals(await judged(took(215), took(215)), { isSlow: false, runs: 0 });
});

Deno.test("one that was held up is cleared by a second run, even if that hides it too", async () => {
  assertEquals(await judged(took(400), took(215)), { isSlow: false, runs: 1 });
});

Deno.test("a slow candidate is found though its first run hid its processor time", async () => {
  assertEquals(await judged(took(300), took(300, 100)), { isSlow: true, runs: 4 });
});
