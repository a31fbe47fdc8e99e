import type { Observation } from "../../model/observation.ts";
import { shellCommand, shellJoin } from "../../model/shell.ts";
import type { Failure, Witness } from "../../predicate/failure.ts";
import { hasSyntaxError } from "../../predicate/hints/rejection_class.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { crashOf } from "../../predicate/output/reported_signal.ts";
import { shorten, transcribe } from "../../predicate/output/transcript.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { realFiles } from "../../source/argument_list.ts";
import { asArgument } from "../../workspace/rewrite_command.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { WEAK_NOTICE } from "../startup/control_runs.ts";
import { askAboutOriginal } from "./ask_witness.ts";
import { DECODED_FILES } from "./decoded_files.ts";
import { type InputFiles, inputFiles } from "./input_files.ts";
import type { SyntaxCheck } from "./table.ts";
import { guardBehaviour } from "./undefined_behaviour.ts";

/** The exceptions by which a program refuses its input, such as `JSONDecodeError`. */
const REFUSAL = /^[\w.:$]*(?:Syntax|Pars|Scan|Lex|Token|Decod|Compil|[Vv]alid|Malformed)\w*\b/;
/** Each file is one more start of the witness for every candidate that is kept. */
const MOST_FILES = 16;

interface Choice {
  readonly witnesses: readonly Witness[];
  readonly notices: readonly string[];
}

/** Adds to a failure the installed programs that must go on accepting its input. */
export async function withWitnesses(
  baseline: Baseline,
  context: StartUpContext,
): Promise<Baseline> {
  const { plan: { rules }, snapshot } = context;
  if (rules.newErrors === "allow" || snapshot.before) return baseline;
  const hasNoRule = context.plan.options.standalone ||
    infersSignature(rules) && !rules.expect && !rules.text?.length && !rules.require?.length;
  if (!hasNoRule && !rules.differsFrom) return baseline;
  const { witnesses, notices } = hasNoRule
    ? await syntaxWitnesses(baseline, context)
    : await guardBehaviour(context);
  return {
    ...baseline,
    failure: witnesses.length ? { ...baseline.failure, witnesses } : baseline.failure,
    notices: [
      ...baseline.notices.filter((one) => one !== WEAK_NOTICE || !witnesses.length),
      ...notices,
    ],
  };
}

async function syntaxWitnesses(
  { failure, observation, notices }: Baseline,
  context: StartUpContext,
): Promise<Choice> {
  // A program that has come far enough to fail in its own code is valid.
  if (failure.rules.keepCause || failure.limits || failure.directCall || failure.testOrder) {
    return { witnesses: [], notices: [] };
  }
  const inputs = await inputFiles(context);
  const witnesses: Witness[] = [];
  let gap = inputs.length ? undefined : unchecked("none is known for it");
  for (const files of inputs) {
    const found = await firstWitness(files, context);
    if (typeof found === "string") {
      gap ??= unchecked(found);
      continue;
    }
    witnesses.push(found.witness);
    if (found.check.onlyParses && !hasSyntaxError(observation)) {
      gap ??= `${found.check.words[0]} checks only the input's syntax`;
    }
  }
  if (!gap || notices.includes(WEAK_NOTICE) || !mayBeRejection(failure, observation)) {
    return { witnesses, notices: [] };
  }
  const notice = `${gap}; if it is wrongly rejected, the result may be rightly rejected; ` +
    "to prevent that, add --require 'CMD' with a program that accepts the original";
  return { witnesses, notices: [notice] };
}

function unchecked(reason: string): string {
  return `no witness checks the input, since ${reason}`;
}

/** A crash is a bug whatever the input is, and so is an uncaught exception that is not about it. */
function mayBeRejection(failure: Failure, observation: Observation): boolean {
  const transcript = transcribe(observation);
  if (failure.signature?.isCrash || crashOf(transcript)) return false;
  const finding = mainFinding(findErrors(transcript));
  return finding?.rank !== "exception" || REFUSAL.test(finding.clues[0].text) ||
    hasSyntaxError(observation);
}

/** The first of the checks that accepts the files, or a clause that says why none does. */
async function firstWitness(
  files: InputFiles,
  context: StartUpContext,
): Promise<{ witness: Witness; check: SyntaxCheck } | string> {
  if (files.paths.length > MOST_FILES) {
    return `it has more than ${MOST_FILES} files of one language`;
  }
  const others = files.checks.filter(({ isSame }) => !isSame);
  const isAlone = !files.decoded && realFiles(context.snapshot.files).length === 1;
  let reason: string | undefined;
  for (const check of others) {
    const { words, flags, executes } = check;
    const how = isAlone
      ? { command: words, operands: files.paths.map(asArgument) }
      : onEachFile(words, files);
    const reply = await askAboutOriginal({ ...how, flags, executes }, context);
    if (reply.kind === "accepted") return { witness: reply.witness, check };
    if (reply.kind === "rejected") {
      const error = mainFinding(findErrors(transcribe(reply.run)))?.clues[0].text.split("\n")[0];
      reason ??= `${words[0]} rejects the original too${error ? ` (${shorten(error)})` : ""}`;
    }
    if (reply.kind === "barred") reason ??= reply.reason;
  }
  return reason ??
    (others.length ? `${others[0].words[0]} is not installed` : "no second tool is known for it");
}

/** A shell's loop over those of the files that a candidate still has. */
function onEachFile(
  words: readonly string[],
  { paths, decoded }: InputFiles,
): Pick<Witness, "command" | "claim" | "decoded"> {
  const list = decoded ? DECODED_FILES : shellJoin(paths.map(asArgument));
  const program = shellCommand(words);
  const loop = `for f in ${list}; do [ ! -e "$f" ] || ${program} "$@" "$f" || exit; done`;
  const claim = `${program} accepts ${decoded ? `the ${decoded} code inside` : paths.join(", ")}`;
  return { command: ["sh", "-c", loop, "sh"], claim, decoded };
}
