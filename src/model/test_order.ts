/** One test of a suite. Its name has those of the classes, modules or suites around it. */
export interface TestId {
  readonly path: string;
  readonly name: string;
}

/** A test that passes alone, and fails after others have run. */
export interface TestOrder {
  readonly victim: TestId;
  /** The tests that it fails after. None of them can be left out. */
  readonly polluters: readonly TestId[];
  /** A command that runs just these tests, and that was seen to fail on the original files. */
  readonly command?: readonly string[];
}
