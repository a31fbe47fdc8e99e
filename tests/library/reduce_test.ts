import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { reduce, reduceCommand, Refusal, Session } from "../../mod.ts";
import { haystack, inSandbox } from "../e2e/harness.ts";

const HAY = haystack(200, { 9: "alpha", 150: "omega" });
const hasBoth = (text: string) => text.includes("alpha") && text.includes("omega");
const squeezed = (text: string) => text.replace(/\s/g, "");
const locked = (name: string, fn: () => void | Promise<void>) =>
  Deno.test({ name, permissions: "none", fn });

locked("text, bytes and files come back in their own form", async () => {
  assertEquals(squeezed((await reduce(HAY, hasBoth)).result), "alphaomega");
  const bytes = await reduce(Uint8Array.of(0, 1, 255, 0, 7), (one) => one.includes(255));
  assertEquals(bytes.result, Uint8Array.of(255));
  const files = await reduce(
    { "a/b.txt": "x alpha", "c.bin": Uint8Array.of(0, 200), "d.txt": "noise" },
    (files) => `${files["a/b.txt"]}`.includes("alpha") && `${files["c.bin"]}`.includes("200"),
    { minify: true },
  );
  assertEquals(files.result, { "a/b.txt": "alpha", "c.bin": Uint8Array.of(200) });
});

locked("jobs bound the pending tests, and do not change the result", async () => {
  let [pending, most, calls] = [0, 0, 0];
  const { result, tests } = await reduce(HAY, async (text) => {
    most = Math.max(most, ++pending);
    for (let turns = calls++ * 7 % 11; turns > 0; turns--) await Promise.resolve();
    pending--;
    return hasBoth(text);
  }, { jobs: 8 });
  assertEquals([result, most, tests], [(await reduce(HAY, hasBoth)).result, 8, calls]);
});

locked("a budget or a signal ends the run with the best so far", async () => {
  const spent = await reduce(HAY, hasBoth, { maxTests: 12 });
  assertEquals([spent.status, spent.tests], ["budget-exhausted", 12]);
  assert(hasBoth(spent.result) && spent.result.length < HAY.length);

  const never = () => new Promise<boolean>(() => {});
  assertEquals((await reduce(HAY, never, { maxMilliseconds: 1 })).status, "budget-exhausted");

  const stopper = new AbortController();
  const types: string[] = [];
  const stopped = await reduce(HAY, hasBoth, {
    signal: stopper.signal,
    onEvent({ type }) {
      types.push(type);
      if (type === "improved") stopper.abort();
    },
  });
  assertEquals(
    [stopped.status, types[0], types.slice(-2)],
    ["cancelled", "started", ["improved", "finished"]],
  );
  assert(hasBoth(stopped.result) && stopped.result.length < HAY.length);
});

locked("bad input is refused, and a test's own error comes through", async () => {
  await assertRejects(() => reduce(HAY, () => false), Refusal, "rejects the original");
  await assertRejects(() => reduce({ "../a": "x" }, () => true), Refusal, "../a");
  await assertRejects(() => reduce(null as never, () => true), Refusal, "a string, a Uint8Array");
  const bad = [{ jobs: 0 }, { maxTests: NaN }, { maxMilliseconds: -1 }, { effort: "huge" }];
  for (const options of [...bad, { strategy: "best" }, { language: "klingon" }]) {
    await assertRejects(() => reduce(HAY, hasBoth, options as never), Refusal);
  }
  const throwsLater = (text: string) => text === HAY || Promise.reject(new RangeError("mine"));
  await assertRejects(() => reduce(HAY, throwsLater), RangeError, "mine");
});

locked("a session repeats its request, and takes a forecast's verdicts in any order", async () => {
  const session = new Session(HAY);
  assertEquals(session.next()!.id, session.next()!.id);
  assertThrows(() => session.record(new Session(HAY).next()!, "interesting"), TypeError);
  while (session.next()) {
    for (const request of session.forecast().take(5).toArray().reverse()) {
      session.record(request, hasBoth(request.candidate) ? "interesting" : "uninteresting");
    }
  }
  assertEquals(session.best, (await reduce(HAY, hasBoth)).result);
});

Deno.test("reduceCommand writes nothing unless asked, and throws what it refuses", () =>
  inSandbox({ "in.txt": HAY }, async (box) => {
    const options = { cwd: box.folder, paths: ["in.txt"], command: ["grep", "alpha", "in.txt"] };
    const refusal = await assertRejects(() => reduceCommand(options), Refusal);
    assertEquals(refusal.status, "baseline-failed");
    for (const bad of [{ contains: "alpha" }, { paths: "in.txt" }, { timeoutMilliseconds: 0 }]) {
      const refusal = await assertRejects(() => reduceCommand({ ...options, ...bad } as never));
      assertEquals([refusal.name, refusal.status], ["Refusal", undefined]);
    }
    const { status, result } = await reduceCommand({ ...options, expect: 0 });
    assertEquals([status, result], ["completed", {
      "in.txt": new TextEncoder().encode("alpha\n"),
    }]);
    assertEquals(box.list(), ["in.txt"]);
    await reduceCommand({ ...options, expect: 0, output: "out" });
    await box.mbr(0, ["replay", "out"]);
  }));
