import { isGranted } from "../../evaluator/host.ts";
import type { Observation } from "../../model/observation.ts";
import { type DebuggerName, DEBUGGERS } from "../../predicate/debuggers/debugger.ts";
import { stackReport } from "../../predicate/debuggers/stack_report.ts";
import type { KeptStack } from "../../predicate/failure.ts";
import { type Subject, Vocabulary } from "../../predicate/masking/vocabulary.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { inferSignature } from "../../predicate/signature/infer_signature.ts";
import { compileSignature } from "../../predicate/signature/signature.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import { isMissing } from "../judge/judgement.ts";
import type { RunOptions, Trials } from "../judge/trials.ts";
import { MAIN_COMMAND, type Plan } from "../startup/plan.ts";

/** A generous time limit: the command is known to end, so it only has to stop a debugger that hangs. */
const LIMIT = { slack: 30_000, factor: 4 };

export interface Debugged {
  readonly run: Observation;
  /** The crash, rewritten by `stackReport` as output to match, if the debugger saw one. */
  readonly report?: Observation;
}

/** Runs the main command under a debugger. */
export async function debug(
  trials: Trials,
  candidate: Candidate,
  { name, signal }: Omit<KeptStack, "signature">,
  options: RunOptions = {},
): Promise<Debugged> {
  const wrapper = ["sh", "-c", DEBUGGERS[name].script(signal), "sh"];
  const limit = LIMIT.slack + LIMIT.factor * trials.limit(MAIN_COMMAND);
  const run = await trials.once(candidate, MAIN_COMMAND, { ...options, wrapper }, limit);
  return { run, report: stackReport(run, name, signal) };
}

export function whyNoDebugger({ jobs }: Plan): string | undefined {
  if (Deno.build.os === "windows") return "no debugger is used on Windows";
  if (jobs > 0 && !isGranted({ name: "run", command: "sh" })) {
    return "a debugger needs the permission --allow-run=sh";
  }
}

/** The stack of the original's crash, or a clause that says why there is none to keep. */
export async function findStack(
  plan: Plan,
  trials: Trials,
  subject: Subject,
  signal: string,
): Promise<{ stack: KeptStack; report: Observation } | string> {
  const barred = whyNoDebugger(plan);
  if (barred) return barred;
  const original = unedited(trials.original);
  for (const name of Object.keys(DEBUGGERS) as DebuggerName[]) {
    const { run, report } = await debug(trials, original, { name, signal });
    if (isMissing(run)) continue;
    if (!report) return `${name} could not get one`;
    const again = (await debug(trials, original, { name, signal })).report;
    const others = again ? [transcribe(again)] : [];
    const signature = inferSignature(transcribe(report), others, new Vocabulary(subject))!;
    const isSteady = again && compileSignature(signature)(transcribe(again)) === undefined;
    return isSteady ? { stack: { name, signal, signature }, report } : `${name} sees it vary`;
  }
  return "neither gdb nor lldb is installed";
}
