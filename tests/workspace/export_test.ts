import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { encode } from "../../src/source/utf8.ts";
import { ExportView } from "../../src/workspace/export_view.ts";
import { loadSnapshot } from "../../src/workspace/load_snapshot.ts";
import { readSnapshot, saveSnapshot } from "../../src/workspace/snapshot_store.ts";
import { assertRefused, readTree, testInFolder, windows, writeTree } from "./folders.ts";

const PROJECT = { "src/a.c": "a", "src/deep/er/b.c": "b", "run.sh": "#!/bin/sh", "build/": "" };

function project(top: string) {
  const cwd = join(top, "project");
  writeTree(cwd, PROJECT);
  const options = { cwd, paths: ["src"], workspace: ".", env: { A: "1" } };
  return loadSnapshot({ ...options, commands: [["./run.sh"]] }).snapshot;
}

testInFolder("a stored snapshot needs none of the user's files", (top) => {
  const saved = saveSnapshot(project(top), join(top, "state"));
  Deno.removeSync(join(top, "project"), { recursive: true });
  const read = readSnapshot(join(top, "state"));
  assertEquals(read, saved);
  new ExportView(read, join(top, "copy"), join(top, "staging")).show(read.files);
  assertEquals(readTree(join(top, "copy")), PROJECT);
  assert(windows || Deno.statSync(join(top, "copy/run.sh")).mode! & 0o100);
});

testInFolder("a damaged, newer or climbing snapshot is refused", (top) => {
  saveSnapshot(project(top), top);
  const index = Deno.readTextFileSync(join(top, "snapshot.json"));
  for (
    const [damaged, cause] of [
      [index.slice(0, 20), /damaged/],
      [index.replace(/"format":\d+/, '"format":99'), /format 99/],
      [index.replace('"src/a.c"', '"../a.c"'), /\.\.\/a\.c/],
    ] as const
  ) {
    Deno.writeTextFileSync(join(top, "snapshot.json"), damaged);
    assertRefused(() => readSnapshot(top), cause);
  }
});

testInFolder("the export follows the best files, and drops the folders they leave", (top) => {
  const snapshot = project(top);
  const view = new ExportView(snapshot, join(top, "reduced"), join(top, "staging"));
  view.show(snapshot.files);
  assertEquals(readTree(join(top, "reduced")), PROJECT);
  view.show([{ path: "src/a.c", bytes: encode("x") }]);
  const expected = { "src/a.c": "x", "run.sh": "#!/bin/sh", "build/": "" };
  assertEquals(readTree(join(top, "reduced")), expected);
});

testInFolder("a new export repairs its folder, and follows no symlink in it", (top) => {
  const snapshot = project(top);
  const reduced = join(top, "reduced");
  writeTree(reduced, { "a.out": "", "run.sh": "changed", "build/x.o": "" });
  writeTree(top, { "elsewhere/a.c": "mine" });
  Deno.symlinkSync(join(top, "elsewhere"), join(reduced, "src"));
  new ExportView(snapshot, reduced, join(top, "staging")).show(snapshot.files);
  assertEquals(readTree(reduced), PROJECT);
  assertEquals(readTree(join(top, "elsewhere")), { "a.c": "mine" });
}, windows);
