import { assertEquals, assertGreater } from "@std/assert";
import { fromFileUrl } from "@std/path";
import { sweepLanguage } from "../../bench/quality/sweep.ts";
import { sampleFiles } from "../../bench/sweep/installed_files.ts";

/** Small folders, so that listing them is quick. The cases cover languages that are not installed. */
const ROOTS = [
  fromFileUrl(new URL("../../bench/cases", import.meta.url)),
  "/usr/include/c++",
  "/usr/lib/ruby",
  "/usr/share/perl",
];

Deno.test("a slice of the sweep finds no fault in any pass", () => {
  const byLanguage = Map.groupBy(sampleFiles(ROOTS, 45, 1), ({ language }) => language);
  const rows = [...byLanguage].map(([language, own], at) =>
    sweepLanguage(language, own, 1 + 7 * at)
  );
  assertEquals(rows.flatMap(({ faults }) => faults), []);
  assertGreater(rows.length, 10);
  for (const { id, proposals } of rows) assertGreater(proposals, 100, id);
});
