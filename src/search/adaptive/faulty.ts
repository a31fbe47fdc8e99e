import type { Proposal } from "../../edit/pass.ts";
import type { Answer } from "../../model/verdict.ts";
import type { Question } from "../question.ts";
import { type Fault, faultOf } from "../validity/trust.ts";
import type { State } from "./state.ts";

/** The answer for a candidate whose text shows that it will not compile. */
export const FAULTY: Answer = {
  verdict: "uninteresting",
  hints: { rejection: "type" },
  isUntested: true,
};

/**
 * Whether faults no longer spare a test. A test that has never reported an error may not mind any,
 * and the least form of a failure that is itself a compile error may be another fault. So at the
 * end these get them all.
 */
export function testsFaults({ effort, model, proposals, tidiedAt }: State): boolean {
  if (effort === "max" || !tidiedAt) return effort === "max";
  const { spots, probed, unrun } = proposals.document.clues;
  const mayBeAnError = spots.length > 0 && !probed?.length && !unrun?.size;
  return mayBeAnError || !model.learnt.reported[1];
}

/** The fault that may spare a candidate its test. */
export function faultIn(
  state: State,
  proposal: Proposal,
  { question, features }: { question: Question; features: readonly string[] },
): Fault | undefined {
  // A proposal that can be amended needs the errors.
  if (testsFaults(state) || proposal.amend) return undefined;
  const check = () => faultOf(question.draft, features.includes("orphans a name"), state.trust);
  return state.proposals.toolkit.faults.guard("syntax", check);
}
