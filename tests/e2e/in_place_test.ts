import { assert, assertEquals, assertMatch } from "@std/assert";
import { BY_LINES, e2e, haystack, isWindows, keepsMode, MBR } from "./harness.ts";

const HAY = haystack(200, { 9: "alpha" });
const onFile = (box) => ["--in-place", "--expect", "0", "in.txt", "--", ...alphaIn(box, "in.txt")];
const alphaIn = (box, path) => box.finds({ [path]: "alpha" });

e2e("--in-place saves under the first free name, and keeps the mode", {
  "in.txt": HAY,
  "in.txt.orig": "older",
}, async (box) => {
  const assertMode = keepsMode(box, "in.txt", 0o750);
  await box.mbr(0, onFile(box));
  assertEquals(box.list(), ["in.txt", "in.txt.orig", "in.txt.orig.2", "mbr-out"]);
  assertEquals([box.read("in.txt.orig"), box.read("in.txt.orig.2")], ["older", HAY]);
  assertEquals(box.read("in.txt").trim(), "alpha");
  assertMode("in.txt");
});

e2e("--in-place on a folder saves all of it, and changes only what is reducible", {
  "p/a.txt": HAY,
  "p/sub/b.txt": "noise\n",
  "p/notes.log": "not copied\n",
}, async (box) => {
  const before = box.tree("p");
  const options = ["--in-place", "--exclude", "*.log", "--expect", "0"];
  await box.mbr(0, ["p/", "p/a.txt", ...options, "--", ...alphaIn(box, "p/a.txt")]);
  assertEquals(box.tree("p.orig"), before);
  assertEquals(Object.keys(box.tree("p")), ["a.txt", "notes.log"]);
  assertEquals(box.read("p/a.txt").trim(), "alpha");
});

e2e("a refused run saves and changes nothing", { "in.txt": "nothing\n" }, async (box) => {
  await box.mbr(3, onFile(box));
  assertEquals([box.read("in.txt"), box.exists("in.txt.orig")], ["nothing\n", false]);
});

e2e(
  "resume goes on in place, and first saves what the user has changed",
  { "in.txt": HAY },
  async (box) => {
    await box.mbr(4, ["--max-tests", "9", "-j1", ...onFile(box)]);
    assert(box.read("in.txt").length < HAY.length);
    await box.mbr(4, ["resume", "mbr-out", "--max-tests", "2"]);
    assert(!box.exists("in.txt.orig.2"));
    box.write("in.txt", "my own edit");
    await box.mbr(0, ["resume", "mbr-out"]);
    assertEquals([box.read("in.txt.orig"), box.read("in.txt.orig.2")], [HAY, "my own edit"]);
    assertEquals(box.read("in.txt").trim(), "alpha");
  },
);

e2e(
  "an edit made during the run is saved before it is replaced",
  { "in.txt": "noise\nalpha\n" },
  async (box) => {
    const test = box.script(`if (exists(outside("user/in.txt.orig")) && once("edited")) {
  Deno.writeTextFileSync(outside("user/in.txt"), "my own edit\\n");
}
exit(has("in.txt", "alpha") ? 0 : 1);`);
    await box.mbr(0, ["in.txt", "--in-place", "-j1", "--expect", "0", ...BY_LINES, "--", ...test]);
    assertEquals([box.read("in.txt.orig"), box.read("in.txt.orig.2")], [
      "noise\nalpha\n",
      "my own edit\n",
    ]);
    assertEquals(box.read("in.txt").trim(), "alpha");
  },
);

e2e("a file with the staging name is not lost", {
  "in.txt": HAY,
  "in.txt.mbr-new": "mine",
}, async (box) => {
  await box.mbr(2, onFile(box));
  assertEquals([box.read("in.txt"), box.read("in.txt.mbr-new")], [HAY, "mine"]);
});

e2e("a private folder's backup and the state are private", { "p/a.txt": HAY }, async (box) => {
  Deno.chmodSync(box.path("p"), 0o700);
  await box.mbr(0, ["p", "--in-place", "--expect", "0", "--", ...alphaIn(box, "p/a.txt")]);
  for (const folder of ["p.orig", "mbr-out/state"]) {
    assertEquals(Deno.statSync(box.path(folder)).mode! & 0o777, 0o700);
  }
}, { posix: true });

/** Root may write anywhere, unless it gives that right up. */
const AS_USER = !isWindows && Deno.uid() === 0
  ? ["setpriv", "--bounding-set=-dac_override,-fowner", "--inh-caps=-all"]
  : [];

e2e("--in-place refuses a read-only folder before it saves or changes anything", {
  "p/a.txt": HAY,
  "p/sub/b.txt": "noise\n",
}, async (box) => {
  Deno.chmodSync(box.path("p/sub"), 0o555);
  const args = ["p", "--in-place", "--expect", "0", "--", ...alphaIn(box, "p/a.txt")];
  const { stderr } = await box.mbr(2, args, { program: [...AS_USER, ...MBR] });
  assertMatch(stderr, /cannot write in \S+sub: Permission denied\n.*leave out --in-place/);
  assertEquals([box.list(), box.list("p"), box.read("p/a.txt")], [["p"], ["a.txt", "sub"], HAY]);
}, { posix: true, needs: AS_USER.slice(0, 1) });

e2e("--in-place keeps the order of times, in the files and in their backup", {
  "p/a.txt": "hay\nalpha\n",
  "p/b.txt": "hay\nalpha\n",
}, async (box) => {
  Deno.utimeSync(box.path("p/b.txt"), 1e9, 1e9);
  const test = box.finds({ "p/a.txt": "alpha", "p/b.txt": "alpha" });
  await box.mbr(0, ["p", "--in-place", "--expect", "0", ...BY_LINES, "--", ...test]);
  const timeOf = (path) => Number(Deno.statSync(box.path(path)).mtime);
  assert(timeOf("p/b.txt") < timeOf("p/a.txt"));
  assertEquals(timeOf("p.orig/b.txt"), 1e12);
});
