import type { Observation } from "../../model/observation.ts";
import type { Failure } from "../../predicate/failure.ts";
import { findErrors } from "../../predicate/output/find_errors.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { lostCall } from "../../predicate/signature/call_chain.ts";
import { compileSignature } from "../../predicate/signature/signature.ts";
import { upgraded } from "../../predicate/upgrade.ts";
import { type Candidate, candidateFiles } from "../../source/candidate.ts";
import { type Judgement, rejection, succeeded } from "../judge/judgement.ts";
import type { RunOptions, Trials } from "../judge/trials.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { runningOnly } from "../test_order/suite.ts";
import { debug } from "./stacks.ts";
import { controlOf } from "./trigger.ts";

/**
 * Compiles the checks that a candidate fails for the original's reason: it goes through the same
 * calls, it succeeds without the trigger or the polluters (a control run), and a debugger sees the
 * same stack. They cost extra runs, so only a candidate that shows the failure gets them, the
 * cheapest first.
 */
export function compileCauseChecks(
  failure: Failure,
  trials: Trials,
): (candidate: Candidate, shown: Judgement, options: RunOptions) => Promise<Judgement> {
  const { stack, chain = [], trigger, testOrder } = upgraded(failure);
  const otherStack = stack && compileSignature(stack.signature);
  const otherCalls = (run: Observation) => lostCall(chain, findErrors(transcribe(run)));

  return async (candidate, shown, options) => {
    const observation = shown.observation!;
    const lost = stack ? undefined : otherCalls(observation);
    if (lost) return rejection(observation, lost);
    if (trigger) {
      const control = controlOf(candidateFiles(candidate), trigger);
      if (!control) return rejection(observation, `it lacks the cause in ${trigger.path}`);
      const run = await trials.run(control, MAIN_COMMAND, options);
      const ending = describeEnding(run.outcome);
      if (!succeeded(run)) {
        return rejection(run, `without the cause in ${trigger.path} it ends with ${ending}`);
      }
    }
    if (testOrder) {
      const alone = runningOnly([testOrder.victim], candidateFiles(candidate));
      const run = await trials.run(alone, MAIN_COMMAND, options);
      if (!succeeded(run)) return rejection(run, `${testOrder.victim.name} no longer passes alone`);
    }
    if (!stack || !otherStack) return shown;
    const { run, report } = await debug(trials, candidate, stack, options);
    if (!report) return rejection(run, `${stack.name} is missing, or did not see the crash`);
    const reason = otherStack(transcribe(report)) ?? otherCalls(report);
    return reason ? rejection(observation, reason) : { ...shown, stack: report };
  };
}
