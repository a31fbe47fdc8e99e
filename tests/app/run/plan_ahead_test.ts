import { assertEquals } from "@std/assert";
import { planAhead } from "../../../src/app/run/plan_ahead.ts";
import { CheckpointPace } from "../../../src/app/run/checkpoint_pace.ts";
import { drive } from "../../../src/app/run/drive.ts";
import { Session } from "../../../src/search/session.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, textsOf } from "../../reducing.ts";

const hasSpareCore = navigator.hardwareConcurrency > 1;

Deno.test("planning ahead stops as soon as the answer has come", async () => {
  const { promise, resolve } = Promise.withResolvers();
  let pieces = 0;
  const work = () => (++pieces === 3 && resolve(), true);
  if (!hasSpareCore) resolve();
  const session = { prospects: () => [{ chance: 0.9, work }] };
  await planAhead(session, { bytes: 10_000 }, promise, new CheckpointPace());
  assertEquals(pieces, hasSpareCore ? 3 : 0);
});

Deno.test("nothing is planned beside a test whose time is the verdict", async () => {
  const input = fileSet({ "a.txt": `${"some line\n".repeat(1000)}bug\n` });
  const meter = { signal: new AbortController().signal, emit() {} };
  const test = ({ candidate }) => {
    const hasBug = textsOf(candidateFiles(candidate))["a.txt"].includes("bug");
    return Promise.resolve({ verdict: hasBug ? "interesting" : "uninteresting" });
  };
  for (const isTimed of [true, false]) {
    let hasPlanned = false;
    const session = new Session(input);
    session.prospects = () => (hasPlanned = true, []);
    await drive(session, { capacity: 1, isTimed, test }, meter);
    assertEquals(hasPlanned, hasSpareCore && !isTimed);
    assertEquals(textsOf(session.best)["a.txt"].trim(), "bug");
  }
});
