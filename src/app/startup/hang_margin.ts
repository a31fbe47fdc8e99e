import type { Failure } from "../../predicate/failure.ts";
import { FULL_MARGIN, marginFor } from "../../predicate/rules/slowness.ts";
import { unedited } from "../../source/candidate.ts";
import type { Trials } from "../judge/trials.ts";
import { MAIN_COMMAND } from "./plan.ts";

/** Under `--expect timeout`, adds how much longer than the limit a candidate must last. */
export async function withHangMargin(failure: Failure, trials: Trials): Promise<Failure> {
  if (failure.rules.expect?.kind !== "timeout") return failure;
  const limit = trials.limit(MAIN_COMMAND);
  const original = unedited(trials.original);
  const { milliseconds } = await trials.once(original, MAIN_COMMAND, {}, limit * FULL_MARGIN ** 2);
  return { ...failure, margin: marginFor(milliseconds / limit) };
}
