import { assertEquals } from "@std/assert";
import { passingInBoth, stillPass } from "../../src/predicate/output/passing_tests.ts";
import { seen } from "./observations.ts";

const run = (stdout) => seen({ stdout });

Deno.test("a test that passes at both ends is missed when it breaks, in each runner's words", () => {
  for (
    const [before, after, broken] of [
      ["25 passed in 0.31s", "2 failed, 23 passed in 0.40s", "25 failed in 0.2s"],
      ["t.py::a PASSED [ 50%]", "t.py::a PASSED   [ 33%]", "t.py::a FAILED [ 33%]"],
      ["ok 1 - a", "ok 2 - a", "not ok 2 - a"],
      ["✔ a (1.5ms)", "✔ a (0.25ms)", "✖ a (1ms)"],
      ["ℹ pass 4", "ℹ pass 3", "ℹ pass 2"],
      ["--- PASS: TestA (0.00s)", "--- PASS: TestA (0.01s)", "--- FAIL: TestA (0.00s)"],
      ["test a ... ok", "test a ... ok", "test a ... FAILED"],
      [
        "Total tests: 3, passed: 3, failed: 0.",
        "Total tests: 3, passed: 2, failed: 1.",
        "passed: 1",
      ],
    ]
  ) {
    const passing = passingInBoth(run(before), run(after));
    const verdicts = [before, after, broken].map((text) => stillPass(passing, run(text)));
    assertEquals(verdicts, [true, true, false], before);
  }
});

Deno.test("a run of only the failing test guards nothing", () => {
  assertEquals(passingInBoth(run("ok 1 - a\n# pass 1"), run("not ok 1 - a\n# pass 0")), undefined);
});
