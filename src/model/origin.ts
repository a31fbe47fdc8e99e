/** A line of the result, and the line of the original that most of it comes from. Both count from 1. */
export interface Origin {
  readonly file: string;
  readonly line: number;
  readonly originalFile: string;
  readonly originalLine: number;
}
