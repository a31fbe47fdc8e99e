import { join } from "@std/path";
import type { Report } from "../src/report/report.ts";
import { figure, table, times } from "./figures.ts";
import { numberedLines, scatter, textFile } from "./haystack.ts";
import { reduceGenerated } from "./reduce_generated.ts";
import type { Suite } from "./suite.ts";
import { MBR, withScratch } from "./supervise.ts";

const LOCAL = "32 local jobs";
const REMOTE = "4 workers of 8 jobs";

interface Row {
  readonly id: string;
  readonly completed: boolean;
  readonly seconds: number;
  readonly calls: number;
  readonly inputBytes: number;
  /** The result's short identifier. */
  readonly result: string;
  readonly bytesSent: number;
}

/** The workers are processes on this machine, so this measures the protocol and not a network. */
export const workers: Suite<Row> = {
  name: "workers",
  about: "four workers of eight jobs against 32 local jobs, with a test that sleeps one second",
  async measure({ cap, small }, save) {
    const lines = numberedLines(small ? 10 : 3000);
    const needed = scatter(lines, small ? 1 : 24, 1).join("\n");
    const test = `sleep ${small ? 0.01 : 1}; ! grep -qvxFf lines.txt <<END\n${needed}\nEND`;
    const worker = `4*${MBR.map((word) => `'${word}'`).join(" ")} worker -j 8`;
    const setups = { [LOCAL]: ["-j", "32"], [REMOTE]: ["-j", "0", "--worker", worker] };
    for (const [id, flags] of Object.entries(setups)) {
      await withScratch(async (output) => {
        const run = { input: textFile("lines.txt", lines), test, flags: [...flags, "-o", output] };
        const { exitCode, seconds, inputBytes } = (await reduceGenerated(id, run, cap)).cost;
        const report: Report = JSON.parse(await Deno.readTextFile(join(output, "report.json")));
        save({
          id,
          completed: exitCode === 0,
          seconds,
          calls: report.tests.executed,
          inputBytes,
          result: report.final.fnv1a,
          bytesSent: report.workers.reduce((sum, { bytesSent = 0 }) => sum + bytesSent, 0),
        });
      });
    }
  },
  summarize(rows) {
    const [local, remote] = [LOCAL, REMOTE].map((id) =>
      rows.find((row) => row.id === id && row.completed)
    );
    const ratio = local && remote ? remote.seconds / local.seconds : NaN;
    const same = local?.result === remote?.result;
    return {
      tables: [table(
        ["Run", "Input bytes", "Calls", "Seconds", "Bytes sent per candidate, set-up included"],
        rows.map(({ id, inputBytes, calls, seconds, bytesSent }) => [
          id,
          ...[figure(inputBytes), figure(calls), figure(seconds, 1), figure(bytesSent / calls)],
        ]),
      )],
      targets: [{
        measure: "Time of four workers of eight jobs against 32 local jobs",
        goal: "at most 1.15×, with the same result",
        result: `${times(ratio)}, ${same ? "the same" : "another"} result`,
        met: ratio <= 1.15 && same,
      }],
    };
  },
};
