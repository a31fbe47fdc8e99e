import type { Shape } from "./node.ts";

/** Tokens `first` up to `last`. */
export interface Part {
  readonly first: number;
  readonly last: number;
  /** A list that is one even with a single item. */
  readonly list?: "statements" | "commas";
}

export interface Split {
  readonly shape: Shape;
  readonly parts: readonly Part[];
}

/** The parts between these tokens. */
export function splitAt(whole: Part, separators: readonly number[]): Part[] | undefined {
  if (!separators.length) return undefined;
  const parts: Part[] = [];
  let first = whole.first;
  for (const last of [...separators, whole.last]) {
    if (first < last) parts.push({ first, last });
    first = last + 1;
  }
  return parts.length ? parts : undefined;
}

/** Parts that start at each of these tokens. */
export function splitBefore(cuts: readonly number[], last: number): Part[] | undefined {
  const starts = [...new Set(cuts)].filter((cut) => cut < last);
  if (starts.length < 2) return undefined;
  return starts.map((first, index) => ({ first, last: starts[index + 1] ?? last }));
}
