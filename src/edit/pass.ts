import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Document } from "./document.ts";
import type { Place } from "./places.ts";

export type { Place };

/** New text for a place, as a byte string. With `null` the place is a file, which is removed. */
export interface Change extends Place {
  readonly text: string | null;
  /** Add no space, even where the text on both sides would run together. */
  readonly exact?: boolean;
}

/** One thing that a proposal can change, and the bytes that changing it should save. */
export interface Unit extends Place {
  readonly gain: number;
}

/** What the search's model knows about a proposal before its candidate is built. */
export interface Features {
  /** One of a pass's few, fixed sorts of edit. The model has a weight for each. */
  readonly kind: string;
  /** The keyword, operator, role or value involved, where that may change how often it works. */
  readonly variant?: string;
  /** Its place among the alternatives for one piece of code. 0, the default, is the first choice. */
  readonly rank?: number;
}

/**
 * Units, in the order of the text, of which any run can be changed at once. The search decides
 * which runs to try. Most proposals have a single unit.
 */
export interface Proposal extends Features {
  readonly units: readonly Unit[];
  /** With its features, the places that name this proposal across other edits. */
  readonly key: readonly Place[];
  /** Tells apart proposals that have the same features and key. */
  readonly label?: string;
  /** Changing every unit at once is known to be useless. */
  readonly keepsOne?: boolean;
  /** It is tried on the very text of the result, whatever its chance, if it can parse. */
  readonly isEssential?: boolean;
  /** It may grow the text. The search then reduces that briefly, and keeps it if it ends smaller. */
  readonly isDetour?: boolean;
  /** Its change is an instrumented copy, whose output becomes `document.clues.probed`. */
  readonly isProbe?: boolean;
  /** Of a coverage probe: `document.clues.unrun`, given the keys that it reported. */
  unrun?(ran: readonly number[]): number[];
  change(from: number, to: number): readonly Change[];
  /** Another try, after the tests so far have called these names undefined. */
  amend?(missing: readonly string[]): readonly Change[];
}

/**
 * When an edit runs. `coarse` edits need no tree; `large` ones need none either, and run only to
 * put off building it; `whole` ones need the tree of the whole input, and are worth building it for
 * even where the others must make do with windows; `fine` ones wait until the `main` ones have nothing left; `finish` ones
 * tidy the text; `last` ones run on the tidy text, and so do `max` ones at `--effort max`.
 */
export type Stage = "large" | "coarse" | "whole" | "main" | "fine" | "finish" | "last" | "max";

/** Proposes changes of one sort. It never sees a verdict. */
export interface Edit {
  readonly stage?: Stage;
  /** What failed before one of its changes is not worth another try after it. */
  readonly isCosmetic?: boolean;
  /**
   * True if it deletes the code of its units, and false if it only moves or rewrites that code.
   * Where the key has a second place, that part of the unit stays.
   */
  readonly discards?: boolean;
  /**
   * It mends the counts of what it deletes, or puts back its value, so it may well take code that a
   * plain deletion could not.
   */
  readonly makesUpForLoss?: boolean;
  /** It makes up or folds a value, a body or a name, where others only remove. */
  readonly invents?: boolean;
  /** It picks the code that fails and drops all the rest, so its gain says nothing of its chance. */
  readonly isolates?: boolean;
  propose(document: Document): Iterable<Proposal>;
}

/** An edit under the name that users know it by. The edits of one pass share that name. */
export interface Pass extends Edit {
  readonly name: string;
  readonly description: string;
}

export function unit({ file, start, end }: Place, gain: number = end - start): Unit {
  return { file, start, end, gain };
}

/** A place that stays the same while the text after it changes. */
export function point(file: ParsedFile, offset: number): Place {
  return { file, start: offset, end: offset };
}

/** A proposal's features, or its kind if that is all. */
export type Description = string | Features;

export function described(what: Description): Features {
  return typeof what === "string" ? { kind: what } : what;
}

/** A proposal with one unit. The first place of its key is where it applies. */
export function single(
  what: Description,
  key: readonly Place[],
  gain: number,
  change: () => readonly Change[],
): Proposal {
  const units = key.slice(0, 1).map((place) => unit(place, gain));
  return { ...described(what), key, units, change };
}

/** A proposal whose units have changes that do not depend on each other. */
export function batch<Item>(
  what: Description,
  key: readonly Place[],
  items: readonly Item[],
  unitOf: (item: Item) => Unit,
  changeOf: (item: Item) => Change | readonly Change[],
): Proposal {
  const change = (from: number, to: number) => items.slice(from, to).flatMap(changeOf);
  return { ...described(what), key, units: items.map(unitOf), change };
}
