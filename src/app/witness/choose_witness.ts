import { normalize } from "@std/path";
import { shellCommand, shellJoin } from "../../model/shell.ts";
import type { Failure, Witness } from "../../predicate/failure.ts";
import { crashOf } from "../../predicate/output/reported_signal.ts";
import { shorten, transcribe } from "../../predicate/output/transcript.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { realFiles } from "../../source/argument_list.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { executedFile } from "../confine/executed.ts";
import { scriptIndex, toolName } from "../filing/known_tools.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { hear } from "./ask_witness.ts";
import { asOperand, commandLines } from "./command_lines.ts";
import { type SyntaxCheck, syntaxChecksFor } from "./table.ts";
import { guardBehaviour } from "./undefined_behaviour.ts";
import { WEAK_NOTICE } from "../startup/control_runs.ts";
import type { Observation } from "../../model/observation.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { hasSyntaxError } from "../../predicate/hints/rejection_class.ts";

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
  const { snapshot } = context;
  // A program that has come far enough to fail in its own code is valid.
  if (failure.rules.keepCause || failure.limits || failure.directCall || failure.testOrder) {
    return { witnesses: [], notices: [] };
  }
  const [witnesses, reasons] = [[] as Witness[], [] as string[]];
  for (const { paths, checks } of checksByFiles(snapshot)) {
    const found = await firstWitness(checks, paths, context);
    if (typeof found === "string") reasons.push(found);
    else witnesses.push(found);
  }
  const isVouched = witnesses.length > 0 && reasons.length === 0;
  if (
    isVouched || notices.includes(WEAK_NOTICE) || !mayBeRejection(failure, observation, snapshot)
  ) {
    return { witnesses, notices: [] };
  }
  const notice =
    `no witness checks the input, since ${
      reasons[0] ?? "none is known for it"
    }; if it is wrongly rejected, the result may be rightly rejected; ` +
    "to prevent that, add --require 'CMD' with a program that accepts the original";
  return { witnesses, notices: [notice] };
}

/** A crash is a bug whatever the input is, and an exception of a running program judges no input. */
function mayBeRejection(failure: Failure, observation: Observation, snapshot: Snapshot): boolean {
  const transcript = transcribe(observation);
  if (failure.signature?.isCrash || crashOf(transcript)) return false;
  return mainFinding(findErrors(transcript))?.rank !== "exception" ||
    executedFile(snapshot) === undefined || hasSyntaxError(observation);
}

/** The files that the command is given, grouped by the checks that can vouch for them. */
function checksByFiles(snapshot: Snapshot): { paths: string[]; checks: SyntaxCheck[] }[] {
  const lines = commandLines(snapshot);
  const all = realFiles(snapshot.files).map(({ path }) => path);
  const places = new Set(lines.flat().filter(Boolean).map(placeOf));
  const isNamed = (path: string) =>
    [...places].some((place) => place === "." || `${path}/`.startsWith(`${place}/`));
  const toolsOf = (path: string) =>
    lines.flatMap((words) => {
      // In `node format.js input.js`, the tool is the script and not its interpreter.
      const script = scriptIndex(words);
      const isInput = script > 0 && !all.includes(placeOf(words[script])) &&
        words.slice(script + 1).some((word) => placeOf(word) === path);
      return words.slice(isInput ? script + 1 : 0).map(toolName);
    });
  const files = all.filter((path) => all.length === 1 || isNamed(path))
    .map((path) => ({ path, checks: syntaxChecksFor(path, toolsOf(path), lines.flat()) }))
    .filter(({ checks }) => checks.length > 0);
  return [...Map.groupBy(files, ({ checks }) => JSON.stringify(checks)).values()]
    .map((group) => ({ paths: group.map(({ path }) => path), checks: group[0].checks }));
}

function placeOf(word: string): string {
  return normalize(word).replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
}

/** The first of the checks that accepts the files, or a clause that says why none does. */
async function firstWitness(
  checks: readonly SyntaxCheck[],
  paths: readonly string[],
  context: StartUpContext,
): Promise<Witness | string> {
  if (paths.length > MOST_FILES) return `it has more than ${MOST_FILES} files of one language`;
  const others = checks.filter(({ isSame }) => !isSame);
  const isAlone = realFiles(context.snapshot.files).length === 1;
  const operands = paths.map(asOperand);
  let reason: string | undefined;
  for (const { words, executes } of others) {
    // Of several files, any may go.
    const each = `for f in ${shellJoin(operands)}; do [ ! -e "$f" ] || ${
      shellCommand(words)
    } "$f" || exit; done`;
    const command = isAlone ? [...words, ...operands] : ["sh", "-c", each];
    const claim = isAlone ? undefined : `${shellCommand(words)} accepts ${paths.join(", ")}`;
    const hearing = await hear({ command, claim, executes }, context);
    if (hearing.kind === "accepted") return hearing.witness;
    if (hearing.kind === "rejected") {
      const error = mainFinding(findErrors(transcribe(hearing.run)))?.clues[0].text.split("\n")[0];
      reason ??= `${words[0]} rejects the original too${error ? ` (${shorten(error)})` : ""}`;
    }
    if (hearing.kind === "barred") reason ??= hearing.reason;
  }
  return reason ??
    (others.length ? `${others[0].words[0]} is not installed` : "no second tool is known for it");
}
