// What the search learns from a text or from a run of it, seen through the command line.
import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { RUN_SCRIPT } from "./commands.ts";
import { e2e } from "./harness.ts";

const UNKNOWN = ["first", "second", "third"].map((name) =>
  `routine ${name}\r\n  when ready\r\n    say ${name}\r\n  endwhen\r\nendroutine\r\n`
).join("");

e2e(
  "check says which blocks were inferred, also from CRLF lines",
  { "a.xyz": UNKNOWN },
  async (box) => {
    const { stdout } = await box.mbr(0, [
      "check",
      "a.xyz",
      "--",
      ...box.failsOn({ "a.xyz": "say" }),
    ]);
    assertMatch(stdout, /when.*endwhen/);
  },
);

e2e("a probe reports a value from the copy, and leaves no trace in the result", {
  "my sum.js": "function size(text) {\r\n  return text.split(',').length - 4;\r\n}\r\n" +
    "const count = size('a,b,c');\r\nnew Array(count);\r\n",
}, async (box) => {
  const passes = ["probe", "observed-value", "line"].flatMap((pass) => ["--only-pass", pass]);
  const { stdout } = await box.mbr(0, [
    "my sum.js",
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
