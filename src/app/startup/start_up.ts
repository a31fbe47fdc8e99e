import { isAbsolute } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { decideFailure } from "../../predicate/decide_failure.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { cannotStart } from "../../predicate/start_up_refusals.ts";
import type { Subject } from "../../predicate/masking/vocabulary.ts";
import { shellCommand } from "../../model/shell.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import { treeOf } from "../../source/change_list.ts";
import { NOTHING } from "../../source/edit.ts";
import { totalBytes } from "../../source/file_set.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { after } from "../run/waiting.ts";
import { withControlRuns } from "./control_runs.ts";
import { diagnoseMissingFile, type Suspect } from "./diagnose_missing_file.ts";
import { diagnoseScript } from "./diagnose_script.ts";
import { explainScript } from "../explain/explain_script.ts";
import { findCause } from "../cause/find_cause.ts";
import { Judge } from "../judge/judge.ts";
import { succeeded } from "../judge/judgement.ts";
import { withRevisionRun } from "../since/revision_run.ts";
import { findPolluters } from "../test_order/find_polluters.ts";
import { withCrashingCall } from "../standalone/narrowing.ts";
import { withHangMargin } from "./hang_margin.ts";
import { remindOfLongRuns } from "./long_runs.ts";
import { unsearchedNotices } from "./neighbours.ts";
import { OriginalRuns } from "./original_runs.ts";
import { originalsReadNotices } from "./originals_read.ts";
import { MAIN_COMMAND, referenceCommand, requiredCommands } from "./plan.ts";
import { printed } from "../judge/printed.ts";
import type { Baseline, StartUpContext } from "./context.ts";
import { withPace } from "../judge/pace.ts";
import { withWitnesses } from "../witness/choose_witness.ts";

const SHELL_OPERATORS = ["&&", "||", "|", ">", "2>&1"];
const SUPPORT_READ = { fileBytes: 2 ** 20, totalBytes: 4 * 2 ** 20 };

/** Finds the failure to keep, or throws a Refusal that says why there is none. */
export function startUp(context: StartUpContext): Promise<Baseline> {
  return new StartUp(context).run();
}

class StartUp {
  readonly #original: Candidate;
  readonly #subject: Subject;
  readonly #runs: OriginalRuns;
  /** Stops the runs that were queued beside the first ones, and so have no time limit. */
  readonly #early = new AbortController();
  /** Stops only the one on empty files, which may hang while the original needs more runs. */
  readonly #earlyEmpty = new AbortController();

  constructor(private readonly context: StartUpContext) {
    this.#original = unedited(context.snapshot.files);
    this.#subject = subjectOf(context.snapshot, context.decoded);
    this.#runs = new OriginalRuns(context);
  }

  async run(): Promise<Baseline> {
    const { plan: { rules, options }, trials, meter, surroundings } = this.context;
    if (totalBytes(this.#original.base) === 0) {
      throw new Refusal("there is nothing to reduce: the input is empty already", {
        hint: "check that the PATHs are the files you mean, and that they were saved",
        status: "input-ignored",
      });
    }
    const operator = options.command.find((word) => SHELL_OPERATORS.includes(word));
    if (operator) {
      meter.notice(
        `no shell runs the command, so ${operator} is an argument; for a shell, write: sh -c '...'`,
      );
    }
    const stop = () => this.#early.abort(meter.signal.reason);
    meter.signal.addEventListener("abort", stop);
    const clearReminder = remindOfLongRuns(this.context.plan, meter);
    // All first runs are queued at once, so that with enough jobs they take the time of one.
    const early = (candidate: Candidate, command: number, fresh = false) => {
      const stoppers = [this.#early, ...candidate === this.#original ? [] : [this.#earlyEmpty]];
      const signal = AbortSignal.any(stoppers.map(({ signal }) => signal));
      const run = trials.once(candidate, command, { signal, fresh });
      run.catch(() => {});
      return run;
    };
    try {
      meter.signal.throwIfAborted();
      const first = this.#runs.begin();
      const required = requiredCommands(rules).map((command) => early(this.#original, command));
      const empty = (rules.repeat ?? 1) > 1
        ? undefined
        : early(this.#emptied(), MAIN_COMMAND, this.#keepsBuilds);
      await first;

      const baseline = await this.#decide();
      for (const [index, command] of requiredCommands(rules).entries()) {
        await this.#checkRequired(command, await required[index]);
      }
      clearReminder();
      const { notices, ...kept } = await this.#contrast(
        baseline,
        this.#earlyEmpty.signal.aborted ? undefined : empty,
      );
      const doubts = infersSignature(rules)
        ? unsearchedNotices(kept.observation, surroundings)
        : [];
      const strays = originalsReadNotices(kept.observation, this.#subject.inputs, surroundings);
      const failure = await withHangMargin(kept.failure, trials);
      const found = { ...kept, failure, notices: [...notices, ...doubts, ...strays] };
      const caused = await findPolluters(
        await findCause(found, this.context, this.#subject),
        this.context,
      );
      const narrowed = await withCrashingCall(caused, this.context);
      const runs = this.#runs.showing(kept.failure).map(({ observation }) => observation);
      return withPace(await withWitnesses(narrowed, this.context), runs, this.context);
    } finally {
      clearReminder();
      meter.signal.removeEventListener("abort", stop);
      this.#early.abort();
    }
  }

  async #decide(): Promise<Baseline> {
    const { rules } = this.context.plan;
    const decision = await this.#runs.sample(
      (runs) => decideFailure(rules, runs, this.#subject),
      () => this.#earlyEmpty.abort(),
    );
    const hits = decision.kind === "refused" ? [] : this.#runs.showing(decision.failure);
    const { observation, reference } = hits[0] ?? this.#runs.all[0];
    const other = referenceCommand(rules);
    const refused = decision.kind === "refused";
    this.#checkScript(MAIN_COMMAND, observation, refused);
    if (reference) this.#checkScript(other!, reference, refused);
    if (decision.kind === "refused") {
      await this.#checkFiles({ command: MAIN_COMMAND, observation });
      if (reference) await this.#checkFiles({ command: other!, observation: reference });
      throw decision.refusal;
    }

    for (const hit of hits) {
      this.context.trials.learn(MAIN_COMMAND, hit.observation);
      if (hit.reference) this.context.trials.learn(other!, hit.reference);
    }
    const failure = this.#runs.reproducible(decision);
    const matcher = createMatcher(failure);
    if (infersSignature(rules) || reference) {
      const failsAlike = (run: Observation) => matcher.match(run).matches;
      await this.#checkFiles({ command: MAIN_COMMAND, observation, failsAlike });
    }
    if (reference && !succeeded(reference)) {
      await this.#checkFiles({ command: other!, observation: reference });
    }
    return { failure, notices: decision.kind === "keep" ? decision.notices : [], observation };
  }

  async #checkRequired(command: number, observation: Observation): Promise<void> {
    const { plan, trials } = this.context;
    if (succeeded(observation)) return trials.learn(command, observation);
    const { outcome } = observation;
    this.#checkScript(command, observation, true);
    await this.#checkFiles({ command, observation });
    const line = shellCommand(plan.commands[command]);
    if (outcome.kind === "launch-failed") {
      throw cannotStart("the command of --require", outcome.reason, [line]);
    }
    const refusal = new Refusal("the command of --require does not succeed on the original", {
      details: [`${line} ended with ${describeEnding(outcome)}`, ...printed(observation)],
      hint: "it must exit 0 on every input that is to be kept, the original included",
      status: "baseline-failed",
    });
    this.#earlyEmpty.abort();
    const rejected = { command, observation, mustSucceed: true, passes: succeeded };
    throw await explainScript(refusal, rejected, this.context);
  }

  #checkScript(command: number, { outcome }: Observation, refused: boolean): void {
    const { plan: { commands, options }, snapshot } = this.context;
    const unstarted = outcome.kind === "launch-failed";
    const rewritten = snapshot.commands[command];
    // `env` exits 126 or 127 when it cannot run the interpreter of a #! line.
    const doubtful = outcome.kind === "exit" &&
      (refused && outcome.code || outcome.code >> 1 === 63);
    if (!unstarted && (!doubtful || rewritten.program === "searched")) return;
    const refusal = diagnoseScript(commands[command][0], rewritten, snapshot, options.cwd ?? ".");
    if (refusal) throw refusal;
  }

  async #checkFiles(suspect: Suspect): Promise<void> {
    const refusal = await diagnoseMissingFile(suspect, this.context);
    if (refusal) throw refusal;
  }

  /** What was built from the original would fail on empty files too. */
  get #keepsBuilds(): boolean {
    return this.context.trials.keepsBuilds;
  }

  #emptied(): Candidate {
    return unedited(this.#original.base.map(({ path }) => ({ path, bytes: NOTHING })));
  }

  /** Sharpens the failure by control runs, and refuses one that empty files show too. */
  async #contrast(
    baseline: Baseline,
    early: Promise<Observation> | undefined,
  ): Promise<Baseline> {
    const { plan, trials, meter, surroundings } = this.context;
    // It began before there was a limit.
    const adapts = early && plan.options.timeoutMilliseconds === undefined;
    const clear = after(adapts ? trials.limit(MAIN_COMMAND) : Infinity, () => this.#early.abort());
    const empty = await early?.catch((error): undefined => {
      meter.signal.throwIfAborted();
      if (!this.#early.signal.aborted) throw error;
    }).finally(clear);
    const shown = this.#runs.showing(baseline.failure).map(({ observation }) => observation);
    baseline = await withControlRuns(baseline, shown, empty, this.#subject, this.context);
    if (empty && this.context.snapshot.before) baseline = withRevisionRun(baseline, empty);
    const { failure } = baseline;
    if (early && !(empty && createMatcher(failure).match(empty).matches)) return baseline;
    // One run may match by chance, and the other commands have not seen the empty files.
    const { verdict } = await new Judge(failure, trials).judge(this.#emptied(), {
      fresh: this.#keepsBuilds,
    });
    if (verdict !== "interesting") return baseline;
    const pointer = plan.options.command.slice(1).find((word) =>
      surroundings.roots.some(({ source, typed }) =>
        word !== typed && word !== source && isAbsolute(source) && word.includes(source)
      )
    );
    throw new Refusal("the test ignores its input: empty files fail the same way", {
      details: pointer
        ? [`this argument names the original, not the copy: ${pointer}`]
        : printed(this.#runs.all[0].observation),
      hint: "the command runs in a fresh copy, where it must read " +
        `${shellCommand([this.#original.base[0].path])} by that name, or use --stdin; ` +
        "if it does, say what to keep with --contains",
      status: "input-ignored",
    });
  }
}

/** Inference needs every support file's name, but only a sample of their text. */
export function subjectOf(
  { files, before, support }: Snapshot,
  decoded?: Subject["decoded"],
): Subject {
  let room = SUPPORT_READ.totalBytes;
  return {
    inputs: treeOf({ before }, files),
    decoded,
    support: support.map(({ path, size, source }) => {
      const fits = size <= Math.min(room, SUPPORT_READ.fileBytes);
      if (fits) room -= size;
      return {
        path,
        get bytes() {
          return fits ? Deno.readFileSync(source) : NOTHING;
        },
      };
    }),
  };
}
