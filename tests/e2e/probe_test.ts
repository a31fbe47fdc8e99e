import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { RUN_SCRIPT } from "./commands.ts";
import { e2e, MAY_RUN } from "./harness.ts";

e2e("a probe reports a value from the copy, and leaves no trace in the result", {
  "my sum.js": "function size(text) {\r\n  return text.split(',').length - 4;\r\n}\r\n" +
    "const count = size('a,b,c');\r\nnew Array(count);\r\n",
}, async (box) => {
  const passes = ["probe", "replace", "line"].flatMap((pass) => ["--only-pass", pass]);
  const { stdout } = await box.mbr(0, [
    "my sum.js",
    ...MAY_RUN,
    "--shortest",
    "-j1",
    ...passes,
    "--",
    ...RUN_SCRIPT,
    "my sum.js",
  ]);
  assertMatch(stdout, /-1/);
  assertNotMatch(stdout, /split|mbr/);
  assertEquals(box.list(box.tmp), []);
});
