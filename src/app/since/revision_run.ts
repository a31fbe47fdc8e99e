import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { passingInBoth } from "../../predicate/output/passing_tests.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { succeeded } from "../judge/judgement.ts";
import type { Baseline } from "../startup/context.ts";

// Under `--since`, the start-up check with empty files is a run of the revision.

/** Adds what the run of the revision tells: which tests pass at both ends. */
export function withRevisionRun(baseline: Baseline, ofRevision: Observation): Baseline {
  const { failure, notices, observation } = baseline;
  return {
    ...baseline,
    failure: { ...failure, passing: passingInBoth(ofRevision, observation) },
    notices: [...notices, ...revisionNotices(ofRevision, observation)],
    ofRevision,
  };
}

/** A revision may fail in another way for a good reason: the failing test may be new. */
function revisionNotices(ofRevision: Observation, ofChange: Observation): string[] {
  if (succeeded(ofRevision) || succeeded(ofChange)) return [];
  return [
    `the revision does not pass either, but ends with ${describeEnding(ofRevision.outcome)} in ` +
    "another way, so the result may hold what repairs that; if a test is new, --protect it",
  ];
}

/** Rewords the refusal of a test that fails without its input, which here is the change. */
export function namingRevision(error: unknown, { since }: CommandOptions): unknown {
  if (since === undefined || !(error instanceof Refusal) || error.status !== "input-ignored") {
    return error;
  }
  return new Refusal(`the revision ${since} fails too, in the same way`, {
    details: error.details,
    hint: "give an earlier one, however old: mbr bisects the commits since. " +
      "Only the PATHs are taken back to it, and the command must read them by relative paths",
    status: error.status,
  });
}
