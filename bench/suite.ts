/** What the command line asks of a suite. */
export interface Options {
  /** Only these cases, or the cases of these collections. The default is all. */
  readonly cases?: readonly string[];
  /** Only these reducers. The default is mbr and every peer on PATH. */
  readonly tools?: readonly string[];
  /** What picks the findings and their files. */
  readonly seeds: readonly number[];
  /** Another checkout, whose engine also reduces the findings. */
  readonly against?: string;
  /** Seconds allowed for each run. */
  readonly cap: number;
  /** How many cases to run at once, where time is not what is measured. */
  readonly parallel: number;
  /** Shrink generated inputs, to check that a suite works. */
  readonly small: boolean;
}

/** A figure beside its goal. `met` is undefined while some of it has not been measured. */
export interface Target {
  readonly measure: string;
  readonly goal: string;
  readonly result: string;
  readonly met: boolean | undefined;
}

export interface Summary {
  /** Markdown. */
  readonly tables: readonly string[];
  readonly targets: readonly Target[];
}

/** A suite yields rows as it measures them. A row replaces the saved one with the same `id`. */
export interface Suite<Row extends { id: string } = { id: string }> {
  readonly name: string;
  readonly about: string;
  measure(options: Options, save: (row: Row) => void, saved: readonly Row[]): Promise<void>;
  /** Called only when there are rows. */
  summarize(rows: readonly Row[]): Summary;
}
