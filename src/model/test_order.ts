/** One test of a suite. */
export interface TestId {
  /** Of its file, as in the copy. */
  readonly path: string;
  /** With the names of the classes, modules or suites around it. */
  readonly name: string;
}

/** A test that passes alone, and fails after others have run. */
export interface TestOrder {
  /** The test that fails. */
  readonly victim: TestId;
  /** The tests that it fails after. None of them can be left out. */
  readonly polluters: readonly TestId[];
  /** A command that runs just these tests, and that was seen to fail on the original files. */
  readonly command?: readonly string[];
}
