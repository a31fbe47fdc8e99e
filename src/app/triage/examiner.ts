import type { Runner } from "../../evaluator/trial.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { BROKEN } from "../../predicate/contrast/by_contrast.ts";
import { type DebuggerName, DEBUGGERS } from "../../predicate/debuggers/debugger.ts";
import { decideFailure } from "../../predicate/decide_failure.ts";
import { endsAs } from "../../predicate/output/reported_signal.ts";
import { transcribe, type Transcript } from "../../predicate/output/transcript.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { cannotStart } from "../../predicate/start_up_refusals.ts";
import type { Apart } from "../../report/triage/report.ts";
import { unedited } from "../../source/candidate.ts";
import { NOTHING } from "../../source/edit.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { encode } from "../../source/utf8.ts";
import { debug, whyNoDebugger } from "../cause/stacks.ts";
import { isMissing } from "../judge/judgement.ts";
import { succeeded } from "../judge/judgement.ts";
import { Trials } from "../judge/trials.ts";
import { MAIN_COMMAND, referenceCommand, requiredCommands } from "../startup/plan.ts";
import { subjectOf } from "../startup/start_up.ts";
import type { Context } from "./context.ts";
import { withInput } from "./project.ts";
import { type Symptom, symptomOf } from "./symptom.ts";

/** A limit is one of these slacks, and a multiple of the slowest run that has ended. */
const SLACK = { short: 1000, ofFiledHang: 2000, patient: 10_000 };
const TIMES_SLOWEST = 5;
/** Until an input has ended, the command may just be slow, so each timeout stretches the slack. */
const STRETCH = { factor: 3, most: 9 };
/** What libFuzzer says of its own limits, and when it is given no file. */
const LIBFUZZER = {
  hang: /ERROR: libFuzzer: timeout after/,
  fuzzes: /^INFO: A corpus is not provided/m,
};

export type Examined =
  & { readonly observation: Observation }
  & ({ readonly symptom: Symptom; apart?: never } | { readonly apart: Apart; symptom?: never });

/** Runs an input once, and says what it shows. */
export class Examiner {
  /** The run on empty input, once `begin` has made it. */
  empty: Examined | undefined;
  #controls: Transcript[] = [];
  #slowest = 0;
  readonly #ended = { runs: 0, milliseconds: 0 };
  #stretch = 1;
  #hasEnded = false;
  /** The debuggers that have not turned out to be missing. */
  #debuggers: DebuggerName[];

  constructor(private readonly context: Context) {
    const isBarred = context.plan.options.noDebugger || whyNoDebugger(context.plan);
    this.#debuggers = isBarred ? [] : Object.keys(DEBUGGERS) as DebuggerName[];
  }

  get meanMilliseconds(): number {
    return this.#ended.milliseconds / Math.max(1, this.#ended.runs);
  }

  /** An input that exceeds the short limit is no hang yet: it is run again later, with more time. */
  limit(kind: keyof typeof SLACK = "patient"): number {
    const { options: { timeoutMilliseconds: fixed }, rules } = this.context.plan;
    const stretch = kind === "ofFiledHang" ? 1 : this.#stretch;
    const own = SLACK[kind] * stretch + TIMES_SLOWEST * this.#slowest;
    const mayPutOff = kind === "short" && rules.expect?.kind !== "timeout";
    return mayPutOff ? Math.min(own, fixed ?? own) : fixed ?? own;
  }

  /** Makes the control runs, which show what the command prints whatever its input. */
  async begin(path: string): Promise<void> {
    const { pool } = this.context.shared;
    const run = (bytes: Uint8Array) => this.#run({ path, bytes }, MAIN_COMMAND, this.limit());
    let empty = await run(NOTHING);
    while (empty.outcome.kind === "launch-failed" && pool.tryAnotherWorker(empty.outcome.reason)) {
      empty = await run(NOTHING);
    }
    if (LIBFUZZER.fuzzes.test(transcribe(empty).stderr)) {
      throw new Refusal("the command starts to fuzz, since it is given no file", {
        hint: "put {} where the input's name goes, as in: -- ./fuzzer {}",
      });
    }
    const broken = await run(encode(BROKEN[0]));
    this.#controls = [empty, broken].map(transcribe);
    for (const control of [empty, broken]) this.#learn(control);
    this.empty = await this.#read({ path, bytes: NOTHING }, empty, this.limit());
  }

  /** `runner` is one worker, in place of the pool. */
  async examine(input: SourceFile, limit = this.limit(), runner?: Runner): Promise<Examined> {
    const observation = await this.#run(input, MAIN_COMMAND, limit, runner);
    this.#hasEnded ||= observation.outcome.kind !== "timeout";
    this.#stretch = this.#hasEnded ? 1 : Math.min(STRETCH.most, this.#stretch * STRETCH.factor);
    this.#learn(observation);
    return await this.#read(input, observation, Math.max(limit, this.limit()), runner);
  }

  #learn({ outcome, milliseconds }: Observation): void {
    if (outcome.kind === "timeout") return;
    this.#slowest = Math.max(this.#slowest, milliseconds);
    this.#ended.runs++;
    this.#ended.milliseconds += milliseconds;
  }

  async #read(
    input: SourceFile,
    observation: Observation,
    limit: number,
    runner?: Runner,
  ): Promise<Examined> {
    const { rules } = this.context.plan;
    const { outcome } = observation;
    const apart = (apart: Apart) => ({ apart, observation });
    if (outcome.kind === "launch-failed") throw cannotStart("the command", outcome.reason);
    if (outcome.kind === "out-of-memory") return apart("out-of-memory");
    const transcript = transcribe(observation);
    const hangs = outcome.kind === "timeout" || LIBFUZZER.hang.test(transcript.stderr);
    if (hangs && rules.expect?.kind !== "timeout") return apart("hang");

    const other = referenceCommand(rules);
    const reference = other === undefined ? other : await this.#run(input, other, limit, runner);
    const subject = subjectOf(withInput(this.context.project, input).snapshot);
    const decision = decideFailure(rules, [{ observation, reference }], subject);
    if (decision.kind === "refused") {
      if (decision.refusal.status === "execution-failed") throw decision.refusal;
      return apart(succeeded(observation) ? "pass" : "rejected");
    }
    for (const command of requiredCommands(rules)) {
      if (!succeeded(await this.#run(input, command, limit, runner))) return apart("rejected");
    }
    const symptom = symptomOf(decision.failure, observation, subject, this.#controls);
    // A compiler that reports errors in a fuzzer's input is doing its job.
    const isAsAnyGarbage = !symptom.isCrash && endsAs(this.#controls[1], symptom.failure.expect);
    if (isAsAnyGarbage && !rules.expect && infersSignature(rules)) return apart("rejected");
    return {
      symptom: symptom.isVague ? await this.debugged(input, symptom, runner) : symptom,
      observation,
    };
  }

  /** The symptom with the stack that a debugger finds, if it lacks one. */
  async debugged(input: SourceFile, symptom: Symptom, runner?: Runner): Promise<Symptom> {
    const { signal, failure } = symptom;
    const stack = signal && await this.#stackOf(input, signal, runner);
    const subject = subjectOf(withInput(this.context.project, input).snapshot);
    return stack ? { ...symptomOf(failure, stack, subject, []), failure } : symptom;
  }

  async #stackOf(
    input: SourceFile,
    signal: string,
    runner?: Runner,
  ): Promise<Observation | undefined> {
    for (const name of this.#debuggers) {
      const trials = this.#trialsOf(input, this.limit(), runner);
      const { run, report } = await debug(trials, unedited([input]), { name, signal });
      if (!isMissing(run)) return report;
      this.#debuggers = this.#debuggers.filter((other) => other !== name);
    }
  }

  #run(input: SourceFile, command: number, limit: number, runner?: Runner): Promise<Observation> {
    return this.#trialsOf(input, limit, runner).once(unedited([input]), command);
  }

  #trialsOf(input: SourceFile, timeoutMilliseconds: number, runner?: Runner): Trials {
    const { project, plan, shared, meter } = this.context;
    const { snapshot } = withInput(project, input);
    const run: Runner["run"] = (trial) =>
      (runner ?? shared.pool).run(shared.withWordsOf(snapshot, trial));
    const limited = { ...plan, options: { ...plan.options, timeoutMilliseconds } };
    return new Trials(limited, { run }, meter, snapshot);
  }
}
