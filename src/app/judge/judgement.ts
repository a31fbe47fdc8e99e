import type { Rate } from "../../model/failure_rate.ts";
import type { Hints } from "../../model/hints.ts";
import { type Observation, wasCutShort } from "../../model/observation.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { RunOptions } from "./trials.ts";

export interface Judgement {
  readonly verdict: Verdict;
  /** Why the candidate is rejected, as a clause. */
  readonly reason?: string;
  /** The run of the main command that showed the failure, or else the run that settled it. */
  readonly observation?: Observation;
  /** The run of `--differs-from` or `--slower-than` that it was compared with. */
  readonly reference?: Observation;
  /** What a debugger said of its crash. */
  readonly stack?: Observation;
  /** What the output of that run says about the candidate. */
  readonly hints?: Hints;
}

/** One test of a candidate, with no repeats. */
export type RunOnce = (candidate: Candidate, options: RunOptions) => Promise<Judgement>;

/** Whether the failure showed. */
export function isHit({ verdict }: Judgement): boolean {
  return verdict === "interesting";
}

export function rateOf(runs: readonly Judgement[]): Rate {
  return { hits: runs.filter(isHit).length, runs: runs.length };
}

export function succeeded({ outcome }: Observation): boolean {
  return outcome.kind === "exit" && outcome.code === 0;
}

export function rejection(observation: Observation, reason: string): Judgement {
  const verdict = wasCutShort(observation.outcome) ? "timeout" : "uninteresting";
  return { verdict, reason, observation };
}

/** Whether a run did not find its program. A shell exits with 127 then. */
export function isMissing({ outcome }: Observation): boolean {
  return outcome.kind === "launch-failed" || outcome.kind === "exit" && outcome.code === 127;
}
