import { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import type { Next } from "../step.ts";
import type { Success } from "./round.ts";

const CHANCE = 0.85;

/**
 * Joins the successes of a round, which were each tested alone. Their union is tested, and halved
 * in a fixed order if it fails. The smallest of them is always kept.
 */
export function merge(
  successes: readonly Success[],
  end: (merged: Success, hadConflict: boolean) => Next,
): Next {
  const [smallest, ...rest] = successes.toSorted((a, b) =>
    compareSizes(a.question.draft.size, b.question.draft.size)
  );

  const join = (kept: Success, pending: Success[][], hadConflict: boolean): Next => {
    const [added, ...later] = pending;
    if (!added) return () => end(kept, hadConflict);
    const parts = [kept, ...added].map(({ question }) => question);
    const { revision, size } = kept.question.draft;
    const draft = revision.draft(parts.flatMap((part) => part.draft.changes));
    if (!draft || compareSizes(draft.size, size) >= 0) return onFailure(kept, pending);
    const question = new Question("merge", draft, hadConflict ? 0.5 : CHANCE, {
      credits: parts.flatMap((part) => part.credits),
      isCosmetic: parts.every((part) => part.isCosmetic),
    });
    return {
      question,
      after: ({ verdict, hints }) =>
        verdict === "interesting"
          ? join({ question, hints }, later, hadConflict)
          : onFailure(kept, pending),
    };
  };

  const onFailure = (kept: Success, [failed, ...later]: Success[][]): Next => {
    const middle = Math.ceil(failed.length / 2);
    const halves = failed.length > 1 ? [failed.slice(0, middle), failed.slice(middle)] : [];
    return join(kept, [...halves, ...later], true);
  };

  return join(smallest, rest.length ? [rest] : [], false);
}
