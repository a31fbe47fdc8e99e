// The commonest shapes of proposal. Each works out its own key and gain.

import { bytesSaved, cutTokens, erase, replace } from "./changes.ts";
import type { Document } from "./document.ts";
import {
  type Change,
  described,
  type Description,
  type Proposal,
  single,
  type Unit,
} from "./pass.ts";
import { type Place, sizeOf, spanOf, type TokenRun } from "./places.ts";

/** Deletes tokens. */
export function removal(document: Document, what: Description, run: TokenRun): Proposal {
  const change = () => [cutTokens(run.file, run.first, run.last)];
  return single(what, [spanOf(run)], document.weight(run), change);
}

/** Deletes bytes, with no care for tokens. */
export function erasure(what: Description, place: Place): Proposal {
  return single(what, [place], sizeOf(place), () => [erase(place)]);
}

/** Puts other text in the place of tokens. */
export function replacement(
  document: Document,
  what: Description,
  run: TokenRun,
  text: string,
): Proposal {
  const place = spanOf(run);
  const gain = document.weight(run) - text.length;
  return single(what, [place], gain, () => [replace(place, text)]);
}

/** Makes all of these changes or none. */
export function together(
  what: Description,
  key: readonly Place[],
  changes: readonly Change[],
): Proposal {
  return single(what, key, bytesSaved(changes), () => changes);
}

/** Makes changes that may grow the text, for the `gain` that other edits should then make. */
export function detour(
  what: Description,
  key: readonly Place[],
  gain: number,
  changes: readonly Change[],
): Proposal {
  return { ...single(what, key, gain, () => changes), isDetour: bytesSaved(changes) <= 0 };
}

/**
 * Has a unit between each stop and the next, and makes one change from the first stop of a run to
 * its last. Stops may be offsets in a text, or levels of nesting.
 */
export function stretches<Stop>(
  what: Description,
  key: readonly Place[],
  stops: readonly Stop[],
  unitOf: (from: Stop, to: Stop) => Unit,
  change: (from: Stop, to: Stop) => readonly Change[],
): Proposal {
  const across = <Result>(from: number, to: number, make: (from: Stop, to: Stop) => Result) => {
    const [first, last] = [stops[from], stops[to]];
    return first === undefined || last === undefined ? undefined : make(first, last);
  };
  const units = stops.flatMap((_, index) => across(index, index + 1, unitOf) ?? []);
  return { ...described(what), key, units, change: (from, to) => across(from, to, change) ?? [] };
}

export function totalWeight(document: Document, runs: Iterable<TokenRun>): number {
  let sum = 0;
  for (const run of runs) sum += document.weight(run);
  return sum;
}
