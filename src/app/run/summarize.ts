import type { Status } from "../../model/status.ts";
import type { Failure } from "../../predicate/failure.ts";
import { type HistoryPoint, type OtherFailure, REPORT_FORMAT } from "../../report/report.ts";
import type { Report } from "../../report/report.ts";
import type { Contents, Environment, RunSummary } from "../../report/run_summary.ts";
import { sizeOf } from "../../report/size.ts";
import { argumentListOf } from "../../source/argument_list.ts";
import { unedited } from "../../source/candidate.ts";
import { countHunks } from "../../source/change_list.ts";
import { VERSION } from "../api/version.ts";
import { evidenceOf } from "../filing/evidence.ts";
import { failureLines } from "../filing/failure_lines.ts";
import type { ShownRuns } from "../filing/shown_runs.ts";
import type { SelfCheck } from "../flaky/self_check.ts";
import { signatureOf, type TestBench } from "../judge/test_bench.ts";
import { redactReport } from "../secrets/redact_summary.ts";
import { redactorWith } from "../secrets/redactor.ts";
import { tallied } from "../views/stage.ts";
import { withReducedFlags } from "../witness/reduced_flags.ts";
import type { Search } from "./catch_up.ts";
import { type Setup, surroundingsOf } from "./setup.ts";

/** What a run has found. A run that ends early lacks some of it. */
export interface Findings {
  readonly failure: Failure | undefined;
  readonly search: Search | undefined;
  readonly check: SelfCheck | undefined;
  readonly shown: ShownRuns;
  readonly environment: Environment | undefined;
  readonly history: readonly HistoryPoint[];
  readonly otherFailures: readonly OtherFailure[];
  readonly contents?: Partial<Contents>;
}

/** All that the reports say of the best result. */
export function summarize(
  status: Status,
  { failure, search, check, shown, environment, history, otherFailures, contents = {} }: Findings,
  setup: Setup,
  { meter: { best, tests, seconds }, pool, trials }: TestBench,
): RunSummary {
  const { plan, snapshot } = setup;
  const { session, fromOriginal } = search ?? {};
  const tally = session && tallied(search?.earlier, session);
  const result = trials.snapshotOf(best);
  const evidence = evidenceOf(plan, result, shown.of(best), environment);
  const traced = fromOriginal && session?.best === best && !snapshot.before ? session : undefined;
  const witnesses = failure?.witnesses?.map((one) => withReducedFlags(one, unedited(best), trials));
  const report: Report = {
    format: REPORT_FORMAT,
    version: VERSION,
    status,
    signature: failure ? signatureOf({ ...failure, witnesses }) : "",
    command: plan.options.command,
    reducedCommand: trials.reducible?.reduced(argumentListOf(best)).typed,
    build: surroundingsOf(setup).build,
    testOrder: failure?.testOrder,
    failureRate: search && check?.ratesOf(best),
    confinement: trials.confinement,
    timing: evidence.timing,
    since: plan.options.since === undefined ? undefined : {
      revision: plan.options.since,
      commit: surroundingsOf(setup).commit!,
      folder: surroundingsOf(setup).placeInRepository,
      culprit: surroundingsOf(setup).culprit,
      originalHunks: countHunks(snapshot.files),
      finalHunks: countHunks(result.files),
    },
    original: sizeOf(snapshot.files),
    final: sizeOf(result.files),
    withheld: contents.withheld?.size ? [...contents.withheld.keys()] : undefined,
    decoded: contents.decoded?.length ? contents.decoded.map(({ path }) => path) : undefined,
    tests: { executed: tests, cached: tally?.cached ?? 0 },
    seconds,
    passes: tally?.passes ?? [],
    passFaults: tally?.faults ?? [],
    origins: traced?.origins() ?? [],
    history,
    otherFailures,
    workers: plan.workers.length
      ? pool.shares.map(({ name, tests, bytesSent }) => ({ name, tests, bytesSent }))
      : [],
  };
  const { needsOwnPath, configured = [] } = trials.view;
  const ownPath = needsOwnPath ? { top: snapshot.site!.top, configured } : undefined;
  return {
    ...evidence,
    ...contents,
    failureLines: failure && evidence.observation && failureLines(failure, evidence.observation),
    reproduction: { ...evidence.reproduction, ownPath },
    report: redactReport(report, redactorWith(snapshot, contents)),
    original: snapshot.files,
    survivors: traced?.survivors() ?? [],
  };
}
