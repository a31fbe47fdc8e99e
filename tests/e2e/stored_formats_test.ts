import { assert, assertEquals, assertLess, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { e2e, ROOT } from "./harness.ts";

/**
 * Each is a user's folder as a release left it after `mbr --config mbr.json --max-tests N`, with
 * `mbr-out` renamed to `stopped` and the folder's own path replaced by `@FOLDER@`. Never make one
 * anew. `links` are the symbolic links that it had, which git cannot check out on every system.
 */
const RELEASES = {
  "0.1.0": { fixture: "format-1", links: [] },
  "0.2.0": {
    fixture: "format-2",
    links: ["", "stopped/reduced/", "stopped/other-failures/1/"]
      .map((top) => [`${top}include/bounds.h`, "limits.h"]),
  },
};
/** They were made on Linux, and their command is a shell script. */
const POSIX = { posix: true };

function unpack(box, release) {
  const { fixture, links } = RELEASES[release];
  const top = join(ROOT, "testdata", fixture);
  const copy = (folder) => {
    for (const { name, isDirectory } of Deno.readDirSync(join(top, folder))) {
      const path = join(folder, name);
      if (isDirectory) copy(path);
      else {
        box.write(path, Deno.readTextFileSync(join(top, path)).replaceAll("@FOLDER@", box.folder));
      }
    }
  };
  copy("");
  for (const [path, target] of links) Deno.symlinkSync(target, box.path(path));
}

async function resumesWhole(box) {
  const before = box.report("stopped");
  const events = box.read("stopped/events.ndjson");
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
  assertEquals(box.exists("stopped/reduced.edited"), false);
  await box.mbr(0, ["replay", "stopped"]);
}

for (const release of Object.keys(RELEASES)) {
  e2e(`a run that ${release} stopped replays, and nothing in it changes`, {}, async (box) => {
    unpack(box, release);
    const before = box.tree(".");
    await box.mbr(0, ["replay", "stopped"]);
    const after = box.tree(".");
    for (const path of Object.keys(before)) assertEquals(after[path], before[path], path);
  }, POSIX);

  e2e(`a config file for ${release} starts the same run`, {}, async (box) => {
    unpack(box, release);
    await box.mbr(4, ["--config", "mbr.json", "--max-tests", "8"]);
    assertEquals(box.report().signature, box.report("stopped").signature);
  }, POSIX);
}

e2e("a run that 0.1.0 stopped resumes with all that it had, and finishes", {}, async (box) => {
  unpack(box, "0.1.0");
  const backup = box.tree("src.orig");
  await resumesWhole(box);
  // It is still a run with --in-place.
  assertEquals(box.tree("src"), box.tree("stopped/reduced/src"));
  assertEquals(box.tree("src.orig"), backup);
}, POSIX);

e2e("a run that 0.2.0 stopped resumes with its links and private files", {}, async (box) => {
  unpack(box, "0.2.0");
  await resumesWhole(box);
  assertEquals(Deno.readLinkSync(box.path("stopped/reduced/include/bounds.h")), "limits.h");
  assertEquals(box.exists("stopped/reduced/local.cfg"), false);
  const { stderr } = await box.mbr(1, ["stopped/reproduce.sh"], { program: ["sh"] });
  assertStringIncludes(stderr, "division by zero");
  assertStringIncludes(box.read("stopped/share/report.md"), "anonymized");
}, POSIX);

e2e("a run and a config file that name passes of 0.2.0 still work", {}, async (box) => {
  unpack(box, "0.2.0");
  const skipped = ["trim", "shrink-numbers"];
  const run = JSON.parse(box.read("stopped/state/run.json"));
  const options = { ...run.options, skipPasses: skipped };
  box.write("stopped/state/run.json", JSON.stringify({ ...run, options }));
  await box.mbr(0, ["resume", "stopped"]);
  const passes = box.report("stopped").passes.map(({ name }) => name);
  assertEquals(["delete", "shrink-literals"].map((name) => passes.includes(name)), [true, false]);
  box.write(
    "mbr.json",
    JSON.stringify({ ...JSON.parse(box.read("mbr.json")), "skip-pass": skipped }),
  );
  await box.mbr(0, ["check", "--config", "mbr.json"]);
}, POSIX);
