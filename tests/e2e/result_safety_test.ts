import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { e2e, haystack, type Sandbox, until } from "./harness.ts";

const HAY = haystack(60, { 9: "alpha" });
/** It waits, once the input has shrunk, until the test lets it go on. */
const GATED = `#!/bin/sh
if [ -s p/in.txt ] && [ "$(wc -l < p/in.txt)" -lt 5 ]; then
  : > "$TOP/waiting"
  until [ -e "$TOP/go" ]; do sleep 0.02; done
fi
[ -e p/support.txt ] && grep -q alpha p/in.txt`;
const FILES = { "p/in.txt": HAY, "p/support.txt": "kept\n", "test.sh": GATED };

async function startAndPause(box: Sandbox, ...args: string[]) {
  const run = box.start([
    ...["-j1", "--timeout", "60s", "--expect", "0", "--env", `TOP=${box.top}`, ...args],
    ...["--with", "p/support.txt", "--", "./test.sh"],
  ]);
  await until("the run waits", () => box.exists("../waiting"));
  return () => {
    box.write("../go", "");
    return run.finished;
  };
}

e2e("a second run in place on the same file is refused, by whatever name", FILES, async (box) => {
  const finish = await startAndPause(box, "--in-place", "p/in.txt");
  assert(box.read("p/in.txt").length < HAY.length);
  const refused = await Promise.all([
    box.mbr(2, ["--in-place", "p/in.txt", "--", "false"]),
    box.mbr(2, ["--in-place", "p", "--", "false"]),
    box.mbr(1, ["creduce", "./test.sh", "p/in.txt"]),
  ]).finally(finish);
  for (const { stderr } of refused) assertStringIncludes(stderr, "another mbr is changing");
  assertEquals(box.list(), ["mbr-out", "p", "test.sh"]);
  assertEquals(box.list("p"), ["in.txt", "in.txt.orig", "support.txt"]);
}, { posix: true });

e2e("a result folder that is deleted during the run is made again", FILES, async (box) => {
  const finish = await startAndPause(box, "p/in.txt");
  Deno.removeSync(box.path("mbr-out"), { recursive: true });
  const { code, stderr } = await finish();
  assertEquals(code, 5);
  assertStringIncludes(stderr, "was deleted or moved during the run");
  assert(box.read("mbr-out/reduced/p/in.txt").length < HAY.length);
  await box.mbr(0, ["resume", "mbr-out"]);
  assertEquals(box.tree("mbr-out/reduced/p"), { "in.txt": "alpha\n", "support.txt": "kept\n" });
}, { posix: true });

e2e("whatever has taken its name is left alone", FILES, async (box) => {
  const finish = await startAndPause(box, "p/in.txt");
  Deno.removeSync(box.path("mbr-out"), { recursive: true });
  box.write("mbr-out/state/lock", "");
  assertStringIncludes(
    (await finish()).stderr,
    `result: ${box.path("mbr-out-2")}/reduced/p/in.txt`,
  );
  assertEquals(box.tree("mbr-out"), { "state/lock": "" });
  assertStringIncludes(box.read("mbr-out-2/reduced/p/in.txt"), "alpha");
}, { posix: true });

e2e("a deleted reduced/ is whole again at the end", FILES, async (box) => {
  const finish = await startAndPause(box, "p/in.txt");
  Deno.removeSync(box.path("mbr-out/reduced"), { recursive: true });
  assertEquals((await finish()).code, 0);
  assertEquals(box.list("mbr-out/reduced/p"), ["in.txt", "support.txt"]);
}, { posix: true });
