import { assert, assertEquals } from "@std/assert";
import { e2e, haystack } from "./harness.ts";

const HAY = haystack(200, { 9: "alpha" });
const ON_FILE = ["--in-place", "--expect", "0", "in.txt", "--", "grep", "alpha", "in.txt"];

e2e("--in-place saves under the first free name, and keeps the mode", {
  "in.txt": HAY,
  "in.txt.orig": "older",
}, async (box) => {
  Deno.chmodSync(box.path("in.txt"), 0o750);
  await box.mbr(0, ON_FILE);
  assertEquals(box.list(), ["in.txt", "in.txt.orig", "in.txt.orig.2", "mbr-out"]);
  assertEquals([box.read("in.txt.orig"), box.read("in.txt.orig.2")], ["older", HAY]);
  assertEquals(box.read("in.txt").trim(), "alpha");
  assertEquals(Deno.statSync(box.path("in.txt")).mode! & 0o777, 0o750);
});

e2e("--in-place on a folder saves all of it, and changes only what is reducible", {
  "p/a.txt": HAY,
  "p/sub/b.txt": "noise\n",
  "p/notes.log": "not copied\n",
}, async (box) => {
  const before = box.tree("p");
  const options = ["--in-place", "--exclude", "*.log", "--expect", "0"];
  await box.mbr(0, ["p/", "p/a.txt", ...options, "--", "grep", "alpha", "p/a.txt"]);
  assertEquals(box.tree("p.orig"), before);
  assertEquals(Object.keys(box.tree("p")), ["a.txt", "notes.log"]);
  assertEquals(box.read("p/a.txt").trim(), "alpha");
});

e2e("a refused run saves and changes nothing", { "in.txt": "nothing\n" }, async (box) => {
  await box.mbr(3, ON_FILE);
  assertEquals([box.read("in.txt"), box.exists("in.txt.orig")], ["nothing\n", false]);
});

e2e(
  "resume goes on in place, and first saves what the user has changed",
  { "in.txt": HAY },
  async (box) => {
    await box.mbr(4, ["--max-tests", "9", "-j1", ...ON_FILE]);
    assert(box.read("in.txt").length < HAY.length);
    await box.mbr(4, ["resume", "mbr-out", "--max-tests", "2"]);
    assert(!box.exists("in.txt.orig.2"));
    box.write("in.txt", "my own edit");
    await box.mbr(0, ["resume", "mbr-out"]);
    assertEquals([box.read("in.txt.orig"), box.read("in.txt.orig.2")], [HAY, "my own edit"]);
    assertEquals(box.read("in.txt").trim(), "alpha");
  },
);
