/** Limits on a run. One that is left out does not apply. */
export interface Budget {
  /** Stop after this many runs of the test. */
  readonly maxTests?: number;
  /** Stop after this long. */
  readonly maxMilliseconds?: number;
}
