import type { Answer } from "../../model/verdict.ts";
import type { Question } from "../question.ts";
import { type Fault, faultOf, isTrusted } from "../validity/trust.ts";
import type { State } from "./state.ts";
import type { TrackedProposal } from "./tracked_proposal.ts";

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
export function testsFaults(state: State): boolean {
  const { effort, model, proposals, tidiedAt } = state;
  if (effort === "max" || !tidiedAt) return effort === "max";
  const { isRun, spots } = proposals.document.clues;
  return !isRun && (spots.length > 0 || !model.learnt.reported[1]);
}

/** Whether the run has shown that a candidate with this fault needs no test. */
export function isSpared(state: State, fault: Fault): boolean {
  const { revision, document } = state.proposals;
  return isTrusted(state.trust, fault, revision.size.solid, document.clues.isRun);
}

/** The fault that may spare a candidate its test. */
export function faultIn(
  state: State,
  { pass, proposal }: TrackedProposal,
  { question, features }: { question: Question; features: readonly string[] },
): Fault | undefined {
  if (testsFaults(state) || !state.proposals.hasNames(pass)) return undefined;
  const signs = { orphansAName: features.includes("orphans a name"), isAmended: !!proposal.amend };
  const check = () => faultOf(question.draft, state.trust, signs);
  return state.proposals.toolkit.faults.guard("syntax", check);
}
