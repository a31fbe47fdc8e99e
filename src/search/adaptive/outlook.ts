import type { Stage } from "../../edit/pass.ts";
import type { Outlook } from "../../model/event.ts";
import type { Attempt } from "./attempts.ts";
import { FULLY_SEEN_BYTES, LONGEST_ROUND } from "./limits.ts";
import type { Proposals } from "./proposals.ts";

const STAGES: Record<Stage, Outlook["stage"]> = {
  large: "cutting",
  coarse: "cutting",
  main: "cutting",
  fine: "polishing",
  finish: "checking",
  last: "checking",
  max: "checking",
};
/** About what the stages after each one cost. */
const LATER_TESTS_PER_TOKEN = { cutting: 3, polishing: 2, checking: 0 };

/** Notes on each attempt of a round how far the search has come by then. It changes no request. */
export function withOutlooks(attempts: readonly Attempt[], { revision }: Proposals): Attempt[] {
  // Where not even the round holds all that is due, any figure would be a guess.
  const isInSight = attempts.length < LONGEST_ROUND && !revision.frame &&
    revision.size.bytes <= FULLY_SEEN_BYTES;
  const tokens = isInSight ? revision.parsed.reduce((sum, file) => sum + file.tokens.count, 0) : 0;
  return attempts.map((attempt, index) => {
    const stage = attempt.isInLastLap ? "checking" : STAGES[attempt.tracked.pass.stage ?? "main"];
    const testsLeft = attempts.length - index + tokens * LATER_TESTS_PER_TOKEN[stage];
    return { ...attempt, outlook: isInSight ? { stage, testsLeft } : { stage } };
  });
}
