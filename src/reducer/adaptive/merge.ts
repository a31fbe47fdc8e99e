import { compareSizes } from "../size.ts";
import { type Next, Probe } from "../step.ts";

const CHANCE = 0.85;

/**
 * Joins the successes of a round, which were each tested alone. Their union is tested, and halved
 * in a fixed order if it fails. The smallest of them is always kept.
 */
export function merge(
  successes: readonly Probe[],
  end: (merged: Probe, hadConflict: boolean) => Next,
): Next {
  const [smallest, ...rest] = successes.toSorted((a, b) =>
    compareSizes(a.draft.size, b.draft.size)
  );

  const join = (kept: Probe, pending: Probe[][], hadConflict: boolean): Next => {
    const [added, ...later] = pending;
    if (!added) return () => end(kept, hadConflict);
    const parts = [kept, ...added];
    const draft = kept.draft.revision.draft(parts.flatMap((part) => part.draft.changes));
    if (!draft || compareSizes(draft.size, kept.draft.size) >= 0) return onFailure(kept, pending);
    const probe = new Probe("merge", draft, hadConflict ? 0.5 : CHANCE, {
      credits: parts.flatMap((part) => part.credits),
      isCosmetic: parts.every((part) => part.isCosmetic),
    });
    return {
      probe,
      after: (interesting) =>
        interesting ? join(probe, later, hadConflict) : onFailure(kept, pending),
    };
  };

  const onFailure = (kept: Probe, [failed, ...later]: Probe[][]): Next => {
    const middle = Math.ceil(failed.length / 2);
    const halves = failed.length > 1 ? [failed.slice(0, middle), failed.slice(middle)] : [];
    return join(kept, [...halves, ...later], true);
  };

  return join(smallest, rest.length ? [rest] : [], false);
}
