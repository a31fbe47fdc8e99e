import type { Hints } from "../../model/hints.ts";
import type { Answer } from "../../model/verdict.ts";
import type { Group } from "../group_test.ts";
import type { Draft } from "../revision.ts";

/** An edit must save more than this many bytes for each warning that it adds. */
const WARNING_BYTES = 16;
/** One small unit may be what adds it, so a group that saves less is halved to find out. */
const GROUP_BYTES = 100;

/** Counts an edit as failed if it is not worth its new warnings. `before` is of its revision. */
export function weighWarnings(
  answer: Answer,
  [from, to]: Group,
  { revision, size, edits }: Draft,
  before: Hints | undefined,
): Answer {
  const added = (answer.hints?.newWarnings ?? 0) - (before?.newWarnings ?? 0);
  if (answer.verdict !== "interesting" || added <= 0) return answer;
  // Zeroing saves no byte itself, so it could never pay for a warning.
  if (edits.every(({ file }) => revision.parsed[file].isBinary)) return answer;
  const price = added * WARNING_BYTES + (to - from > 1 ? GROUP_BYTES : 0);
  return revision.size.solid - size.solid > price
    ? answer
    : { ...answer, verdict: "uninteresting" };
}
