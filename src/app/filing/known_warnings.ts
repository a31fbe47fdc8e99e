import type { SearchOptions } from "../../model/search_options.ts";
import type { Failure } from "../../predicate/failure.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { warningKinds } from "../../predicate/output/warnings.ts";
import type { Baseline } from "../startup/context.ts";

/** A maintainer doubts a test case that draws warnings, so the search is to avoid new ones. */
export function withKnownWarnings(
  { failure, observation }: Baseline,
  { minify }: SearchOptions,
): Failure {
  if (minify) return failure;
  return { ...failure, knownWarnings: [...new Set(warningKinds(transcribe(observation)))] };
}
