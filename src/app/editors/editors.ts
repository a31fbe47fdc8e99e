import { LocalRunner } from "../../evaluator/local_runner.ts";
import type { Observation } from "../../model/observation.ts";
import type { EditRequest, OutsideEdit } from "../../model/outside_edit.ts";
import { shellJoin } from "../../model/shell.ts";
import { describeFailure } from "../../predicate/describe_failure.ts";
import type { Failure } from "../../predicate/failure.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { formatDuration } from "../../report/quantities.ts";
import { shownOutput } from "../../report/run_text.ts";
import { realFiles } from "../../source/argument_list.ts";
import { unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Judge } from "../judge/judge.ts";
import { succeeded } from "../judge/judgement.ts";
import { printed } from "../judge/printed.ts";
import type { Trials } from "../judge/trials.ts";
import { diagnoseScript } from "../startup/diagnose_script.ts";
import { MAIN_COMMAND, type Plan } from "../startup/plan.ts";
import { editorCommand } from "./editor_command.ts";
import { readEdits } from "./read_edits.ts";

const DEFAULT_MILLISECONDS = 60_000;
/** Windows allows a variable no more than twice as many characters. */
const MOST_CHARACTERS = 16_000;

interface Setup {
  readonly plan: Plan;
  readonly snapshot: Snapshot;
  readonly surroundings: Surroundings;
  readonly failure: Failure;
  readonly judge: Judge;
  readonly trials: Trials;
  readonly notice: (message: string) => void;
}

/** Runs the programs of `--edit-with`, on this machine. It must be closed. */
export class Editors {
  #runner: LocalRunner | undefined;
  #output: { files: FileSet; text: string } | undefined;
  #latest = 0;
  readonly #hung = new Set<number>();
  readonly #told = new Set<string>();

  constructor(private readonly setup: Setup) {}

  /** What an editor makes of these files. Whatever is wrong with it gives a notice and no edit. */
  async propose(
    best: FileSet,
    { editor, attempt }: EditRequest,
    signal: AbortSignal,
  ): Promise<OutsideEdit[]> {
    if (this.#hung.has(editor)) return [];
    this.#latest = editor;
    const { editTimeoutMilliseconds: limit = DEFAULT_MILLISECONDS } = this.setup.plan.options;
    const files = realFiles(best);
    let edits = [] as OutsideEdit[] | string;
    const env = { ...await this.#variables(best, signal), MBR_ATTEMPT: `${attempt}` };
    const run = await (this.#runner ??= this.#newRunner()).run({
      candidate: unedited(files),
      command: editor,
      variation: { env },
      timeoutMilliseconds: limit,
      fresh: true,
      signal,
      inspect: (workspace) => edits = readEdits(files, workspace),
    });
    if (run.outcome.kind === "timeout") {
      this.#hung.add(editor);
      const time = formatDuration(limit / 1000);
      this.#tell("hung", `took over ${time}, and is not asked again; --edit-timeout allows more`);
    } else if (!succeeded(run)) this.#tell("failed", this.#flaw(editor, run) ?? failureOf(run));
    else if (typeof edits === "string") this.#tell("rubbish", `${edits}, so its edit is dropped`);
    else return edits;
    return [];
  }

  /** The test has rejected the latest edit. */
  rejected(reason: string | undefined): void {
    this.#tell("rejected", `made an edit that loses the failure, so it is dropped: ${reason}`);
  }

  async close(): Promise<void> {
    await this.#runner?.close();
  }

  #newRunner(): LocalRunner {
    const { plan: { editors, options: { cwd = "." } }, snapshot, surroundings } = this.setup;
    const commands = editors.map((words) => editorCommand(words, cwd, surroundings));
    // Without a site, an editor that lies in the project is not hidden by the copy.
    return new LocalRunner({
      ...snapshot,
      commands,
      stdin: false,
      buildCaches: [],
      site: undefined,
    });
  }

  async #variables(files: FileSet, signal: AbortSignal): Promise<Record<string, string>> {
    const { snapshot, failure, judge, trials } = this.setup;
    const { commands } = trials.snapshotOf(files);
    if (this.#output?.files !== files) {
      const { observation } = await judge.judge(unedited(files), { signal, budgeted: true });
      this.#output = { files, text: observation ? shownOutput(observation) : "" };
    }
    const fitted = (text: string) => text.replaceAll("\0", "").slice(0, MOST_CHARACTERS);
    return {
      ...snapshot.env,
      MBR_FILES: realFiles(files).map(({ path }) => path).join("\n"),
      MBR_COMMAND: shellJoin(commands[MAIN_COMMAND].argv),
      MBR_FAILURE: fitted(describeFailure(failure).join("\n")),
      MBR_OUTPUT: fitted(this.#output.text),
    };
  }

  /** The system's own error misleads: a script with CRLF is "No such file". */
  #flaw(editor: number, { outcome }: Observation): string | undefined {
    if (outcome.kind !== "launch-failed") return undefined;
    const { plan: { editors, options: { cwd = "." } }, surroundings } = this.setup;
    const command = editorCommand(editors[editor], cwd, surroundings);
    const [typed] = editors[editor];
    const refusal = diagnoseScript(typed, command, { support: [] }, cwd);
    return refusal && `${refusal.message.slice(typed.length + 1)}; ${refusal.hint}`;
  }

  /** Each kind of trouble is told once for an editor. */
  #tell(kind: string, what: string): void {
    const key = `${this.#latest} ${kind}`;
    if (this.#told.has(key)) return;
    this.#told.add(key);
    this.setup.notice(`the editor ${shellJoin(this.setup.plan.editors[this.#latest])} ${what}`);
  }
}

function failureOf(run: Observation): string {
  const { outcome } = run;
  return outcome.kind === "launch-failed"
    ? `cannot start: ${outcome.reason}`
    : [`ended with ${describeEnding(outcome)}, so its edit is dropped`, ...printed(run)].join("\n");
}
