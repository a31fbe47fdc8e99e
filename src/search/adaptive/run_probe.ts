import type { Change, Proposal } from "../../edit/pass.ts";
import { encloses } from "../../edit/places.ts";
import { type Hints, PROBE_UNHEARD } from "../../model/hints.ts";
import type { Answer } from "../../model/verdict.ts";
import { brokenTokens } from "../model/breakage.ts";
import { ask, once, type Program } from "../program.ts";
import type { Question } from "../question.ts";
import type { Attempt } from "./attempts.ts";
import type { Proposals } from "./proposals.ts";

const MOST_MENDS = 3;

/**
 * Runs a probe, and gives the proposals that follow from its reports. One misread expression keeps
 * a whole probe of values from compiling, so it is run again without the statements that drew errors.
 */
export function* runProbe(
  proposals: Proposals,
  { tracked: { pass, proposal }, group, chance }: Attempt,
  question: Question,
): Program<Proposals> {
  for (let mends = 0;; mends++) {
    const answer = yield* ask({ question, chance });
    const { probed, errors } = answer.hints ?? {};
    const change = () => withoutBroken(question, errors!);
    const mended = errors && !probed && !proposal.unrun && mends < MOST_MENDS &&
      (yield* once(() => proposals.question(pass, { ...proposal, change }, group)));
    if (!mended || mended.request.id === question.request.id) {
      return proposals.withReports(reportsOf(proposal, answer, proposals.hints));
    }
    question = mended;
  }
}

/** The recorder's own code, which is put in exactly, always stays. */
function withoutBroken({ draft }: Question, errors: NonNullable<Hints["errors"]>): Change[] {
  const statements = brokenTokens(draft, errors)
    .map(({ file, start }) => file.statementAt(file.tokenAt(start)));
  return draft.changes.filter((change) =>
    change.exact || !statements.some((statement) => encloses(statement, change))
  );
}

/** A probe that says nothing and fails alike shows that the program is never run. */
function reportsOf({ unrun }: Proposal, { verdict, hints }: Answer, before: Hints = {}): Hints {
  if (unrun && hints?.ran) return { unrun: unrun(hints.ran) };
  const isUnheard = verdict === "interesting" || !unrun && before.probed?.length === 0;
  if (unrun) {
    // An old report is better than none.
    const kept = { unrun: before.unrun ?? [] };
    return isUnheard && !before.probed?.length ? { probed: [PROBE_UNHEARD] } : kept;
  }
  return { probed: hints?.probed ?? (isUnheard ? [PROBE_UNHEARD] : []) };
}
