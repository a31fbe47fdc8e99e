import { isGranted } from "../../evaluator/host.ts";
import type { Observation } from "../../model/observation.ts";
import { shellCommand } from "../../model/shell.ts";
import { type Witness, witnessCommand } from "../../predicate/failure.ts";
import { invalidityHints } from "../../predicate/hints/read_hints.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { digest } from "../../search/digest.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import { isMissing, type Judgement, rejection, succeeded } from "../judge/judgement.ts";
import type { RunOptions, Trials } from "../judge/trials.ts";
import type { StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { withDecodedFiles } from "./decoded_files.ts";
import { withReducedFlags } from "./reduced_flags.ts";

/** A witness has some slack, and a multiple of the time that it took on the original. */
const LIMIT = { slack: 10_000, factor: 5, first: 60_000 };
const VALID: Judgement = { verdict: "interesting" };

type NewWitness = Omit<Witness, "timeoutMilliseconds">;

/** What came of asking a witness about the original. */
export type Reply =
  | { readonly kind: "accepted"; readonly witness: Witness }
  | { readonly kind: "rejected"; readonly run: Observation }
  | { readonly kind: "missing" }
  /** `reason` is a clause. */
  | { readonly kind: "barred"; readonly reason: string };

/** Asks a witness about the original, if it may run here. */
export async function askAboutOriginal(
  witness: NewWitness,
  { plan, trials }: Pick<StartUpContext, "plan" | "trials">,
): Promise<Reply> {
  const [program] = witness.command;
  if (plan.jobs > 0 && !isGranted({ name: "run", command: program })) {
    return { kind: "barred", reason: `${program} needs the permission --allow-run=${program}` };
  }
  if (witness.executes && trials.confinement?.mechanism === "none") {
    return { kind: "barred", reason: "the check would run your code, and tests are not confined" };
  }
  const run = await ask(
    { ...witness, timeoutMilliseconds: LIMIT.first },
    unedited(trials.original),
    trials,
  );
  if (isMissing(run)) return { kind: "missing" };
  if (!succeeded(run)) return { kind: "rejected", run };
  const timeoutMilliseconds = Math.ceil(LIMIT.slack + LIMIT.factor * run.milliseconds);
  return { kind: "accepted", witness: { ...witness, timeoutMilliseconds } };
}

/** Compiles the check that each witness accepts a candidate. */
export function compileWitnesses(
  witnesses: readonly Witness[],
  trials: Trials,
): (candidate: Candidate, options: RunOptions) => Promise<Judgement> {
  /** A result is run again in case its failure is flaky, which its validity is not. */
  const accepted = new Set<string>();
  return async (candidate, options) => {
    if (witnesses.length === 0 || options.isProbe) return VALID;
    const id = digest(candidate);
    // A worker that is being checked has to show that it has the programs.
    if (accepted.has(id) && !options.budgeted && !options.runner) return VALID;
    for (const witness of witnesses) {
      const run = await ask(witness, candidate, trials, options);
      if (succeeded(run)) continue;
      const reason = `${shellCommand(witnessCommand(witness))} ended with ${
        describeEnding(run.outcome)
      }`;
      return { ...rejection(run, reason), hints: invalidityHints(run) };
    }
    accepted.add(id);
    return VALID;
  };
}

/** Runs a witness on a candidate. */
export async function ask(
  witness: Witness,
  candidate: Candidate,
  trials: Trials,
  options: RunOptions = {},
): Promise<Observation> {
  const { executes, decoded, timeoutMilliseconds } = witness;
  const [program, ...args] = witnessCommand(withReducedFlags(witness, candidate, trials));
  const how = { ...options, variation: { program, args, needsSandbox: executes }, fresh: false };
  const files = decoded ? await withDecodedFiles(candidate, decoded) : candidate;
  return await trials.once(files, MAIN_COMMAND, how, timeoutMilliseconds);
}
