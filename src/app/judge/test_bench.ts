import { Pool } from "../../evaluator/pool.ts";
import type { ReductionEvent } from "../../model/event.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { describeFailure, failureFlags } from "../../predicate/describe_failure.ts";
import type { Failure } from "../../predicate/failure.ts";
import { pasteable } from "../../report/pasteable.ts";
import { shellJoin } from "../../model/shell.ts";
import { unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { hintingOnlyNewFlags, withoutGivenFlags } from "../explain/given_flags.ts";
import { Wakeup } from "../run/waiting.ts";
import type { Judge } from "./judge.ts";
import { Meter, type MeterOptions } from "../run/meter.ts";
import { namingRevision } from "../since/revision_run.ts";
import { namingLeftOut } from "../startup/left_out.ts";
import type { Plan } from "../startup/plan.ts";
import { decodedInputs } from "../views/decoded_inputs.ts";
import { printed } from "./printed.ts";
import { confinedStartUp } from "../confine/confined_start_up.ts";
import type { Baseline } from "../startup/context.ts";
import { Trials } from "./trials.ts";

/** How a caller watches and steers a run. */
export interface Hooks {
  /** When the run was asked for, on the clock of `performance`. Its time budget counts from then. */
  readonly began?: number;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: ReductionEvent, best: FileSet) => void;
  /** Sees each run of the main command after the start-up checks. */
  readonly onObservation?: (observation: Observation, files: () => FileSet) => void;
  /** Leave every copy as its command left it. A notice says where. */
  readonly keepCopies?: boolean;
  /** Leave out the notice that says which failure is kept. */
  readonly hidesFailure?: boolean;
  /** Lends the run a part of a pool that other runs use too, in place of one of its own. */
  readonly borrowPool?: (snapshot: Snapshot, onCapacity: () => void) => BenchPool;
}

/** What a run asks of a pool. */
export type BenchPool = Pick<Pool, keyof Pool>;

/** All that it takes to run the commands of one plan. It must be closed. */
export class TestBench {
  readonly meter: Meter;
  readonly pool: BenchPool;
  readonly trials: Trials;
  readonly wakeup = new Wakeup();

  constructor(
    private readonly plan: Plan,
    private readonly snapshot: Snapshot,
    best: FileSet,
    private readonly hooks: Hooks & Pick<MeterOptions, "spent"> & Pick<Failure, "view">,
  ) {
    const { jobs, workers, options: { outputLimit, maxTests, maxMilliseconds } } = plan;
    const meter = this.meter = new Meter(best, { ...hooks, maxTests, maxMilliseconds });
    const { keepCopies } = hooks;
    try {
      this.pool = hooks.borrowPool?.(snapshot, this.wakeup.wake) ?? new Pool(snapshot, {
        jobs,
        workers,
        outputLimit,
        limitsMemory: plan.options.memoryLimit !== undefined,
        keepCopies,
        onCapacity: this.wakeup.wake,
        onNotice: meter.notice,
      });
    } catch (error) {
      meter.close();
      throw error;
    }
    this.trials = new Trials(plan, this.pool, meter, snapshot, hooks.view);
    if (keepCopies) meter.notice(`the copies are kept in ${this.pool.scratchPath}`);
  }

  async startUp(surroundings: Surroundings): Promise<Baseline> {
    const { plan, snapshot, trials, meter } = this;
    const project = { plan, snapshot, surroundings };
    const decoded = await decodedInputs(project, meter.signal);
    return await this.onAnyWorker(() => confinedStartUp({ ...project, decoded, trials, meter }))
      .then((baseline) => {
        const notices = baseline.notices.map((text) => withoutGivenFlags(text, plan.options));
        return { ...baseline, notices: notices.filter(Boolean) };
      }, (error) => {
        const named = namingRevision(namingLeftOut(error, surroundings), plan.options);
        throw hintingOnlyNewFlags(named, plan.options);
      });
  }

  /** Without local jobs, the first worker to connect may be one that lacks the failure. */
  async onAnyWorker<T>(check: () => Promise<T>): Promise<T> {
    while (true) {
      try {
        return await check();
      } catch (error) {
        if (!(error instanceof Refusal && error.status)) throw error;
        if (!this.pool.tryAnotherWorker([error.message, ...error.details].join("; "))) throw error;
      }
    }
  }

  /** From now on, a worker gets work once it has shown the failure on the current best. */
  admitWorkers(judge: Pick<Judge, "judge">): void {
    this.pool.admitWorkers(async (runner) => {
      const { reason, observation } = await judge.judge(unedited(this.meter.best), { runner });
      return reason && [reason, ...printed(observation)].join("; ");
    });
  }

  /** Runs the saved best again, and refuses it if the failure is gone. */
  recheck(
    judge: Pick<Judge, "judge">,
    hint?: string,
  ): Promise<Pick<Baseline, "observation" | "hints">> {
    return this.onAnyWorker(async () => {
      const { reason, observation, hints } = await judge.judge(unedited(this.meter.best));
      if (reason === undefined) return { observation: observation!, hints };
      throw new Refusal(`the result no longer shows the failure: ${reason}`, {
        details: printed(observation),
        hint,
        status: "baseline-failed",
      });
    });
  }

  async close(): Promise<void> {
    await this.pool.close();
    this.meter.close();
  }
}

export function signatureOf(failure: Failure): string {
  return shellJoin(failureFlags(failure));
}

/** Which failure is kept: for people, and as flags to paste. */
export function failureText(failure: Failure): string {
  const conditions = describeFailure(failure).map((line) => `  ${line}`);
  return ["keeping this failure:", ...conditions, `as flags: ${pasteable(failureFlags(failure))}`]
    .join("\n");
}
