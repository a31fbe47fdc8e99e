import type { Place } from "../../edit/pass.ts";
import { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import type { Next } from "../step.ts";
import { deletions } from "./parts.ts";

/** So few parts are tried one by one. */
const FEW = 4;
/** Until so many needed parts are found, each may well be the last. */
const SPARSE = 3;

export interface Sifting {
  readonly pass: string;
  /** The parts in a revision. Deleting all of them is known to lose the failure. */
  partsIn(revision: Revision): readonly Place[];
  /** Whether each part was found needed before, and so is tried alone. */
  readonly isRecheck: boolean;
  then(revision: Revision): Next;
}

/**
 * Deletes the parts that are not needed, from the last to the first. Each needed one is found by
 * halving, so two among 300 take about 18 tests.
 */
export function sift(start: Revision, sifting: Sifting): Next {
  const all = sifting.partsIn(start);
  const goesSingly = sifting.isRecheck || all.length <= FEW;

  const attempt = (
    revision: Revision,
    [from, to]: [number, number],
    without: (smaller: Revision) => Next,
    needed: () => Next,
  ): Next => {
    const parts = sifting.partsIn(revision);
    const draft = to - from < parts.length && revision.draft(deletions(parts.slice(from, to)));
    if (!draft) return needed;
    const question = new Question(sifting.pass, draft, sifting.isRecheck ? 0.1 : 0.5);
    return {
      question,
      after: ({ verdict }) => () => verdict === "interesting" ? without(question.result) : needed(),
    };
  };

  /** Nothing is known of the parts before `end`. */
  const explore = (revision: Revision, end: number, found: number, stride: number): Next => {
    if (end === 0) return () => sifting.then(revision);
    const from = Math.max(0, end - (goesSingly ? 1 : stride));
    return attempt(
      revision,
      [from, end],
      (smaller) => explore(smaller, from, found, 2 * stride),
      () => halve(revision, from, end, found),
    );
  };

  /** A needed part lies between `from` and `end`. */
  const halve = (revision: Revision, from: number, end: number, found: number): Next => {
    if (end - from === 1) {
      const meanGap = Math.floor((all.length - from) / (found + 1));
      const isSparse = found + 1 < SPARSE && (meanGap > 1 || from > 4 * FEW);
      return explore(revision, from, found + 1, isSparse ? from : meanGap);
    }
    const middle = middleOf(all, from, end);
    return attempt(
      revision,
      [middle, end],
      (smaller) => halve(smaller, from, middle, found),
      () => halve(revision, middle, end, found),
    );
  };

  return explore(start, all.length, 0, all.length);
}

/** Files are told apart first, since the hunks of one file often need each other. */
function middleOf(parts: readonly Place[], from: number, end: number): number {
  const middle = (from + end) >> 1;
  for (let distance = 0; distance < end - from; distance++) {
    for (const at of [middle - distance, middle + distance]) {
      if (from < at && at < end && parts[at].file !== parts[at - 1].file) return at;
    }
  }
  return middle;
}
