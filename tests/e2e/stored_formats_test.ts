import { assert, assertEquals, assertLess, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { e2e, ROOT } from "./harness.ts";

/**
 * A user's folder as mbr 0.1.0 left it after `mbr --config mbr.json --max-tests 22`, with `mbr-out`
 * renamed to `stopped` and the folder's own path replaced by `@FOLDER@`. Never make it anew.
 */
const FIXTURE = join(ROOT, "testdata/format-1");
/** It was made on Linux, and its command is a shell script. */
const POSIX = { posix: true };

function unpack(box, folder = "") {
  for (const { name, isDirectory } of Deno.readDirSync(join(FIXTURE, folder))) {
    const path = join(folder, name);
    if (isDirectory) unpack(box, path);
    else {
      const text = Deno.readTextFileSync(join(FIXTURE, path));
      box.write(path, text.replaceAll("@FOLDER@", box.folder));
    }
  }
}

e2e("a run that 0.1.0 stopped replays, and nothing in it changes", {}, async (box) => {
  unpack(box);
  const before = box.tree(".");
  await box.mbr(0, ["replay", "stopped"]);
  const after = box.tree(".");
  for (const path of Object.keys(before)) assertEquals(after[path], before[path], path);
}, POSIX);

e2e("a run that 0.1.0 stopped resumes with all that it had, and finishes", {}, async (box) => {
  unpack(box);
  const before = box.report("stopped");
  const events = box.read("stopped/events.ndjson");
  const backup = box.tree("src.orig");
  await box.mbr(0, ["resume", "stopped"]);

  const after = box.report("stopped");
  assertEquals(after.status, "completed");
  for (const field of ["format", "signature", "command", "original"]) {
    assertEquals(after[field], before[field], field);
  }
  assertLess(after.final.bytes, before.final.bytes);
  assertLess(before.tests.executed, after.tests.executed);
  assertEquals(after.history.slice(0, before.history.length), before.history);
  assertEquals(after.otherFailures[0].signature, "SIGSEGV");
  assert(box.read("stopped/events.ndjson").startsWith(events));
  assertStringIncludes(box.read("stopped/reduction.diff"), "-int unused(int value) {");
  // It is still a run with --in-place.
  assertEquals(box.tree("src"), box.tree("stopped/reduced/src"));
  assertEquals(box.tree("src.orig"), backup);
  assertEquals(box.exists("stopped/reduced.edited"), false);
  await box.mbr(0, ["replay", "stopped"]);
}, POSIX);

e2e("a config file for 0.1.0 starts the same run", {}, async (box) => {
  unpack(box);
  await box.mbr(4, ["--config", "mbr.json", "--max-tests", "4"]);
  assertEquals(box.report().signature, box.report("stopped").signature);
}, POSIX);
