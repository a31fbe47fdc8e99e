import { geometricMean } from "../figures.ts";

export const FAR = 1.5;

export interface Scored {
  readonly size: number;
  readonly best: number;
  readonly calls: number;
  readonly unparsed: number;
}

export interface Score {
  readonly files: number;
  /** Size against the best of the group, by geometric mean. */
  readonly ratio: number;
  /** How many files end over `FAR` times the best. */
  readonly far: number;
  /** By geometric mean. */
  readonly calls: number;
  /** The share of all candidates that had a syntax error. */
  readonly unparsed: number;
}

export function score(rows: readonly Scored[]): Score {
  const total = (field: "calls" | "unparsed") => rows.reduce((sum, row) => sum + row[field], 0);
  return {
    files: rows.length,
    ratio: geometricMean(rows.map(({ size, best }) => size / best)),
    far: rows.filter(({ size, best }) => size > FAR * best).length,
    calls: geometricMean(rows.map(({ calls }) => calls)),
    unparsed: total("unparsed") / total("calls"),
  };
}
