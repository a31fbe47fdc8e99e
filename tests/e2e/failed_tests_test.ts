import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { e2e, type Sandbox } from "./harness.ts";

/** Reduces a project, mends the fault in the result, and sees the test pass. */
async function reduceAndMend(
  box: Sandbox,
  [program, ...args]: string[],
  [path, fault, mend]: string[],
): Promise<Record<string, string>> {
  // A few passes keep these runs short.
  const passes = ["--only-pass", "eliminate", "--only-pass", "drop-files"];
  const { stderr } = await box.mbr(0, [".", "-j1", ...passes, "--", program, ...args]);
  assertStringIncludes(stderr, "the code under test is kept");
  const result = box.tree("mbr-out/reduced");
  box.write(`mbr-out/reduced/${path}`, result[path].replace(fault, mend));
  const run = new Deno.Command(program, { args, cwd: box.path("mbr-out/reduced") }).outputSync();
  assert(run.success, JSON.stringify(result));
  return result;
}

e2e("pytest's failed test keeps the code that it runs, and passes once that is mended", {
  "fees.py": "def fee(kilos):\n    return 9 if kilos > 10 else 5\ndef spare():\n    return 1\n",
  "test_fees.py": "import fees\ndef test_fee():\n    assert fees.fee(10) == 9\n",
}, async (box) => {
  const command = ["pytest-3", "-q", "-p", "no:cacheprovider"];
  const result = await reduceAndMend(box, command, ["fees.py", ">", ">="]);
  assert(!result["fees.py"].includes("spare"));
}, { posix: true, needs: ["pytest-3"] });

e2e("a test among Rust code keeps that code, and the other tests go", {
  "fees.rs": "fn fee(kilos: u32) -> u32 { if kilos > 10 { 9 } else { 5 } }\n" +
    "#[cfg(test)]\nmod tests {\n  use super::*;\n  #[test]\n  fn one() { assert_eq!(fee(1), 5); }\n" +
    "  #[test]\n  fn ten() { assert_eq!(fee(10), 9); }\n}\n",
}, async (box) => {
  const command = ["sh", "-c", "rustc --test fees.rs && ./fees"];
  const result = await reduceAndMend(box, command, ["fees.rs", "> 10", ">= 10"]);
  assert(!result["fees.rs"].includes("fn one"), result["fees.rs"]);
}, { posix: true, needs: ["rustc"] });

e2e("the data that a failed test sums up stays whole", {
  "Pages.pm": "sub pages { int(@_ / 2) }\n1;\n",
  "t/books.txt": "a\nb\nc\n",
  "t/spare.txt": "a\n",
  "t/pages.t": 'use Test::More "no_plan";\nrequire "./Pages.pm";\n' +
    'open IN, "t/books.txt";\nis(pages(<IN>), 2);\n',
}, async (box) => {
  await box.mbr(0, [".", "-j1", "--only-pass", "delete", "--", "perl", "t/pages.t"]);
  assertEquals(box.read("mbr-out/reduced/t/books.txt"), "a\nb\nc\n");
  assertEquals(box.read("mbr-out/reduced/t/spare.txt").trim(), "");
}, { posix: true, needs: ["perl"] });
