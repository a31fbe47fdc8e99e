import { existsSync } from "node:fs";
import { join } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import { forEachCase, isInteresting, listCases, type ReadyCase, supportFiles } from "../cases.ts";
import { exceptions, figure, geometricMean, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes, readFiles, shortTexts, writeFiles } from "../files.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

interface Row {
  readonly id: string;
  readonly case: string;
  readonly exitCode: number | null;
  readonly sameBug: boolean;
  readonly size: number;
  readonly smallest: number;
  readonly calls?: number;
  readonly seconds: number;
  readonly signature?: string;
  readonly result?: Record<string, string>;
}

function reduceWithoutRules(ready: ReadyCase, cap: number): Promise<Row> {
  return withScratch(async (work) => {
    writeFiles(work, [...ready.input, ...supportFiles(ready)]);
    const support = ready.with!.flatMap((name) => ["--with", name]);
    const command = ready.command!.map((word) => word === "{moonc}" ? ready.env.MOONC : word);
    const argv = [...MBR, ready.file, ...support, "-q", "-j", "1", "--", ...command];
    const { exitCode, seconds } = await supervise(argv, work, { cap, showErrors: true });

    const [reduced, reportPath] = ["reduced", "report.json"].map((at) => join(work, "mbr-out", at));
    const result = existsSync(reduced) ? readFiles(reduced, ready.file) : ready.input;
    const report: Report | undefined = existsSync(reportPath)
      ? JSON.parse(Deno.readTextFileSync(reportPath))
      : undefined;
    return {
      id: ready.name,
      case: ready.name,
      exitCode,
      sameBug: await isInteresting(ready, result),
      size: nonWhitespaceBytes(result),
      smallest: ready.small,
      calls: report?.tests.executed,
      seconds,
      signature: report?.signature,
      result: shortTexts(result),
    };
  });
}

export const noScript: Suite<Row> = {
  name: "no-script",
  about: "whether `mbr FILE -- COMMAND`, given no rule, keeps the right bug",
  measure: (options, save) =>
    forEachCase("no-script", options, async (ready) => {
      save(await reduceWithoutRules(ready, options.cap));
    }),
  summarize(rows) {
    const ratio = (row: Row) => row.size / row.smallest;
    const mean = geometricMean(rows.map(ratio));
    const lines = rows.map((row) => [
      row.case,
      row.sameBug ? "yes" : "no",
      ...[row.size, row.smallest, row.calls].map((value) => figure(value)),
      figure(row.seconds, 1),
    ]);
    return {
      tables: [table(["Case", "Same bug", "Size", "Smallest known", "Calls", "Seconds"], lines)],
      targets: overCases(rows.length, listCases("no-script").length, [{
        measure: "No script: cases that lose their bug or do not complete",
        goal: "none",
        ...exceptions(rows.filter((row) => !row.sameBug || row.exitCode !== 0)),
      }, {
        measure: "No script: size against the smallest known, geometric mean",
        goal: "at most 2×",
        result: times(mean),
        met: mean <= 2,
      }, {
        measure: "No script: results over four times the smallest known",
        goal: "none",
        ...exceptions(rows.filter((row) => ratio(row) > 4)),
      }]),
    };
  },
};
