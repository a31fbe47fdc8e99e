import type { Hints } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import { decideFailure } from "../../predicate/decide_failure.ts";
import type { Failure, Trial } from "../../predicate/failure.ts";
import { failureHints } from "../../predicate/hints/read_hints.ts";
import { Vocabulary } from "../../predicate/masking/vocabulary.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { callChain } from "../../predicate/signature/call_chain.ts";
import { realFiles } from "../../source/argument_list.ts";
import { unedited } from "../../source/candidate.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { keepStack } from "../cause/keep_stack.ts";
import { inCopy, patientLimit } from "../judge/in_copy.ts";
import { Judge } from "../judge/judge.ts";
import type { Trials } from "../judge/trials.ts";
import type { Meter } from "../run/meter.ts";
import { MAIN_COMMAND, type Plan, referenceCommand } from "./plan.ts";
import { subjectOf } from "./start_up.ts";

/** Whether the original fails in the same way in another snapshot. */
export type FailsAlike = (snapshot: Snapshot) => Promise<boolean>;

/**
 * Finds the whole failure of the original in `whole`, its debugger's stack included, and gives a
 * test for it by the same judge as the search's. It gives `refused` if there is no failure to keep,
 * and `uncopyable` if no copy can hold the snapshot, as when it has links that may not be made.
 */
export async function sameFailure(
  plan: Plan,
  whole: Snapshot,
  meter: Meter,
): Promise<FailsAlike | "refused" | "uncopyable"> {
  const subject = subjectOf(whole);
  const runs: Trial[] = [];
  let limit = plan.options.timeoutMilliseconds ?? Infinity;

  const inCopyOf = <T>(snapshot: Snapshot, work: (trials: Trials) => Promise<T>) =>
    inCopy(snapshot, { plan, meter, limit }, work);

  async function decide(trials: Trials): Promise<Failure | "refused"> {
    const run = (command: number | undefined): Promise<Observation> | undefined =>
      command === undefined ? undefined : trials.once(unedited(whole.files), command);
    const [observation, reference] = await Promise.all([
      run(MAIN_COMMAND)!,
      run(referenceCommand(plan.rules)),
    ]);
    runs.push({ observation, reference });
    const slowest = Math.max(observation.milliseconds, reference?.milliseconds ?? 0);
    limit = patientLimit(plan, slowest);
    const decision = decideFailure(plan.rules, runs, subject);
    return decision.kind === "keep" ? decision.failure : "refused";
  }

  const first = await inCopyOf(whole, decide);
  if (first === undefined || first === "refused") return first ?? "uncopyable";
  const { stack, report } = await inCopyOf(
    whole,
    (trials) => keepStack(first, runs[0].observation, plan, trials, subject),
  ) ?? {};
  // The input is the same, so here the failure must also stay in the same place of it.
  const shown = report ?? runs[0].observation;
  const finding = mainFinding(findErrors(transcribe(shown)));
  const isInferred = first.signature !== undefined || stack !== undefined;
  const chain = isInferred && finding
    ? callChain(finding, new Vocabulary(subject)).slice(0, 1)
    : [];
  let failure: Failure = { ...first, stack, chain };
  const placeOf = (hints: Hints | undefined) => isInferred && JSON.stringify(hints?.positions?.[0]);
  const place = placeOf(failureHints(runs[0].observation, failure, realFiles(whole.files), report));

  const shows = async (snapshot: Snapshot) =>
    await inCopyOf(snapshot, async (trials) => {
      const { verdict, hints } = await new Judge(failure, trials).judge(unedited(snapshot.files));
      return verdict === "interesting" && placeOf(hints) === place;
    }) ?? false;
  return async (snapshot) => {
    if (await shows(snapshot)) return true;
    if (runs.length > 1 || !failure.signature) return false;
    // One run cannot tell which of its words are new on every run.
    const steadier = await inCopyOf(whole, decide);
    if (typeof steadier !== "object" || JSON.stringify(steadier) === JSON.stringify(first)) {
      return false;
    }
    failure = { ...steadier, stack, chain };
    return await shows(snapshot);
  };
}
