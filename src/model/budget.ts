/** Limits on a run. One that is left out does not apply. */
export interface Budget {
  readonly maxTests?: number;
  readonly maxMilliseconds?: number;
}
