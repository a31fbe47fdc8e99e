import {
  assert,
  assertEquals,
  assertLessOrEqual,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import fc from "fast-check";
import { e2e, haystack, type Sandbox, until } from "./harness.ts";

const KILLS = Number(Deno.env.get("MBR_KILLS") ?? 4);
const TEST = '#!/bin/sh\necho >> "$TOP/calls"\n' +
  "for word in alpha beta omega; do grep -rqs $word in || exit 1; done\n";
const ONE_FILE = { "test.sh": TEST, "in": haystack(200, { 9: "alpha", 90: "beta", 170: "omega" }) };
const SEVERAL = {
  "test.sh": TEST,
  "in/a.txt": haystack(40, { 9: "alpha" }),
  "in/b.txt": haystack(40, {}),
  "in/deep/c.txt": haystack(40, { 3: "beta", 30: "omega" }),
  "in/deep/er/d.txt": haystack(40, {}),
};

/** Its calls are counted, so it turns off the check that repeats a run which a busy machine delayed. */
const run = (
  box: Sandbox,
  ...more: string[]
) => [
  "in",
  "--expect",
  "0",
  "--allow-new-errors",
  "--env",
  `TOP=${box.top}`,
  ...more,
  "--",
  "./test.sh",
];
const plainRun = (
  box: Sandbox,
  ...more: string[]
) => ["in", "--expect", "0", ...more, "--", ...box.finds({ "in": ["alpha", "beta", "omega"] })];
const calls = (box: Sandbox) => box.exists("../calls") ? box.bytes("../calls").length : 0;

/** A kill just before the watcher starts leaves a scratch folder, but one with no copy in it. */
function holdsCopy(box: Sandbox): boolean {
  const args = [box.tmp, "-mindepth", "2", "-type", "d"];
  return new Deno.Command("find", { args }).outputSync().stdout.length > 0;
}

for (const [name, files] of [["one file", ONE_FILE], ["several files", SEVERAL]] as const) {
  e2e(
    `a run on ${name} that is killed at any moment resumes to the same bytes`,
    files,
    async (box) => {
      await box.mbr(0, run(box, "-j1", "-o", "whole"));
      const unbroken = calls(box);
      const moment = fc.tuple(fc.nat(unbroken), fc.nat(9), fc.constantFrom("1", "3"));
      const moments = fc.sample(moment, { seed: 4, numRuns: KILLS, unbiased: true });
      for (const [index, [call, delay, jobs]] of moments.entries()) {
        const [out, before] = [`out-${index}`, calls(box)];
        const { child, finished } = box.start(run(box, "-j", jobs, "-o", out));
        let ended = false;
        finished.then(() => ended = true);
        await until(
          "the moment",
          () => ended || box.exists(`${out}/state/run.json`) && calls(box) >= before + call,
        );
        await new Promise((resolve) => setTimeout(resolve, delay));
        try {
          child.kill("SIGKILL");
        } catch {
          // It had finished, which is a moment like any other.
        }
        await finished;
        const killed = calls(box) - before;
        await box.mbr(0, ["replay", out]);
        const replayed = calls(box);
        await box.mbr(0, ["resume", out]);
        assertEquals(box.tree(`${out}/reduced`), box.tree("whole/reduced"));
        // The call in flight, the check of the best, and checks that were cut short.
        if (jobs === "1") assertLessOrEqual(killed + calls(box) - replayed, unbroken + 4);
      }
      await until("the copies are gone", () => !holdsCopy(box));
    },
    { posix: true },
  );
}

e2e("budgets stop a run, and resume needs nothing but the folder", ONE_FILE, async (box) => {
  const whole = await box.mbr(0, plainRun(box, "-o", "whole"));
  const { stderr } = await box.mbr(4, plainRun(box, "--max-tests", "15", "-j", "4"));
  assertStringIncludes(stderr, "mbr resume mbr-out");
  assertEquals([box.report().status, box.report().tests.executed], ["budget-exhausted", 15]);

  Deno.removeSync(box.path("in"));
  Deno.renameSync(box.path("mbr-out"), box.path("moved é"));
  await box.mbr(4, ["resume", "moved é", "--max-tests", "5"]);
  assertEquals(box.report("moved é").tests.executed, 20);
  for (const log of ["state/journal", "events.ndjson"]) {
    Deno.writeTextFileSync(box.path(`moved é/${log}`), "half a li", { append: true });
  }
  box.write("moved é/reduced/in", "damaged");
  assertEquals((await box.mbr(0, ["resume", "moved é", "-j1"])).stdout, whole.stdout);
  assertEquals(box.tree("moved é/reduced"), box.tree("whole/reduced"));
});

e2e("a journal of another version continues from the best result", ONE_FILE, async (box) => {
  await box.mbr(4, plainRun(box, "--max-tests", "25"));
  const { bytes } = box.report().final;
  box.write(
    "mbr-out/state/journal",
    box.read("mbr-out/state/journal").replace(/search \d+/, "search 0"),
  );
  const { stderr } = await box.mbr(4, ["resume", "mbr-out", "--max-tests", "5"]);
  assertStringIncludes(stderr, "another version");
  assertLessOrEqual(box.report().final.bytes, bytes);
  const last = await box.mbr(0, ["resume", "mbr-out"]);
  assert(!last.stderr.includes("journal"));
  assertEquals(last.stdout.replace(/\s/g, ""), "alphabetaomega");
});

e2e(
  "replay and resume notice that the failure is gone, and lose nothing",
  ONE_FILE,
  async (box) => {
    box.write("../tool", "sound");
    const test = box.finds({ "in": "alpha", [box.path("../tool")]: "sound" });
    await box.mbr(4, ["in", "--expect", "0", "--max-tests", "8", "--", ...test]);
    const kept = () => [box.tree("mbr-out/reduced"), box.read("mbr-out/state/journal")];
    const before = kept();
    box.write("../tool", "broken");
    for (const subcommand of ["replay", "resume"]) {
      assertMatch(
        (await box.mbr(3, [subcommand, "mbr-out"])).stderr,
        /no longer shows the failure/,
      );
    }
    assertEquals(kept(), before);
  },
);

e2e("replay moves a result that was changed by hand aside", { "a.txt": "a\nb\n" }, async (box) => {
  await box.mbr(0, ["a.txt", "--expect", "0", "--", ...box.finds({ "a.txt": "b" })]);
  const result = box.tree("mbr-out/reduced");
  await box.mbr(0, ["replay", "mbr-out"]);
  assertEquals(box.exists("mbr-out/reduced.edited"), false);
  box.write("mbr-out/reduced/a.txt", "mine");
  await box.mbr(0, ["replay", "mbr-out"]);
  assertEquals(box.tree("mbr-out/reduced.edited"), { "a.txt": "mine" });
  assertEquals(box.tree("mbr-out/reduced"), result);
});

e2e("a run that stopped before its start-up checks makes all of them when resumed", {
  "a.sh": "sleep 0.5\n. ./lib.sh\n",
  "lib.sh": "true\n",
}, async (box) => {
  await box.mbr(4, ["a.sh", "--max-time", "5ms", "--", "bash", "a.sh"]);
  const { stderr } = await box.mbr(3, ["resume", "mbr-out"]);
  assertEquals(stderr.includes("--with lib.sh"), true, stderr);
}, { posix: true });
