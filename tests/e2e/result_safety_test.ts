import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { BY_LINES, e2e, haystack, isWindows, type Sandbox, until } from "./harness.ts";

const HAY = haystack(60, { 9: "alpha" });
/** It waits, once the input has shrunk, until the test lets it go on. */
const GATED = `if (read("p/in.txt") && read("p/in.txt").split("\\n").length < 6) {
  once("waiting");
  while (!exists(outside("go"))) await sleep(0.02);
}
exit(exists("p/support.txt") && has("p/in.txt", "alpha") ? 0 : 1);`;
const FILES = { "p/in.txt": HAY, "p/support.txt": "kept\n" };
/** Wine does not let a folder go while a file in it is open. */
const WHILE_OPEN = { posix: true };

async function startAndPause(box: Sandbox, ...args: string[]) {
  const run = box.start([
    ...["-j1", "--timeout", "60s", "--expect", "0", ...BY_LINES, ...args],
    ...["--with", "p/support.txt", "--", ...box.script(GATED)],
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
  const test = box.program("test", box.script(GATED));
  const refused = await Promise.all([
    box.mbr(2, ["--in-place", "p/in.txt", "--", test]),
    // On Windows a run on a folder does not meet one on a file inside it.
    box.mbr(2, ["--in-place", isWindows ? "P\\IN.TXT" : "p", "--", test]),
    box.mbr(1, ["creduce", test, "p/in.txt"]),
  ]).finally(finish);
  for (const { stderr } of refused) assertStringIncludes(stderr, "another mbr is changing");
  assertEquals(box.list(), ["mbr-out", "p", test.slice(2)]);
  assertEquals(box.list("p"), ["in.txt", "in.txt.orig", "support.txt"]);
});

e2e("a result folder that is deleted during the run is made again", FILES, async (box) => {
  const finish = await startAndPause(box, "p/in.txt");
  Deno.removeSync(box.path("mbr-out"), { recursive: true });
  const { code, stderr } = await finish();
  assertEquals(code, 5);
  assertStringIncludes(stderr, "was deleted or moved during the run");
  assert(box.read("mbr-out/reduced/p/in.txt").length < HAY.length);
  await box.mbr(0, ["resume", "mbr-out"]);
  assertEquals(box.tree("mbr-out/reduced/p"), { "in.txt": "alpha\n", "support.txt": "kept\n" });
}, WHILE_OPEN);

e2e("whatever has taken its name is left alone", FILES, async (box) => {
  const finish = await startAndPause(box, "p/in.txt");
  Deno.removeSync(box.path("mbr-out"), { recursive: true });
  box.write("mbr-out/state/lock", "");
  assertStringIncludes(
    (await finish()).stderr,
    `result: ${box.path("mbr-out-2")}`,
  );
  assertEquals(box.tree("mbr-out"), { "state/lock": "" });
  assertStringIncludes(box.read("mbr-out-2/reduced/p/in.txt"), "alpha");
}, WHILE_OPEN);

e2e("a deleted reduced/ is whole again at the end", FILES, async (box) => {
  const finish = await startAndPause(box, "p/in.txt");
  Deno.removeSync(box.path("mbr-out/reduced"), { recursive: true });
  assertEquals((await finish()).code, 0);
  assertEquals(box.list("mbr-out/reduced/p"), ["in.txt", "support.txt"]);
});
