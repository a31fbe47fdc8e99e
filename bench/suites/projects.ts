import { existsSync } from "node:fs";
import { extname, join } from "@std/path";
import type { ReductionEvent } from "../../src/model/event.ts";
import type { Report } from "../../src/report/report.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { forEachCase, isInteresting, listCases, type ReadyCase } from "../cases.ts";
import { callsOf, exceptions, figure, overCases, table, times } from "../figures.ts";
import { nonWhitespaceBytes, shortTexts, writeFiles } from "../files.ts";
import { readJsonLines } from "../results.ts";
import type { Suite } from "../suite.ts";
import { MBR, supervise, withScratch } from "../supervise.ts";

const EARLY_TESTS = 100;
const MANY_FILES = 200;

interface Row {
  readonly id: string;
  readonly case: string;
  readonly files: number;
  readonly exitCode: number | null;
  readonly sameBug: boolean;
  /** Of the source files alone, after `EARLY_TESTS` tests and at the end. */
  readonly earlySize: number;
  readonly size: number;
  readonly smallest: number;
  readonly calls: number;
  readonly timeouts: number;
  readonly result?: Record<string, string>;
}

/** Runs `mbr . -- COMMAND` in a checkout where the command has run, stopping once to take stock. */
function reduceCheckout(ready: ReadyCase, cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const [project, output] = [join(work, ready.file), join(work, "out")];
    const command = ready.command!.map((word) => word === "{moonc}" ? ready.env.MOONC : word);
    const run = (argv: string[]) => supervise(argv, project, { cap, env: ready.env });
    writeFiles(work, ready.input);
    await run(["sh", "-c", `git init -q && ${ready.setup ?? "true"}`]);
    await run(command);

    const best = (): FileSet =>
      ready.input.flatMap(({ path }) => {
        const place = join(output, "reduced", path.slice(ready.file.length));
        return existsSync(place) ? [{ path, bytes: Deno.readFileSync(place) }] : [];
      });
    const isSource = ({ path }: { path: string }) =>
      ready.source!.split(" ").includes(extname(path).slice(1));
    const early = ["-j", "1", "-o", output, "--max-tests", `${EARLY_TESTS}`];
    await run([...MBR, ".", ...early, "--", ...command]);
    const earlySize = nonWhitespaceBytes(best().filter(isSource));
    const { exitCode } = await run([...MBR, "resume", output]);
    const report: Report = JSON.parse(Deno.readTextFileSync(join(output, "report.json")));
    const events = readJsonLines<ReductionEvent>(join(output, "events.ndjson"));
    return {
      id: ready.name,
      case: ready.name,
      files: ready.input.filter(isSource).length,
      exitCode,
      sameBug: await isInteresting(ready, best()),
      earlySize,
      size: nonWhitespaceBytes(best().filter(isSource)),
      smallest: ready.small,
      calls: report.tests.executed,
      timeouts: events.filter((event) => event.type === "tested" && event.verdict === "timeout")
        .length,
      result: shortTexts(best()),
    };
  });
}

export const projects: Suite<Row> = {
  name: "projects",
  about: "size and calls of `mbr . -- COMMAND` in working checkouts",
  measure: (options, save) =>
    forEachCase("projects", options, async (ready) => {
      save(await reduceCheckout(ready, options.cap));
    }),
  summarize(rows) {
    const header = ["Project", "Source files", "After 100", "At the end", "Smallest known"];
    const lines = rows.map((row) => [
      row.case,
      ...[row.files, row.earlySize, row.size, row.smallest].map((value) => figure(value)),
      times(row.size / row.smallest),
      callsOf(row.calls, row.exitCode !== null),
      figure(row.timeouts),
    ]);
    const none = (measure: string, isOver: (row: Row) => boolean) => ({
      measure: `Projects ${measure}`,
      goal: "none",
      ...exceptions(rows.filter(isOver)),
    });
    return {
      tables: [table([...header, "Ratio", "Calls", "Timeouts"], lines)],
      targets: overCases(rows.length, listCases("projects").length, [
        none("that lose their bug or do not complete", (row) => !row.sameBug || row.exitCode !== 0),
        none("over 3× the smallest known after 100 tests", (r) => r.earlySize > 3 * r.smallest),
        none("over 1.5× the smallest known at the end", (row) => row.size > 1.5 * row.smallest),
        none(
          "over 400 tests, or 600 with 200 files",
          (row) => row.calls > (row.files >= MANY_FILES ? 600 : 400),
        ),
      ]),
    };
  },
};
