import type { Place } from "../../edit/pass.ts";
import type { SearchSetup } from "../catalog.ts";
import type { Revision } from "../revision.ts";
import type { Next } from "../step.ts";
import { LEVELS, wholeOf } from "./parts.ts";
import { sift } from "./sift.ts";
import { ALIKE, ALL_BUT_ONE, type Tangles, untangle } from "./untangle.ts";

const TANGLES_AFTER: Partial<Record<string, Tangles>> = { hunks: ALIKE, edits: ALL_BUT_ONE };

type Then = (revision: Revision) => Next;

/**
 * The search of `--since`, whose files are lists of changes. It only deletes: files and hunks, then
 * lines, edits within lines, and tokens, until a whole lap finds nothing.
 */
export function changeSearch(start: Revision, { options }: SearchSetup): Next {
  const depth = options.effort === "quick" ? 2 : LEVELS.length;

  /** The parts of a level, in a list for each part of the level above. All hunks are one list. */
  const known = new WeakMap<Revision, Place[][][]>();
  const listsOf = (revision: Revision, level: number): Place[][] => {
    const levels = known.get(revision) ?? [];
    known.set(revision, levels);
    const { partsOf } = LEVELS[level];
    return levels[level] ??= level === 0
      ? [revision.parsed.map(wholeOf).flatMap(partsOf)]
      : listsOf(revision, level - 1).flat().map(partsOf);
  };

  const lap = (first: Revision, isRecheck: boolean): Next => {
    const atLevel = (level: number): Then => (revision) => {
      if (level === depth) return revision === first ? undefined : () => lap(revision, true);
      const before = (end: number): Then => (current) => {
        if (end === 0) {
          const [tangles, next] = [TANGLES_AFTER[LEVELS[level].name], atLevel(level + 1)];
          return tangles ? untangle(current, tangles, next) : next(current);
        }
        const partsIn = (later: Revision) => listsOf(later, level)[end - 1];
        return sift(current, {
          pass: LEVELS[level].name,
          partsIn,
          isRecheck,
          then: before(end - 1),
        });
      };
      return before(listsOf(revision, level).length)(revision);
    };
    return atLevel(0)(first);
  };
  return lap(start, false);
}
