import { Refusal } from "../../model/refusal.ts";
import type { ReplayedBug, TriageEvent, TriageReport } from "../../report/triage/report.ts";
import * as run from "../triage/triage.ts";
import { checkOptions } from "./check_options.ts";
import type { CommandOptions } from "./command_options.ts";

/** How a caller watches and stops a triage. */
export interface TriageControl {
  /** Stops it, with the results so far. */
  readonly signal?: AbortSignal;
  /** Sees each event. */
  readonly onEvent?: (event: TriageEvent) => void;
}

/** As for one reduction, but `paths` hold the inputs, and `{}` in the command stands for one. */
export interface TriageOptions
  extends Omit<CommandOptions, "inPlace" | "since" | "reduceArgs" | "anonymize">, TriageControl {
  /** A new or empty folder for the reports, and for each bug's result folder. */
  readonly output: string;
}

/** What may change when a triage is resumed or replayed. */
export type TriageResumeOptions =
  & Pick<
    CommandOptions,
    "maxTests" | "maxMilliseconds" | "jobs" | "workers" | "memoryLimit" | "writable" | "noSandbox"
  >
  & TriageControl;

/**
 * Sorts a fuzzer's inputs into bugs and reduces one of each, as `mbr triage` does. It gives what is
 * in `report.json`. Bad usage, and a command that cannot run, throw a {@linkcode Refusal}.
 *
 * @example
 * ```ts ignore
 * import { triage } from "@mbr/reduce";
 *
 * const { bugs } = await triage({ paths: ["crashes"], command: ["./fuzzer", "{}"], output: "bugs" });
 * for (const { title, count, reproducer } of bugs) console.log(title, count, reproducer?.path);
 * ```
 */
export async function triage(
  { signal, onEvent, ...options }: TriageOptions,
): Promise<TriageReport> {
  checkOptions(options);
  if (typeof options.output !== "string") {
    throw new Refusal("a triage needs a folder for its results", { hint: "give output" });
  }
  return reportOf(await run.runTriage(options, { signal, onEvent }));
}

/** Goes on with the triage in a folder, and takes in the inputs that are new since. */
export async function resumeTriage(
  folder: string,
  { signal, onEvent, ...options }: TriageResumeOptions = {},
): Promise<TriageReport> {
  checkOptions(options);
  return reportOf(await run.resumeTriage(folder, options, { signal, onEvent }));
}

/** Runs each result of the triage in a folder again, and says which bugs are fixed. */
export async function replayTriage(
  folder: string,
  { signal, onEvent, ...options }: TriageResumeOptions = {},
): Promise<ReplayedBug[]> {
  checkOptions(options);
  return await run.replayTriage(folder, options, { signal, onEvent });
}

function reportOf({ report, refusal }: run.TriageEnding): TriageReport {
  if (refusal) throw refusal;
  return report;
}
