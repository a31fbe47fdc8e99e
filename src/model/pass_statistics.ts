/** What one pass has cost and gained. */
export interface PassStatistics {
  readonly name: string;
  readonly tests: number;
  readonly accepted: number;
  /** Negative for the layout step, which adds whitespace. */
  readonly bytesRemoved: number;
}

/** A pass threw on some text, and was set aside for that text. */
export interface PassFault {
  readonly pass: string;
  readonly message: string;
}
