import { join } from "@std/path";
import type { Report } from "../src/report/report.ts";
import { type FileSet, totalBytes } from "../src/source/file_set.ts";
import { figure, table } from "./figures.ts";
import { writeFiles } from "./files.ts";
import { MBR, supervise, type Usage, withScratch } from "./supervise.ts";

export interface Generated {
  /** The first part of the first path is what gets reduced. */
  readonly input: FileSet;
  /** A shell command that succeeds on an interesting candidate. `$ORIGINALS` holds the input. */
  readonly test: string;
  readonly flags?: readonly string[];
}

export interface Cost {
  readonly id: string;
  readonly exitCode: number | null;
  readonly inputBytes: number;
  readonly finalBytes?: number;
  /** The short identifier of the result. */
  readonly result?: string;
  readonly calls?: number;
  readonly seconds: number;
  readonly peakMegabytes: number;
}

/**
 * Runs the command line on a generated input, from start-up to confirmation. `then` may go on with
 * the folder that it ran in.
 */
export function reduceGenerated<T>(
  id: string,
  { input, test, flags = [] }: Generated,
  cap: number,
  then?: (work: string, env: Record<string, string>) => Promise<T>,
): Promise<{ cost: Cost; usage: readonly Usage[]; afterwards?: T }> {
  return withScratch(async (work) => {
    writeFiles(work, input);
    const [path] = input[0].path.split("/");
    const argv = [...MBR, path, "-q", "--expect", "0", ...flags, "--", "sh", "-c", test];
    // A test that read the reducible files at their own path would be shown the candidate there.
    const env = { ORIGINALS: join(work, "originals"), LC_ALL: "C" };
    if (test.includes("$ORIGINALS")) writeFiles(env.ORIGINALS, input);
    const { exitCode, seconds, peakMegabytes, usage } = await supervise(argv, work, { cap, env });
    const report: Report | undefined = await Deno.readTextFile(join(work, "mbr-out/report.json"))
      .then(JSON.parse, () => undefined);
    const cost = {
      id,
      exitCode,
      inputBytes: totalBytes(input),
      finalBytes: report?.final.bytes,
      result: report?.final.fnv1a,
      calls: report?.tests.executed,
      seconds: Number(seconds.toFixed(2)),
      peakMegabytes: Math.round(peakMegabytes),
    };
    return { cost, usage, afterwards: await then?.(work, env) };
  });
}

export function costTable(costs: readonly Cost[]): string {
  return table(
    ["Run", "Bytes before", "Bytes after", "Calls", "Seconds", "Peak MB", "Exit"],
    costs.map((cost) => [
      cost.id,
      ...[cost.inputBytes, cost.finalBytes, cost.calls].map((value) => figure(value)),
      figure(cost.seconds, 1),
      figure(cost.peakMegabytes),
      `${cost.exitCode ?? "capped"}`,
    ]),
  );
}

/** The seconds of the run with this id, or NaN, which meets no target, unless it completed. */
export function secondsOf(costs: readonly Cost[], id: string): number {
  return costs.find((cost) => cost.id === id && cost.exitCode === 0)?.seconds ?? NaN;
}
