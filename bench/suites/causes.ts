import { join } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import { forEachCase, isInteresting, listCases, type ReadyCase } from "../cases.ts";
import { callsOf, exceptions, figure, overCases, table } from "../figures.ts";
import { nonWhitespaceBytes, readFiles, shortTexts, writeFiles } from "../files.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

interface Row {
  readonly id: string;
  readonly case: string;
  readonly flags: readonly string[];
  readonly exitCode: number | null;
  readonly keepsCause: boolean;
  readonly originalSize: number;
  readonly size: number;
  readonly calls: number;
  readonly seconds: number;
  readonly result?: Record<string, string>;
}

function reduceProject(ready: ReadyCase, cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const { name, file, input, flags = [] } = ready;
    writeFiles(work, input);
    const output = join(work, "out");
    const argv = [...MBR, ".", ...flags, "-o", output, "-q", "-j", "1", "--", ...ready.command!];
    const { exitCode, seconds } = await supervise(argv, join(work, file), {
      cap,
      showErrors: true,
    });
    const report: Report = JSON.parse(Deno.readTextFileSync(join(output, "report.json")));
    const result = readFiles(output, "reduced")
      .map(({ path, bytes }) => ({ path: path.replace("reduced", file), bytes }));
    return {
      id: name,
      case: name,
      flags,
      exitCode,
      keepsCause: await isInteresting(ready, result),
      originalSize: nonWhitespaceBytes(input),
      size: nonWhitespaceBytes(result),
      calls: report.tests.executed,
      seconds,
      result: shortTexts(result),
    };
  });
}

export const causes: Suite<Row> = {
  name: "causes",
  about: "whether a bug in the user's own program keeps its cause, with no script",
  measure: (options, save) =>
    forEachCase("causes", options, async (ready) => {
      save(await reduceProject(ready, options.cap));
    }),
  summarize(rows) {
    const lines = rows.map((row) => [
      row.case,
      row.flags.includes("--keep-cause") ? "yes" : "no",
      row.keepsCause ? "yes" : "no",
      ...[row.originalSize, row.size].map((value) => figure(value)),
      callsOf(row.calls, row.exitCode !== null),
    ]);
    return {
      tables: [table(["Case", "`--keep-cause`", "Cause kept", "Original", "Size", "Calls"], lines)],
      targets: overCases(rows.length, listCases("causes").length, [{
        measure: "Own programs: cases that lose their cause or do not complete",
        goal: "none",
        ...exceptions(rows.filter((row) => !row.keepsCause || row.exitCode !== 0)),
      }]),
    };
  },
};
