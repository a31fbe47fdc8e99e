import type { Observation } from "../../model/observation.ts";
import { byContrast } from "../../predicate/contrast/by_contrast.ts";
import type { RunOn } from "../../predicate/contrast/name_trials.ts";
import { noticesOn } from "../../predicate/decide_failure.ts";
import type { Subject } from "../../predicate/masking/vocabulary.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { anyBrokenInput } from "../../predicate/start_up_refusals.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { argumentListOf } from "../../source/argument_list.ts";
import { unedited } from "../../source/candidate.ts";
import { unsearchedNotices } from "./neighbours.ts";
import { MAIN_COMMAND } from "./plan.ts";
import type { Baseline, StartUpContext } from "./context.ts";

export const WEAK_NOTICE =
  "any broken input fails the same way, so the result may be any broken text; " +
  "if the input should stay valid, check that with --require 'CMD'";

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
  const { failure, isWeak } = await byContrast(
    baseline.failure,
    shown,
    subject,
    empty,
    before ? undefined : run,
  );
  // Other commands may reject broken input.
  const admitsGarbage = isWeak && !rules.require?.length;
  // A parse error is a fair bug. One about a file that the copy may lack is not.
  const doubts = admitsGarbage ? unsearchedNotices(baseline.observation, surroundings) : [];
  if (doubts.length > 0) throw anyBrokenInput(transcribe(baseline.observation), doubts);
  const outdated = noticesOn(baseline.failure, baseline.observation);
  const notices = [
    ...noticesOn(failure, baseline.observation),
    ...admitsGarbage ? [WEAK_NOTICE] : [],
    ...baseline.notices.filter((notice) => !outdated.includes(notice)),
  ];
  return { ...baseline, failure, notices };
}
