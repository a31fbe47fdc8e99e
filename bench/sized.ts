import { figure, geometricMean, table, times } from "./figures.ts";
import type { Outcome } from "./search.ts";

/** An outcome on a case whose smallest known reproducer has `smallest` non-whitespace bytes. */
export interface Sized extends Outcome {
  readonly id: string;
  readonly case: string;
  readonly smallest: number;
}

export function sizeRatio({ size, smallest }: Sized): number {
  return size / smallest;
}

export function meanRatio(rows: readonly Sized[]): number {
  return geometricMean(rows.map(sizeRatio));
}

/** A line for each set of cases. */
export function sizeTable(sets: Iterable<[string, readonly Sized[]]>): string {
  return table(
    ["Cases", "Count", "Size against the smallest known", "Worst", "Calls"],
    Array.from(sets, ([name, rows]) => {
      const worst = rows.reduce((a, b) => sizeRatio(b) > sizeRatio(a) ? b : a);
      const capped = rows.filter(({ finished }) => !finished).length;
      return [
        name,
        `${rows.length}${capped ? `, ${capped} capped` : ""}`,
        times(meanRatio(rows)),
        `${times(sizeRatio(worst))}, ${worst.case}`,
        figure(geometricMean(rows.map(({ calls }) => calls))),
      ];
    }),
  );
}
