// The commonest shapes of proposal. Each works out its own key and gain.

import type { Node } from "../syntax/tree/node.ts";
import { bytesSaved, cutItems, cutTokens, erase, keepOnly, replace } from "./changes.ts";
import type { Document } from "./document.ts";
import { type Change, type Place, type Proposal, single, type Unit, unit } from "./pass.ts";
import { sizeOf, spanOf, type TokenRun } from "./places.ts";

/** Deletes tokens. */
export function removal(document: Document, kind: string, chance: number, run: TokenRun): Proposal {
  const change = () => [cutTokens(run.file, run.first, run.last)];
  return single(kind, chance, [spanOf(run)], document.weight(run), change);
}

/** Deletes bytes, with no care for tokens. */
export function erasure(kind: string, chance: number, place: Place): Proposal {
  return single(kind, chance, [place], sizeOf(place), () => [erase(place)]);
}

/** Puts other text in the place of tokens. */
export function replacement(
  document: Document,
  kind: string,
  chance: number,
  run: TokenRun,
  text: string,
): Proposal {
  const place = spanOf(run);
  const gain = document.weight(run) - text.length;
  return single(kind, chance, [place], gain, () => [replace(place, text)]);
}

/** Puts a part of a node in the place of the whole. */
export function hoisting(
  document: Document,
  kind: string,
  chance: number,
  outer: Node,
  inner: Node,
): Proposal {
  const gain = document.weight(outer) - document.weight(inner);
  return single(kind, chance, [outer, inner], gain, () => keepOnly(outer, inner));
}

/** Makes all of these changes or none. */
export function together(
  kind: string,
  chance: number,
  key: readonly Place[],
  changes: readonly Change[],
): Proposal {
  return single(kind, chance, key, bytesSaved(changes), () => changes);
}

/** Items that must go in step, such as a parameter and its argument in every call. */
export interface Column {
  readonly head: Node;
  /** The head is among them. */
  readonly cells: readonly Node[];
}

/** Deletes any run of columns. `change` is for where cutting their cells is not all. */
export function columnCuts(
  document: Document,
  kind: string,
  key: readonly Place[],
  columns: readonly Column[],
  change: (cut: readonly Column[]) => Change[] = cutColumns,
): Proposal {
  const units = columns.map(({ head, cells }) =>
    unit(head, totalWeight(document, cells) + cells.length)
  );
  return { kind, chance: 0.4, key, units, change: (from, to) => change(columns.slice(from, to)) };
}

export function cutColumns(columns: readonly Column[]): Change[] {
  return cutItems(columns.flatMap(({ cells }) => cells));
}

/**
 * Has a unit between each stop and the next, and makes one change from the first stop of a run to
 * its last. Stops may be offsets in a text, or levels of nesting.
 */
export function stretches<Stop>(
  kind: string,
  chance: number,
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
  return { kind, chance, key, units, change: (from, to) => across(from, to, change) ?? [] };
}

export function totalWeight(document: Document, runs: Iterable<TokenRun>): number {
  let sum = 0;
  for (const run of runs) sum += document.weight(run);
  return sum;
}
