import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { basename } from "@std/path";
import { e2e, haystack, isWindows } from "./harness.ts";

const HAY = haystack(8, { 5: "needle" });
const FOLDER = { "p/src/a.txt": HAY, "p/unused/deep/b.txt": "noise\n" };
const creduce = (box, code, ...args) => box.mbr(code, ["creduce", ...args]);

e2e(
  "a folder loses files, keeps a test that lies in it, and is saved whole",
  FOLDER,
  async (box) => {
    const test = box.program("p/test", box.finds({ "p/src/a.txt": "needle" }));
    const before = box.tree("p");
    await creduce(box, 0, test, "p/");
    const name = basename(test);
    assertEquals(box.tree("p"), { "src/a.txt": "needle\n", [name]: before[name] });
    assertEquals([box.list(), box.list("p")], [["p", "p.orig"], ["src", name]]);
    assertEquals(box.tree("p.orig"), before);
  },
);

e2e("a file that is named beside a folder stays", { ...FOLDER, "c.txt": "x\n" }, async (box) => {
  const test = box.program("test", box.finds({ "p/src/a.txt": "needle" }));
  for (const [cause, ...args] of [[/twice/, "p", "p/src/a.txt"], [/current folder/, "."]]) {
    assertMatch((await creduce(box, 1, test, ...args)).stderr, cause);
  }
  await creduce(box, 0, "--tidy", test, "p", "c.txt");
  assertEquals([box.read("p/src/a.txt"), box.read("c.txt")], ["needle\n", ""]);
});

e2e("--stopping-threshold ends a run early and well, into --log-file", {
  "a.txt": haystack(64, { 5: "needle" }),
  "log": "earlier\n",
}, async (box) => {
  const test = box.program("test", box.finds({ "a.txt": "needle" }));
  const flags = ["--action", "reduce", "--stopping-threshold", "0.4", "--log-file", "log", "-n1"];
  const { stderr } = await creduce(box, 0, ...flags, test, "a.txt");
  const share = box.read("a.txt").length / box.read("a.txt.orig").length;
  assert(share > 0.1 && share <= 0.6 && box.read("a.txt").includes("needle"), String(share));
  assertEquals(stderr, "");
  assertMatch(box.read("log"), /^earlier\n[^]*threshold is reached\nreduced /);
});

e2e("--shell runs the commands", { "a.txt": "noise\nneedle\n" }, async (box) => {
  const test = box.path(box.program("test", box.finds({ "a.txt": "needle" })));
  const shell = isWindows ? ["cmd", "-c", test] : [box.path("shell"), "-c", "needle"];
  box.write("shell", '#!/bin/sh\n[ "$1" = -c ] && grep -q "$2" a.txt\n');
  await creduce(box, 0, "--shell", ...shell, "a.txt");
  assertEquals(box.read("a.txt"), "needle\n");
});

e2e("a value that C-Vise would refuse, or another action, changes nothing", {
  "a.txt": HAY,
}, async (box) => {
  for (
    const [cause, ...flags] of [
      ["from 0 to 1", "--stopping-threshold", "95"],
      ["nothing was changed", "--action", "apply-hints"],
      ["one of DEBUG", "--log-level", "LOUD"],
    ]
  ) assertStringIncludes((await creduce(box, 1, ...flags, "-c", "true", "a.txt")).stderr, cause);
  assertEquals(box.tree("."), { "a.txt": HAY });
});
