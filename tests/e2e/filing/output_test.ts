import { assertEquals, assertStringIncludes } from "@std/assert";
import { BY_LINES, e2e } from "../harness.ts";

const SCRIPT = 'seq 200; grep -q bug a.txt || exit 0; echo "error: the bug"; seq 201 400; exit 1';

e2e(
  "a long output is cut to the lines around the failure",
  { "a.txt": "a\nbug\n" },
  async (box) => {
    for (const [at, rule] of [[], ["--regex", "the b.g$"]].entries()) {
      await box.mbr(0, ["a.txt", "-o", `out${at}`, ...BY_LINES, ...rule, "--", "sh", "-c", SCRIPT]);
      const report = box.read(`out${at}/report.md`);
      assertStringIncludes(report, "199\n200\nerror: the bug\n201\n");
      assertEquals(report.match(/\d+ lines left out/g).length, 2);
    }
  },
  { posix: true },
);
