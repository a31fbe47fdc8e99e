import type { Hints } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { Judge } from "../judge/judge.ts";
import { isHit } from "../judge/judgement.ts";
import type { TestBench } from "../judge/test_bench.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";

const HINT = "resume with the tools and environment that the run began with";

/**
 * Runs the saved best of a resumed run again. If that misses the failure while the original has it,
 * the run was stopped before it noticed a loss, and can recover. Otherwise it is refused.
 */
export async function resumedStart(
  bench: TestBench,
  judge: Judge,
  firstLimit = 0,
): Promise<{ observation: Observation; hints?: Hints; isLost: boolean }> {
  let isLost = false;
  const retrying = async (best: Candidate) => {
    const first = await judge.judge(best);
    isLost = !isHit(first);
    if (!isLost) return first;
    const stretch = Math.max(1, firstLimit / bench.trials.limit(MAIN_COMMAND));
    const original = await judge.insist(unedited(bench.trials.original), { stretch });
    return isHit(original) ? { ...original, hints: {} } : first;
  };
  return { ...await bench.recheck({ judge: retrying }, HINT), isLost };
}
