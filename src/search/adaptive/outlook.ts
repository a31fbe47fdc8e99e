import type { Stage } from "../../edit/pass.ts";
import type { Outlook } from "../../model/event.ts";
import type { Revision } from "../revision.ts";
import { FULLY_SEEN_BYTES, LONGEST_ROUND } from "./limits.ts";
import type { Plan } from "./plan.ts";

const STAGES: Partial<Record<Stage, Outlook["stage"]>> = {
  large: "cutting",
  coarse: "cutting",
  whole: "cutting",
  main: "cutting",
  fine: "polishing",
};
/** About what the stages after each one cost. */
const LATER_TESTS_PER_TOKEN = { cutting: 3, polishing: 2, checking: 0 };

/** How far the search has come by each attempt of a round. It is only for display. */
export function outlooksOf(
  { attempts, isRecheck }: Plan,
  revision: Revision,
): (index: number) => Outlook {
  // Where not even the round holds all that is due, any figure would be a guess.
  const isInSight = attempts.length < LONGEST_ROUND && !revision.frame &&
    revision.size.bytes <= FULLY_SEEN_BYTES;
  const tokens = isInSight ? revision.parsed.reduce((sum, file) => sum + file.tokens.count, 0) : 0;
  return (index) => {
    const stage = !isRecheck && STAGES[attempts[index].tracked.pass.stage ?? "main"] || "checking";
    const testsLeft = attempts.length - index + tokens * LATER_TESTS_PER_TOKEN[stage];
    return isInSight ? { stage, testsLeft } : { stage };
  };
}
