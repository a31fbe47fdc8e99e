import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { BY_LINES, e2e } from "./harness.ts";

const squeezed = (text: string) => text.replace(/\s/g, "");

e2e("each text rule looks at its own stream", {
  "in.txt": "alpha\n",
}, async (box) => {
  const tool = box.script(`if (!read("in.txt")) exit(0);
console.log("Out \\x1b[1mbold\\x1b[0m\\r");
fail(Deno.realPathSync("in.txt") + ":3:14: Err in " + Deno.env.get("TMPDIR"), 7);`);
  const holding = [
    ["--contains", "Out bold\n", "--contains", "<workspace>/in.txt:3:14: Err in <tmp>"],
    ["--stdout-contains", "Out", "--stdout-not-contains", "Err", "--stdout-regex", "^O.t"],
    ["--stderr-contains", "Err", "--stderr-not-contains", "Out", "--stderr-regex", "\\d: E"],
    ["--regex", "oUT|nothing", "--ignore-case", "--not-contains", "absent"],
    ["--contains", "in.txt:99:1: Err", "--strip-locations", "--expect", "nonzero"],
  ];
  const failing = [
    ["--stdout-contains", "Err"],
    ["--stderr-regex", "Out"],
    ["--contains", "out"],
    ["--not-contains", "Err"],
    ["--contains", "in.txt:99:1: Err"],
    ["--expect", "8"],
    ["--expect", "crash"],
    ["--not-contains", "absent", "--output-limit", "8"],
  ];
  const check = (code: number) => (rules: string[]) =>
    box.mbr(code, ["check", "in.txt", ...rules, "--", ...tool]);
  await Promise.all([check(0)(holding.slice(0, 3).flat()), ...holding.slice(3).map(check(0))]);
  await Promise.all(failing.map(check(3)));
});

e2e("an inferred signature lets in no new error, unless that is allowed", {
  "in.txt": "alpha\nhay\nguard\n",
}, async (box) => {
  const tool = box.script(`if (!has("in.txt", "alpha")) exit(0);
console.error("error: table overflow");
if (!has("in.txt", "guard")) console.error("error: missing semicolon");
exit(1);`);
  const resultOf = async (...flags: string[]) =>
    squeezed((await box.mbr(0, ["in.txt", ...BY_LINES, ...flags, "--", ...tool])).stdout);
  assertEquals(await resultOf(), "alphaguard");
  assertEquals(await resultOf("--allow-new-errors"), "alpha");
  assertEquals(await resultOf("--contains", "overflow", "--no-new-errors"), "alphaguard");
});

e2e("keep regions stay as they are, in any form of comment", {
  "p/a.c": "int gone;\n/* mbr:keep-begin */\nint  spaced = 100;\r\n// mbr:keep-end\nint alpha;\n",
  "p/b.py": "import os\n# mbr:keep-begin\nlong_name = [1,   2]\n# mbr:keep-end\nprint(os)\n",
}, async (box) => {
  const region = (text: string) => /^.*keep-begin[^]*keep-end\n/m.exec(text)?.[0];
  for (const strategy of ["adaptive", "classic"]) {
    const options = ["--strategy", strategy, "-o", strategy, "--expect", "0"];
    await box.mbr(0, ["p", ...options, "--", ...box.finds({ "p/a.c": "alpha" })]);
    for (const path of ["p/a.c", "p/b.py"]) {
      const result = box.read(`${strategy}/reduced/${path}`);
      assertEquals(region(result), region(box.read(path)));
      assert(!/gone|import|print/.test(result), result);
    }
  }
});

e2e("the copy keeps links, leaves out .git and build products, and never reduces dependencies", {
  "m/moon.mod.json": "{}",
  "m/a.mbt": "alpha beta\n",
  "m/.git/HEAD": "x",
  "m/_build/product": "x",
  "m/.mooncakes/dep.mbt": "whole\n",
}, async (box) => {
  Deno.symlinkSync("a.mbt", box.path("m/link"));
  const options = ["--expect", "0", "--keep-files"];
  const test = ["sh", "-c", "grep alpha link && grep whole .mooncakes/dep.mbt"];
  await box.mbr(0, [".", ...options, "--", ...test], { cwd: "m" });
  assertEquals(box.tree("m/mbr-out/reduced"), {
    "a.mbt": "alpha\n",
    "link": "alpha\n",
    "moon.mod.json": "",
  });
  assertStringIncludes(box.read("m/mbr-out/reduction.diff"), "-alpha beta");
}, { posix: true });
