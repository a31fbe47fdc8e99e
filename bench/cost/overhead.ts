import { fromFileUrl, join } from "@std/path";
import { run } from "../../tools/run.ts";
import { figure, table, times } from "../figures.ts";
import { writeFiles } from "../files.ts";
import { numberedLines, scatter, textFile } from "../haystack.ts";
import { cvise, isChosen, mbr, versionOf } from "../reducers.ts";
import { readJsonLines } from "../results.ts";
import type { Suite } from "../suite.ts";
import { supervise, withScratch } from "../supervise.ts";
import { WITHOUT_NAMESPACES } from "../without_namespaces.ts";

const STOPWATCH = fromFileUrl(new URL("../stopwatch.c", import.meta.url));
const BARE_LOOP = fromFileUrl(new URL("../bare_loop.ts", import.meta.url));
const SECONDS_EACH = 10;
const [UNCONFINED, LANDLOCK] = ["mbr, --no-sandbox", "mbr, under Landlock"];

interface Row {
  readonly id: string;
  readonly calls: number;
  /** The mean time from the end of one call to the start of the next. */
  readonly milliseconds: number;
}

function timeBetweenCalls(id: string, argv: readonly string[], cap: number): Promise<Row> {
  return withScratch(async (work) => {
    const lines = numberedLines(300);
    writeFiles(work, textFile("input.txt", lines));
    const log = join(work, "calls.log");
    Deno.writeTextFileSync(log, "");
    const env = { NEEDED: scatter(lines, 100, 1).join(" "), BENCH_LOG: log, MBR_WRITABLE: log };
    await supervise(argv, work, { cap, env });
    const calls = readJsonLines<[start: number, end: number]>(log);
    const gaps = calls.slice(1).map(([start], previous) => start - calls[previous][1]);
    return { id, calls: calls.length, milliseconds: gaps.reduce((a, b) => a + b, 0) / gaps.length };
  });
}

export const overhead: Suite<Row> = {
  name: "overhead",
  about: "time per call outside the test, beside a bare loop and C-Vise",
  measure: (options, save) =>
    withScratch(async (scratch) => {
      const test = join(scratch, "stopwatch");
      await run(["gcc", "-O2", "-static", STOPWATCH, "-o", test]);
      const cap = options.small ? 2 : SECONDS_EACH;
      for (const way of ["detached", "setsid"]) {
        const loop = [Deno.execPath(), "run", "-A", BARE_LOOP, way, test, "1000"];
        save(await timeBetweenCalls(`bare loop, ${way}`, loop, cap));
      }
      const args = mbr.args({ test, paths: ["input.txt"] });
      save(await timeBetweenCalls(UNCONFINED, [...mbr.program, "--no-sandbox", ...args], cap));
      save(await timeBetweenCalls(LANDLOCK, [...WITHOUT_NAMESPACES, ...mbr.program, ...args], cap));
      for (const reducer of [mbr, cvise].filter((each) => isChosen(each, options))) {
        const argv = [...reducer.program, ...reducer.args({ test, paths: ["input.txt"] })];
        const version = reducer === mbr ? "" : ` ${await versionOf(reducer)}`;
        save(await timeBetweenCalls(reducer.title + version, argv, cap));
      }
    }),
  summarize(rows) {
    const of = (id: string) => rows.find((row) => row.id === id)?.milliseconds ?? NaN;
    const ratio = of(UNCONFINED) / Math.min(of("bare loop, detached"), of("bare loop, setsid"));
    const added = [mbr.title, LANDLOCK].map((id) => of(id) - of(UNCONFINED));
    const lines = rows.map((row) => [row.id, figure(row.calls), figure(row.milliseconds, 2)]);
    return {
      tables: [table(["Driver", "Calls", "Milliseconds between calls"], lines)],
      targets: [{
        measure: "Time per unconfined call outside the test, against the faster bare loop",
        goal: "at most 2×",
        result: times(ratio),
        met: ratio <= 2,
      }, {
        measure: "Time that confinement adds to a call: namespaces, Landlock",
        goal: "at most 2 ms",
        result: added.map((value) => `${figure(value, 1)} ms`).join(", "),
        met: Math.max(...added) <= 2,
      }],
    };
  },
};
