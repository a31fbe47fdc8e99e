import type { Observation } from "../../model/observation.ts";
import type { Failure } from "../../predicate/failure.ts";
import { failureHints } from "../../predicate/hints/read_hints.ts";
import { type Subject, Vocabulary } from "../../predicate/masking/vocabulary.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { callChain } from "../../predicate/signature/call_chain.ts";
import type { Candidate } from "../../source/candidate.ts";
import { repeatsFor } from "../flaky/sequential_tests.ts";
import { succeeded } from "../judge/judgement.ts";
import type { Trials } from "../judge/trials.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { inSearch } from "../views/contents.ts";
import { guardFailedTest } from "./failed_test.ts";
import { keepStack } from "./keep_stack.ts";
import { packedCodeIn } from "./packed_code.ts";
import { isCode } from "./project_files.ts";
import { Slicer } from "./slice/slicer.ts";
import { type Experiments, findTrigger } from "./trigger.ts";
import { asksWhoseCode, type Raiser, whoseCode } from "./whose_code.ts";
import { findDirectCall } from "../dependency/direct_call.ts";
import { startsInterpreterOnInput } from "../confine/interpreted.ts";

const CODE_UNDER_TEST =
  "a test has failed, so the code under test is kept: it loses only whole definitions that the " +
  "test does not need, and the test keeps its steps and the data that they use; to reduce all, " +
  "pass the `as flags` line instead";

/** Decides whose code failed, and adds to the failure what keeps its cause if that is the user's. */
export async function findCause(
  baseline: Baseline,
  context: StartUpContext,
  subject: Subject,
): Promise<Baseline> {
  const { plan, plan: { rules, options }, snapshot: { files, before }, trials } = context;
  const { observation } = baseline;
  const vocabulary = new Vocabulary(subject);
  const notices = [...baseline.notices];
  const { stack, report, notice } = await keepStack(
    baseline.failure,
    observation,
    plan,
    trials,
    subject,
  );
  let failure = stack ? { ...baseline.failure, stack } : baseline.failure;
  if (notice) notices.push(notice);

  const transcript = transcribe(observation);
  const finding = mainFinding(findErrors(transcribe(report ?? observation)));
  const chain = finding ? callChain(finding, vocabulary) : [];
  const hints = failureHints(observation, failure, files, report);
  const result = (failure: Failure) => ({ ...baseline, failure, notices, hints });
  // `--since` only reverts the user's own changes, so its edits need no limits.
  if (before) return result(rules.keepCause ? { ...failure, chain } : failure);

  const positions = hints?.positions ?? [];
  const experiments = experimentsOn(failure, trials);
  const { fails } = experiments;
  const guarded = await guardFailedTest(failure, finding, positions, files, fails, transcript);
  if (guarded) {
    notices.push(CODE_UNDER_TEST);
    return result(guarded);
  }
  const { decoded = [] } = context;
  const inside = decoded.length > 0
    ? failureHints(observation, failure, [...files, ...decoded], report)?.positions ?? []
    : positions;
  const packed = packedCodeIn(transcript, inside, decoded);
  if (asksWhoseCode(rules, observation)) {
    const startsInput = startsInterpreterOnInput(context.snapshot);
    const runsInput = startsInput || context.snapshot.sandbox?.executed !== undefined;
    const evidence = { transcript, finding, positions: inside, startsInput, runsInput, packed };
    const raiser = whoseCode(evidence, vocabulary);
    const mayBeOwn = files.some(isCode) && !options.standalone;
    if (raiser.kind !== "tool" || mayBeOwn) notices.push(choiceFor(raiser));
    if (raiser.kind === "dependency") {
      const directCall = await findDirectCall(failure, positions, context);
      if (typeof directCall !== "string") return result({ ...failure, directCall });
      notices.push(
        `the result may go through your own code to ${raiser.name}, since ${directCall}`,
      );
      return result(failure);
    }
    if (raiser.kind === "own") failure = { ...failure, rules: { ...rules, keepCause: true } };
  }
  if (!failure.rules.keepCause) {
    if (rules.expect?.kind === "timeout" && files.some(isCode)) notices.push(ENDLESS_LOOP);
    return result(failure);
  }
  // A trigger is found by making the command succeed, which says nothing if it exits 0 already.
  const found = succeeded(observation) ? undefined : await findTrigger(
    files,
    new Slicer(files, options.command).inputs(hints),
    options.command,
    experiments,
    packed,
  );
  const { trigger, pinned = [] } = found ?? {};
  if (rules.keepCause && chain.length === 0) notices.push(NO_CHAIN);
  if (rules.keepCause && !trigger) notices.push(NO_TRIGGER);
  const paths = packed.length > 0 ? packed.map(({ path }) => inSearch(path)) : undefined;
  const limits = { pinned, codeUnderTest: [], packed: paths };
  return result({ ...failure, chain, trigger, limits });
}

function choiceFor(raiser: Raiser): string {
  switch (raiser.kind) {
    case "tool":
      return "no stack shows your own code running, so the result is the smallest input that " +
        "fails; if your program is at fault, add --keep-cause";
    case "own":
      return "your own code fails, so the result keeps the cause and your names; " +
        "for the shortest way to the same failure, add --shortest";
    case "dependency":
      return `the dependency ${raiser.name} fails, so the result is the least code that calls ` +
        "it and fails; if your call is at fault, add --keep-cause";
  }
}

function experimentsOn(failure: Failure, trials: Trials): Experiments {
  const matcher = createMatcher(failure);
  const repeats = repeatsFor(failure);
  /** A flaky failure does not show in every run, so each question takes several. */
  const inSomeRun = async (candidate: Candidate, holds: (run: Observation) => boolean) => {
    for (let runs = 0; runs < repeats; runs++) {
      if (holds(await trials.once(candidate, MAIN_COMMAND))) return true;
    }
    return false;
  };
  return {
    passes: async (candidate) => !await inSomeRun(candidate, (run) => !succeeded(run)),
    fails: (candidate) =>
      inSomeRun(candidate, (run) => matcher.match(run, () => trials.filesOf(candidate)).matches),
  };
}

const ENDLESS_LOOP =
  "cutting code easily makes a new endless loop; if it is the code that runs, add --keep-cause";
const NO_CHAIN = "--keep-cause: no stack names a function of the reducible files, so none is " +
  "held; build with -g, or for Rust add --env RUST_BACKTRACE=1";
const NO_TRIGGER = "--keep-cause: no one record of the input was found without which the " +
  "command succeeds, so no control run checks the result";
