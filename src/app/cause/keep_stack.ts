import type { Observation } from "../../model/observation.ts";
import type { Failure, KeptStack } from "../../predicate/failure.ts";
import { type Subject, Vocabulary } from "../../predicate/masking/vocabulary.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { crashOf } from "../../predicate/output/reported_signal.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { callChain } from "../../predicate/signature/call_chain.ts";
import type { Trials } from "../judge/trials.ts";
import type { Plan } from "../startup/plan.ts";
import { isCode } from "./project_files.ts";
import { findStack } from "./stacks.ts";
import { asksWhoseCode } from "./whose_code.ts";

/** What a debugger says of a crash that prints too little, or a notice that says why it cannot. */
export async function keepStack(
  failure: Failure,
  observation: Observation,
  plan: Plan,
  trials: Trials,
  subject: Subject,
): Promise<{ stack?: KeptStack; report?: Observation; notice?: string }> {
  const signal = crashOf(transcribe(observation));
  if (!signal || plan.options.noDebugger) return {};
  const vocabulary = new Vocabulary(subject);
  if (!needsStack(failure, observation, vocabulary)) {
    return await stackOfOwnCrash(failure, observation, plan, trials, vocabulary);
  }
  const found = failure.rate
    ? "no debugger is used on a flaky failure"
    : await findStack(plan, trials, subject, signal);
  return typeof found === "string" ? { notice: noStack(signal, found) } : found;
}

/**
 * The C library says why it aborts, as on a double free, but not in whose code. The debugger's
 * stack is kept only if that is the user's.
 */
async function stackOfOwnCrash(
  { rules, rate }: Failure,
  observation: Observation,
  plan: Plan,
  trials: Trials,
  vocabulary: Vocabulary,
): Promise<{ stack?: KeptStack; report?: Observation }> {
  const { subject } = vocabulary;
  const transcript = transcribe(observation);
  const printed = mainFinding(findErrors(transcript));
  const isOpen = printed?.family === "c" && !printed.isAssertion && subject.inputs.some(isCode);
  if (!isOpen || rate || !asksWhoseCode(rules, observation)) return {};
  const found = await findStack(plan, trials, subject, crashOf(transcript)!);
  if (typeof found === "string") return {};
  const finding = mainFinding(findErrors(transcribe(found.report)));
  return finding && callChain(finding, vocabulary).some((name) => name !== "main") ? found : {};
}

/** Whether a crash's output lacks the stack that would tell it from another. */
function needsStack({ rules }: Failure, observation: Observation, vocabulary: Vocabulary): boolean {
  if (rules.differsFrom || rules.expect?.kind === "timeout") return false;
  const finding = mainFinding(findErrors(transcribe(observation)));
  if (finding?.rank !== "crash" && finding?.rank !== "exception") return true;
  return Boolean(rules.keepCause) && callChain(finding, vocabulary).length === 0;
}

function noStack(signal: string, reason: string): string {
  return `the crash prints no stack, and ${reason}, so any other ${signal} counts as the same; ` +
    "to tell them apart, build the program with -g -fsanitize=address";
}
