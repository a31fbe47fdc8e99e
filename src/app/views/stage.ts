import type { Hints } from "../../model/hints.ts";
import type { PassFault, PassStatistics } from "../../model/pass_statistics.ts";
import type { Session } from "../../search/session.ts";
import type { FileSet } from "../../source/file_set.ts";
import { isWithin, type Opening } from "./layers.ts";

/** One search of a run: which files are open, and what it starts from. It is plain data. */
export interface Stage {
  /** The outermost first. */
  readonly layers: readonly (readonly Opening[])[];
  /** The files as those layers decode them. The first stage, a plain search, has none. */
  readonly start?: FileSet;
  /** The search sees only the files at or within these paths, since it is done with the others. */
  readonly focus?: readonly string[];
  /** These are the last cuts on the bytes of files that were open, and end when they stop paying. */
  readonly isFinish?: boolean;
  /** What the test said of `start`. */
  readonly hints?: Hints;
  /** By path. */
  readonly tried: ReadonlyMap<string, Tried>;
  readonly earlier: Tally;
}

/** What views have made of one file. */
export interface Tried {
  readonly views: readonly string[];
  /** The view that has reduced it. No other is tried after that. */
  readonly reducedBy?: string;
  /** It gets no last cuts on its bytes. */
  readonly isLast?: boolean;
}

/** What some searches have cost and gained. */
export interface Tally {
  readonly passes: readonly PassStatistics[];
  readonly faults: readonly PassFault[];
  readonly cached: number;
}

const NO_TALLY: Tally = { passes: [], faults: [], cached: 0 };

export const FIRST_STAGE: Stage = { layers: [], tried: new Map(), earlier: NO_TALLY };

/** The files that the search of a stage starts from. */
export function inFocus({ start, focus }: Stage): FileSet {
  return focus ? start!.filter(({ path }) => focus.some((one) => isWithin(path, one))) : start!;
}

/** All the files of a stage: the search's current ones, and those outside its focus as they were. */
export function withHeld(stage: Stage, seen: FileSet): FileSet {
  if (!stage.focus) return seen;
  const [shown, left] = [new Set(inFocus(stage)), new Map(seen.map((file) => [file.path, file]))];
  return stage.start!.flatMap((file) => shown.has(file) ? left.get(file.path) ?? [] : file);
}

export function withTried(tried: Stage["tried"], files: FileSet, view: string): Stage["tried"] {
  const more = files.map(({ path }) =>
    [path, { views: [...tried.get(path)?.views ?? [], view] }] as const
  );
  return new Map<string, Tried>([...tried, ...more]);
}

export function tallied(earlier: Tally = NO_TALLY, { passes, faults, counts }: Session): Tally {
  const byName = Map.groupBy([...earlier.passes, ...passes], ({ name }) => name);
  return {
    passes: Array.from(byName.values(), (rows) =>
      rows.reduce((a, b) => ({
        name: a.name,
        tests: a.tests + b.tests,
        accepted: a.accepted + b.accepted,
        bytesRemoved: a.bytesRemoved + b.bytesRemoved,
      }))),
    faults: [...earlier.faults, ...faults],
    cached: earlier.cached + counts.cached,
  };
}
