import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Document } from "./document.ts";

/** Bytes `start` to `end` of a file. A node is one. */
export interface Place {
  readonly file: ParsedFile;
  readonly start: number;
  readonly end: number;
}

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
  /** How often it is thought to succeed, until verdicts say otherwise. */
  readonly chance: number;
  readonly units: readonly Unit[];
  /** With its features, the places that name this proposal across other edits. */
  readonly key: readonly Place[];
  /** Tells apart proposals that have the same features and key. */
  readonly label?: string;
  /** Changing every unit at once is known to be useless. */
  readonly keepsOne?: boolean;
  /** It is never given up, and is tried on the very text of the result. */
  readonly isEssential?: boolean;
  /** It may grow the text. The search then reduces that briefly, and keeps it if it ends smaller. */
  readonly isDetour?: boolean;
  /** Its change is an instrumented copy, whose output becomes `document.clues.probed`. */
  readonly isProbe?: boolean;
  change(from: number, to: number): readonly Change[];
  /** Another try, after the tests so far have called these names undefined. */
  amend?(missing: readonly string[]): readonly Change[];
}

/**
 * When a pass runs. `coarse` passes need no tree; `large` ones need none either, and run only to
 * put off building it; `fine` ones wait until the `main` ones have nothing left; `finish` ones
 * tidy the text; `last` ones run on the tidy text, and so do `max` ones at `--effort max`.
 */
export type Stage = "large" | "coarse" | "main" | "fine" | "finish" | "last" | "max";

/** One transformation. It never sees a verdict. */
export interface Pass {
  readonly name: string;
  readonly description: string;
  readonly stage?: Stage;
  /** What failed before one of its changes is not worth another try after it. */
  readonly isCosmetic?: boolean;
  /** The code of a unit is lost, all but a second place of the key. Other passes move or mend it. */
  readonly discards?: boolean;
  /** It makes up or folds a value, a body or a name, where other passes only remove. */
  readonly invents?: boolean;
  /** It is there for what cannot go alone, so that earlier failures say nothing against it. */
  readonly isJoint?: boolean;
  propose(document: Document): Iterable<Proposal>;
}

export function unit({ file, start, end }: Place, gain: number = end - start): Unit {
  return { file, start, end, gain };
}

/** A place that stays the same while the text after it changes. */
export function point(file: ParsedFile, offset: number): Place {
  return { file, start: offset, end: offset };
}

/** A proposal with one unit. The first place of its key is where it applies. */
export function single(
  kind: string,
  chance: number,
  key: readonly Place[],
  gain: number,
  change: () => readonly Change[],
): Proposal {
  return { kind, chance, key, units: key.slice(0, 1).map((place) => unit(place, gain)), change };
}

/** A proposal whose units have changes that do not depend on each other. */
export function batch<Item>(
  kind: string,
  chance: number,
  key: readonly Place[],
  items: readonly Item[],
  unitOf: (item: Item) => Unit,
  change: (item: Item) => Change | readonly Change[],
): Proposal {
  const units = items.map(unitOf);
  return { kind, chance, key, units, change: (from, to) => items.slice(from, to).flatMap(change) };
}
