import type { Observation } from "../model/observation.ts";
import type { Expectation } from "./rules/expectation.ts";
import type { ErrorKind } from "./signature/new_errors.ts";
import type { Rules } from "./rules/rules.ts";
import type { Signature } from "./signature/signature.ts";

/** The failure to keep. Plain JSON, and all that a matcher needs. */
export interface Failure {
  readonly version: 1;
  readonly rules: Rules;
  /** The user's class, or else exactly how the original ended. */
  readonly expect: Expectation;
  /** Absent when the rules say what to keep, or the output has nothing to go on. */
  readonly signature?: Signature;
  /** The original's errors, when no others may appear. */
  readonly knownErrors?: readonly ErrorKind[];
  /** Whether the original's output was cut at the limit. */
  readonly truncated?: boolean;
  /** How the command of `--differs-from` ended on the original. */
  readonly referenceExpect?: Expectation;
}

/** One run of the command, with that of `--differs-from` on the same files if there is one. */
export interface Trial {
  readonly observation: Observation;
  readonly reference?: Observation;
}
