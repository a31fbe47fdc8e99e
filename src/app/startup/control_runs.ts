import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { byContrast } from "../../predicate/contrast/by_contrast.ts";
import type { RunOn } from "../../predicate/contrast/name_trials.ts";
import { noticesOn } from "../../predicate/decide_failure.ts";
import type { Subject } from "../../predicate/masking/vocabulary.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { argumentListOf } from "../../source/argument_list.ts";
import { unedited } from "../../source/candidate.ts";
import { unsearchedNotices } from "./neighbours.ts";
import { MAIN_COMMAND } from "./plan.ts";
import type { Baseline, StartUpContext } from "./context.ts";

/**
 * Sharpens an inferred failure by runs on other input. `shown` are the runs of the original that
 * show it, and `empty` is the one on empty files.
 */
export async function withControlRuns(
  baseline: Baseline,
  shown: readonly Observation[],
  empty: Observation | undefined,
  subject: Subject,
  { plan: { rules }, snapshot: { before, files, buildCaches }, trials, surroundings }:
    StartUpContext,
): Promise<Baseline> {
  if (!infersSignature(rules)) return baseline;
  const list = argumentListOf(files);
  // What was built from the original would fail on broken files too.
  const run: RunOn = (inputs, isBroken) =>
    trials.once(unedited(list ? [...inputs, list] : inputs), MAIN_COMMAND, {
      fresh: isBroken && buildCaches.length > 0,
    });
  // `--since` neither breaks nor renames: its only control is the revision.
  const { failure, refusal } = await byContrast(
    baseline.failure,
    shown,
    subject,
    empty,
    before ? undefined : run,
  );
  // Other commands may reject broken input.
  if (refusal && !rules.require?.length) {
    // A file that the copy lacks is the likeliest reason.
    const details = [...refusal.details, ...unsearchedNotices(baseline.observation, surroundings)];
    throw new Refusal(refusal.message, { details, hint: refusal.hint, status: refusal.status });
  }
  const outdated = noticesOn(baseline.failure, baseline.observation);
  const notices = [
    ...noticesOn(failure, baseline.observation),
    ...baseline.notices.filter((notice) => !outdated.includes(notice)),
  ];
  return { ...baseline, failure, notices };
}
