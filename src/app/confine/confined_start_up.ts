import { writablePaths } from "../../evaluator/sandbox/writable.ts";
import { Refusal } from "../../model/refusal.ts";
import { totalBytes } from "../../source/file_set.ts";
import { remindOfLongRuns } from "../startup/long_runs.ts";
import { startUp } from "../startup/start_up.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { chooseView } from "./choose_view.ts";
import { checkHindrances, suspicions } from "./hindrances.ts";

/** Settles how the tests are confined, and then finds the failure to keep. */
export async function confinedStartUp(context: StartUpContext): Promise<Baseline> {
  const { plan, trials, meter } = context;
  if (totalBytes(trials.original) === 0) return startUp(context);
  const clearReminder = remindOfLongRuns(plan, meter);
  const { view, sample, runs, notices } = await chooseView(context).finally(clearReminder);
  if (view.needsOwnPath && plan.options.anonymize) {
    throw new Refusal("--anonymize needs a failure that shows anywhere", {
      details: notices,
      hint:
        "give a --workspace that holds all that the command uses, and let it configure its build",
    });
  }
  const writes = await checkHindrances(sample, context);
  // These runs went one at a time, which would hide that tests with something in common clash.
  const mayClash = plan.jobs > 1 && (!view.offline || writablePaths(context.snapshot).length > 0);
  trials.settle(view, mayClash ? [] : runs);
  try {
    const baseline = await startUp(context);
    return {
      ...baseline,
      failure: { ...baseline.failure, view },
      notices: [...notices, ...writes, ...baseline.notices],
    };
  } catch (error) {
    if (!(error instanceof Refusal && error.status)) throw error;
    const { message, details, hint, status } = error;
    throw new Refusal(message, {
      details: [...details, ...writes, ...suspicions(sample)],
      hint,
      status,
    });
  } finally {
    trials.settle(view);
  }
}
