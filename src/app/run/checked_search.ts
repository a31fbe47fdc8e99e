import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";
import { LostFailure, type Recovery, type SelfCheck } from "../flaky/self_check.ts";
import type { RunOptions } from "../judge/trials.ts";
import type { EarlierBests } from "./earlier_bests.ts";
import { Meter, Stop } from "./meter.ts";

/** A search as the checks around it see it. */
export interface Course {
  readonly bests: EarlierBests;
  /** Runs the search to its fixpoint. */
  search(): Promise<void>;
  /** The best result has shown the failure again, in a fresh copy. */
  confirmed?(): void;
  /** Makes an earlier result the best one, and the start of a new search. */
  restart(recovery: Recovery): void;
  /** Makes an earlier result the best one, for a run that is about to end. */
  fallBack(files: FileSet): void;
  /** How long the check at a stop may take. None is made in no time. */
  graceMilliseconds(stop: Stop): number;
  /** Cuts that check short. */
  readonly signal?: AbortSignal;
}

/**
 * Searches until a fixpoint confirms. Whenever the best result fails a check, the search goes back
 * to the last sound one and on from there. `isLost` says that the best has failed one already.
 */
export async function checkedSearch(
  course: Course,
  check: SelfCheck,
  meter: Meter,
  isLost = false,
): Promise<void> {
  const recover = async (options?: RunOptions) => {
    // With no tests left for the way back, the run ends on the last result that was seen to fail.
    const recovery = await check.recover(course.bests.newestFirst(), {
      ...options,
      budgeted: true,
    });
    course.bests.goBackTo(recovery.files);
    course.restart(recovery);
  };
  // The check at a stop is one of the tests that the budget allows.
  meter.reserveTest();
  try {
    do {
      if (isLost) await recover();
      isLost = await loses(async () => {
        await course.search().finally(() => check.settle());
        meter.emit({ type: "confirming" });
        await check.confirm();
      });
    } while (isLost);
    course.confirmed?.();
  } catch (error) {
    if (error instanceof Stop) {
      await withinGrace(course, error, async (signal) => {
        if (await loses(() => check.checkQuickly({ signal, fresh: true }))) {
          await recover({ signal });
        } else course.confirmed?.();
      });
    }
    const unrefuted = check.newestUnrefuted(course.bests.newestFirst());
    if (unrefuted !== course.bests.newest) course.fallBack(unrefuted);
    throw error;
  }
}

async function loses(work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return false;
  } catch (error) {
    if (error instanceof LostFailure) return true;
    throw error;
  }
}

/** The run has its status already, so work that is cut short or refused changes nothing. */
async function withinGrace(
  course: Course,
  stop: Stop,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const milliseconds = course.graceMilliseconds(stop);
  if (milliseconds === 0) return;
  const grace = new Meter([], {
    maxMilliseconds: milliseconds,
    signal: stop.status === "cancelled" ? undefined : course.signal,
  });
  try {
    await work(grace.signal);
  } catch (error) {
    if (!(error instanceof Stop || error instanceof Refusal)) throw error;
  } finally {
    grace.close();
  }
}
