import type { Hints } from "../../model/hints.ts";
import type { Answer } from "../../model/verdict.ts";
import type { Draft } from "../revision.ts";

/** An edit must save more than this many bytes for each warning that it adds. */
const WARNING_BYTES = 12;

/** Counts an edit as failed if it is not worth its new warnings. `before` is of its revision. */
export function weighWarnings(answer: Answer, { revision, size }: Draft, before?: Hints): Answer {
  const added = (answer.hints?.newWarnings ?? 0) - (before?.newWarnings ?? 0);
  const isPoor = answer.verdict === "interesting" && added > 0 &&
    revision.size.solid - size.solid <= added * WARNING_BYTES;
  return isPoor ? { ...answer, verdict: "uninteresting" } : answer;
}
