import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import type { Report } from "../../report/report.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { TestBench } from "../judge/test_bench.ts";
import { resultOfChange } from "../since/as_diff.ts";
import { lossOf, rescue } from "../store/rescue.ts";
import type { Setup } from "./setup.ts";
import { type Findings, summarize } from "./summarize.ts";

export interface Ending {
  readonly report: Report;
  /** The best result. */
  readonly files: FileSet;
  /** Under `--since`, the change that leads to it. */
  readonly diff?: Uint8Array;
  /** The variables that it needs. */
  readonly env?: Readonly<Record<string, string>>;
  /** What went wrong, with every status but `completed`, `budget-exhausted` and `cancelled`. */
  readonly refusal?: Refusal;
  /** Whether the run was refused before it began, and so has no result. */
  readonly abandoned: boolean;
  /** Where the result is, if its folder was lost and another had to be made. */
  readonly rescuedTo?: string;
}

/** Why a run is over. */
export interface Outcome {
  readonly status: Status;
  readonly refusal?: Refusal;
}

/** Announces the end of a run and writes its reports, to a new folder if its own is gone. */
export async function endRun(
  outcome: Outcome,
  findings: Findings,
  setup: Setup,
  bench: TestBench,
): Promise<Ending> {
  const { meter } = bench;
  const { folder: lost, fresh } = setup;
  if (!lost?.isLost) return writeEnding(outcome, findings, setup, bench);
  const failed = outcome.status === "execution-failed";
  // A result that could not be saved may be what revealed the loss.
  if (failed) meter.best = findings.search?.bests.newest ?? meter.best;
  const folder = findings.search && await rescue(lost, meter.best, fresh?.loaded.snapshot);
  const loss = lossOf(lost, folder);
  if (!folder || failed) outcome = { status: "execution-failed", refusal: loss };
  else meter.notice([loss.message, ...loss.details].join("; "));
  try {
    const ending = writeEnding(outcome, findings, { ...setup, folder }, bench);
    return { ...ending, abandoned: !folder, rescuedTo: folder?.path };
  } finally {
    folder?.close();
  }
}

function writeEnding(
  { status, refusal }: Outcome,
  findings: Findings,
  setup: Setup,
  bench: TestBench,
): Ending {
  const { snapshot, folder, fresh } = setup;
  bench.meter.emit({ type: "finished", status });
  const summary = summarize(status, findings, setup, bench);
  const { files, env } = bench.trials.snapshotOf(bench.meter.best);
  const ending = {
    report: summary.report,
    ...snapshot.before ? resultOfChange(snapshot.before, files) : { files, env },
    refusal,
    abandoned: Boolean(fresh && refusal && !findings.search),
  };
  try {
    if (ending.abandoned) folder?.abandon(refusal?.status && summary.report);
    // A resumed run that did not get as far as its search leaves the earlier reports as they are.
    else if (findings.search || fresh) folder?.writeReports(summary).forEach(bench.meter.notice);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (refusal) return ending;
    return { ...ending, report: { ...ending.report, status: "execution-failed" }, refusal: error };
  }
  return ending;
}
