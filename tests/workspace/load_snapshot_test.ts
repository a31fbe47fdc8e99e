import { assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { loadSnapshot, type SnapshotOptions } from "../../src/workspace/load_snapshot.ts";
import { LIMITS } from "../../src/workspace/listing/manifest.ts";
import { withNeighbour } from "../../src/workspace/neighbour.ts";
import { assertRefused, testInFolder, windows, writeTree } from "./folders.ts";

const load = (cwd: string, paths: string[], more: Partial<SnapshotOptions> = {}) =>
  loadSnapshot({ cwd, paths, commands: [["true"]], ...more });

function listing(...args: Parameters<typeof load>) {
  const { files, support } = load(...args).snapshot;
  return [files, support].map((list) => list.map(({ path }) => path));
}

const command = (cwd: string, paths: string[], typed: string[], more = {}) =>
  load(cwd, paths, { commands: [typed], ...more }).snapshot.commands[0];

testInFolder("PATHs keep their places, and one outside gets its base name", (top) => {
  writeTree(top, { "here/src/a.c": "", "here/b.c": "", "here/other.c": "", "far/lib/x.c": "" });
  assertEquals(listing(join(top, "here"), ["src/", "./b.c", "src/a.c", "../far/lib"]), [
    ["b.c", "lib/x.c", "src/a.c"],
    [],
  ]);
});

testInFolder("a workspace is support, and sets the places", (top) => {
  writeTree(top, { "app/src/a.c": "", "app/Makefile": "", "b.c": "" });
  const workspace = { workspace: "app" };
  assertEquals(listing(top, ["app/src/a.c"], workspace), [["src/a.c"], ["Makefile"]]);
  assertRefused(() => load(top, ["b.c"], workspace), /b\.c is outside the workspace/);
  assertRefused(() => load(top, ["b.c"], { workspace: "b.c" }), /not a folder/);
});

testInFolder("the narrower of a PATH and --with decides", (top) => {
  writeTree(top, { "lib/a.c": "", "lib/a.h": "" });
  assertEquals(listing(top, ["lib"], { with: ["lib/a.h"] }), [["lib/a.c"], ["lib/a.h"]]);
  assertEquals(listing(top, ["lib/a.c"], { with: ["lib"] }), [["lib/a.c"], ["lib/a.h"]]);
});

testInFolder("globs match at any depth unless they hold a slash", (top) => {
  writeTree(top, { "a.c": "", "a.o": "", "x/b.o": "", "x/b.h": "", "x/doc/c": "", "doc/d": "" });
  assertEquals(listing(top, ["."], { exclude: ["*.o", "./doc/"], protect: ["x/*.h"] }), [
    ["a.c", "x/doc/c"],
    ["x/b.h"],
  ]);
});

testInFolder("history, results and build products stay out; dependencies are support", (top) => {
  writeTree(top, {
    ".git/HEAD": "",
    "old/events.ndjson": "",
    "old/state/x": "",
    "new/x": "",
    "m/moon.mod.json": "",
    "m/_build/x": "",
    "m/target/x": "",
    "m/.mooncakes/x": "",
    "node_modules/x": "",
    "target/x": "",
  });
  assertEquals(listing(top, ["."], { output: "new" }), [
    ["m/moon.mod.json", "target/x"],
    ["m/.mooncakes/x", "node_modules/x"],
  ]);
  assertEquals(listing(top, ["node_modules", "m/_build"]), [["m/_build/x", "node_modules/x"], []]);
});

testInFolder("a name that is not UTF-8 is skipped with a notice", async (cwd) => {
  await new Deno.Command("sh", { args: ["-c", `touch a.c "$(printf 'caf\\351.c')"`], cwd })
    .output();
  assertEquals(listing(cwd, ["."]), [["a.c"], []]);
  // Deno 2.4 does not list such a name at all.
  if ([...Deno.readDirSync(cwd)].length === 1) return;
  assertMatch(load(cwd, ["."]).notices[0], /skipped caf.\.c: a name that is not UTF-8/);
}, Deno.build.os !== "linux");

testInFolder("bad input is refused with its cause", (top) => {
  writeTree(top, { "here/a": "", "here/b": "", "a": "", "far/b/c": "", "here/empty/": "" });
  const cwd = join(top, "here");
  assertRefused(() => load(cwd, ["missing.c"]), /cannot read missing\.c/);
  assertRefused(() => load(cwd, ["a", "../a"]), /two different things .* a$/);
  assertRefused(() => load(cwd, ["b", "../far/b"]), /two different things .* b$/);
  assertRefused(() => load(cwd, ["empty"]), /nothing to reduce/);
  assertRefused(() => load(cwd, ["a", "b"], { stdin: true }), /--stdin feeds one file/);
  assertRefused(() => command(cwd, ["a", "b"], ["cat", "{}"]), /exactly one PATH/);
  assertRefused(() => command(cwd, ["a"], ["./a"]), /is the command itself/);
});

testInFolder("limits are refused by size alone", (top) => {
  const sparse = (path: string, size: number) => {
    writeTree(top, { [path]: "" });
    Deno.truncateSync(join(top, path), size);
  };
  sparse("huge", LIMITS.fileBytes + 1);
  assertRefused(() => load(top, ["huge"]), /256 MiB a file/);
  for (let n = 0; n < 9; n++) sparse(`many/${n}`, LIMITS.fileBytes);
  assertRefused(() => load(top, ["many"]), /2 GiB in all/);
}, windows);

testInFolder("arguments that name a PATH point to its copy", (top) => {
  writeTree(top, { "here/a.c": "", "-b.c": "" });
  const cwd = join(top, "here");
  const typed = ["cc", "./a.c", join(cwd, "a.c"), "../-b.c", "-Ia.c", "", "."];
  assertEquals(command(cwd, ["a.c", "../-b.c"], typed), {
    argv: ["cc", "./a.c", "a.c", "./-b.c", "-Ia.c", "", "."],
    program: "searched",
    absolute: [2],
  });
  const inWorkspace = command(top, ["here/a.c"], ["cc", "here/a.c", "{}"], { workspace: "here" });
  assertEquals(inWorkspace.argv, ["cc", "a.c", "a.c"]);
});

testInFolder("a program runs from the copy if it is there, and is never reduced", (top) => {
  writeTree(top, { "p/a.c": "", "p/test.sh": "#!/bin/sh" });
  const outside = command(top, ["p/a.c"], ["p/test.sh"]);
  assertEquals([outside.program, outside.argv], ["outside", [join(top, "p/test.sh")]]);
  for (const typed of ["./test.sh", "p/test.sh", join(top, "p/test.sh")]) {
    const options = { workspace: "p", commands: [[typed]] };
    assertEquals(listing(top, ["p"], options), [["a.c"], ["test.sh"]]);
    assertEquals(load(top, ["p"], options).snapshot.commands[0].argv, ["./test.sh"]);
  }
});

testInFolder("a neighbour adds only what the copy lacks", (top) => {
  writeTree(top, { "lib/a.c": "", "lib/a.h": "" });
  const { support } = withNeighbour(load(top, ["lib/a.c"]).snapshot, join(top, "lib"), "lib");
  assertEquals(support.map(({ path }) => path), ["lib/a.h"]);
});

testInFolder(
  "a path with brackets matches itself, and a glob that matches nothing is named",
  (top) => {
    writeTree(top, { "app/[id]/k.js": "", "app/i/k.js": "", "app/[user-id]/u.js": "", "b.js": "" });
    for (const typed of ["app/[id]/k.js", "./app/[id]/", join(top, "app/[id]/k.js")]) {
      assertEquals(listing(top, ["."], { protect: [typed] })[1], ["app/[id]/k.js"]);
      assertEquals(listing(top, ["."], { exclude: [typed] })[0].length, 3);
    }
    for (const typed of ["[user-id]", "app/[user-id]/*.js"]) {
      assertEquals(listing(top, ["."], { protect: [typed] })[1], ["app/[user-id]/u.js"]);
    }
    assertEquals(listing(top, ["."], { protect: ["app/[h-j]/*"] })[1], ["app/i/k.js"]);
    assertEquals(listing(top, ["app"], { workspace: "app", protect: ["app/i"] })[1], ["i/k.js"]);
    assertEquals(load(top, ["."], { protect: ["*.h", "b.js", "b.*"], exclude: ["dist"] }).notices, [
      "--exclude 'dist' matches nothing",
      "--protect '*.h' matches nothing",
    ]);
  },
);

testInFolder("what a refused or killed run left is no input, but the user's report is", (top) => {
  writeTree(top, {
    "refused/report.json": '{"format":1,"status":"baseline-failed","signature":"","passes":[]}',
    "killed/state/lock": "",
    "killed/state/snapshot/files/a.c": "",
    "mine/report.json": '{"format":1}',
  });
  assertEquals(listing(top, ["."]), [["mine/report.json"], []]);
});

testInFolder("a secret file is private wherever it is found, unless it is a PATH", (top) => {
  const key = "-----BEGIN OPENSSH PRIVATE KEY-----";
  const plain = {
    ".env.example": "",
    "a/.npmrc": "fund=false\n_authToken=${TOKEN}",
    "ca.pem": "-----BEGIN CERTIFICATE-----",
    "secrets.py": "",
  };
  const secret = { ".ENV": "", ".aws/config": "", ".npmrc": "_authToken=a", "a/deploy": key };
  writeTree(top, { ...plain, ...secret });
  const privatePaths = (paths: string[], more = {}) =>
    load(top, paths, more).snapshot.support.filter(({ isPrivate }) => isPrivate)
      .map(({ path }) => path);
  assertEquals(listing(top, ["."])[0], Object.keys(plain));
  assertEquals(privatePaths(["ca.pem"], { workspace: ".", noIgnore: true }), Object.keys(secret));
  assertEquals(privatePaths(["ca.pem"], { with: [".ENV"] }), [".ENV"]);
  assertEquals(listing(top, [".ENV"]), [[".ENV"], []]);
});

testInFolder(
  "a link to an outside file is a copy unless that is a program, run bits or not",
  (top) => {
    writeTree(top, { "p/a.c": "", "tool": "#!/bin/sh", "data.csv": "1,2" });
    Deno.chmodSync(join(top, "data.csv"), 0o777);
    for (const name of ["tool", "data.csv"]) Deno.symlinkSync(`../${name}`, join(top, "p", name));
    const { snapshot, linked } = load(join(top, "p"), ["."]);
    assertEquals([linked, snapshot.links.map(({ path }) => path)], [["data.csv"], ["tool"]]);
  },
  windows,
);
