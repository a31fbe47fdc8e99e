import { join } from "@std/path";
import type { Budget } from "../../model/budget.ts";
import { Refusal } from "../../model/refusal.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { NOTHING } from "../../source/edit.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { withSandbox } from "../confine/settings.ts";
import type { Hooks } from "../judge/test_bench.ts";
import type { Ending } from "../run/ending.ts";
import { Stop } from "../run/meter.ts";
import { runReduction } from "../run/new_run.ts";
import { resume } from "../run/resume.ts";
import { exists } from "../store/output_path.ts";
import type { Context } from "./context.ts";
import type { Examiner } from "./examiner.ts";
import { readInput } from "./inputs.ts";
import { machineOptions, named } from "./options.ts";
import { withInput } from "./project.ts";
import { isFinal, resultOf } from "./results.ts";
import type { Survey } from "./survey.ts";
import { digestOf, type Group, type Member } from "./triage_folder.ts";

/** A member is steady if it fails alike in so many more runs. */
const STEADY_RUNS = 2;
/** A group is flaky if so many of its members are. */
export const MOST_TRIED = 5;
const NAME_LENGTH = 48;
/** These would clash with the triage's own files, or on Windows with a device. */
const RESERVED = /^(?:state|reduced|con|prn|aux|nul|com\d|lpt\d|)$/;
/** Words that every title of a kind has. */
const FILLER = /\w+Sanitizer: |libFuzzer: |^Error: (?:File )?|\w+\/| (?:in|from)(?= )|\(\S+:\d+\)/g;

/** What a bug may spend before others have their turn. */
export interface Turn {
  readonly budget: Budget;
  /** On the clock of `performance`. */
  readonly began: number;
}

/** Gives a group's bug an ordinary run, in a folder of its own, on the shared pool. */
export class Reducer {
  readonly #told = new Set<string>();
  /** These are not resumed again, whatever is done to their folders. */
  readonly #ended = new Set<Group>();

  constructor(
    private readonly context: Context,
    private readonly examiner: Examiner,
    private readonly survey: Survey,
  ) {}

  isBegun({ name }: Group): boolean {
    return name !== undefined && exists(join(this.context.folder.path, name, "state", "run.json"));
  }

  isFinished(group: Group): boolean {
    return this.#ended.has(group) || isFinal(resultOf(this.context.folder, group));
  }

  /** Begins with the first of these members that fails steadily. */
  async begin(group: Group, members: readonly Member[], turn: Turn): Promise<void> {
    const { folder } = this.context;
    let hasRead = false;
    for (const member of members) {
      const file = this.readAgain(member);
      if (!file) continue;
      hasRead = true;
      if (await this.#isSteady(group, file, turn.budget)) {
        const ending = await this.#start(group, member, file, turn);
        if (ending.refusal?.status !== "baseline-unstable") return this.#conclude(group, ending);
      }
      folder.setVerdict(member.digest, "flaky");
    }
    if (hasRead || members.length === 0) group.isFlaky = true;
    else group.problem = "its inputs are gone or have changed";
    folder.save();
  }

  async continue(group: Group, { budget, began }: Turn): Promise<void> {
    const anew = { ...budget, ...machineOptions(this.context.plan) };
    const path = join(this.context.folder.path, group.name!);
    this.#conclude(group, await resume(path, anew, this.#hooks(group, began)));
  }

  /** A member's file, unless it has changed or gone since it was run. */
  readAgain(member: Member): SourceFile | undefined {
    try {
      const file = readInput(member, this.context.plan.options.cwd);
      return digestOf(file) === member.digest ? file : undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  async #isSteady(group: Group, file: SourceFile, budget: Budget): Promise<boolean> {
    if ((this.context.plan.rules.repeat ?? 1) > 1 || budget.maxMilliseconds === 0) return true;
    const { folder } = this.context;
    try {
      for (let runs = 0; runs < STEADY_RUNS; runs++) {
        const examined = await this.examiner.examine(file);
        const shown = this.survey.groupOf(examined);
        const own = folder.resolved(group.parent ?? group.id);
        if (!shown || folder.resolved(shown.id) !== own) return false;
        // The words of the member that is reduced fit its result best.
        group.symptom = { ...examined.symptom!, key: group.symptom.key };
      }
    } catch (error) {
      // Even a triage that is stopped leaves a folder for each bug.
      if (!(error instanceof Stop)) throw error;
    }
    return true;
  }

  async #start(
    group: Group,
    seed: Member,
    file: SourceFile,
    { budget, began }: Turn,
  ): Promise<Ending> {
    const { folder, project, plan } = this.context;
    // What is there now is what a kill or a refusal has left of an earlier start.
    if (group.name) removeTree(join(folder.path, group.name, "state"));
    group.name ??= this.#freeName(group);
    group.seed = seed;
    folder.save();
    const { empty } = this.examiner;
    const failsOnEmpty = file.bytes.length === 0 ||
      empty &&
        this.survey.groupOf(empty) === group;
    const output = join(folder.path, group.name);
    const options = {
      ...named(plan.options, file.path),
      ...this.#narrowing(group),
      ...budget,
      paths: [file.path],
      output,
    };
    const input = failsOnEmpty ? { ...file, bytes: NOTHING } : file;
    const loaded = withInput(project, input, folder.stored.umask);
    const ending = await runReduction(options, this.#hooks(group, began), {
      loaded: { ...loaded, snapshot: withSandbox(loaded.snapshot, options) },
      // The start-up checks would take the empty input for a mistake of the user's.
      failure: failsOnEmpty
        ? { ...group.symptom.failure, rules: named(plan.rules, file.path) }
        : undefined,
    });
    if (ending.abandoned) removeTree(output);
    return ending;
  }

  /** With the user's own rules no signature is inferred, and one bug could turn into another. */
  #narrowing({ symptom }: Group): Partial<CommandOptions> {
    const { rules, options } = this.context.plan;
    if (infersSignature(rules) || rules.differsFrom || rules.slowerThan) return {};
    const regexes = (symptom.failure.signature?.rules ?? []).filter(({ kind }) => kind === "regex");
    return { regex: [...options.regex ?? [], ...regexes.map(({ text }) => text)] };
  }

  #conclude(group: Group, { refusal, report }: Ending): void {
    if (report.status !== "budget-exhausted" && report.status !== "cancelled") {
      this.#ended.add(group);
    }
    if (!refusal || report.status === "final-failed") return;
    if (report.status === "execution-failed") throw refusal;
    const { message, details, hint } = refusal;
    group.problem = [message, ...details, ...hint ? [hint] : []].join("; ");
    this.context.folder.save();
  }

  #freeName({ symptom: { title } }: Group): string {
    const { folder, redact } = this.context;
    const words = redact(title).replace(FILLER, " ").toLowerCase().match(/[a-z\d_]+/g) ?? [];
    const slug = `${words.join("-")}-`.slice(0, NAME_LENGTH).replace(/-[^-]*$/, "");
    const base = RESERVED.test(slug) ? "bug" : slug;
    for (let count = 1;; count++) {
      const name = count === 1 ? base : `${base}-${count}`;
      const isTaken = folder.groups.some((group) => group.name === name);
      if (!isTaken && !exists(join(folder.path, name))) return name;
    }
  }

  #hooks({ name }: Group, began: number): Hooks {
    const { shared, meter, signal } = this.context;
    return {
      began,
      signal,
      hidesFailure: true,
      borrowPool: shared.lend,
      onEvent: (event) => {
        // Most notices hold for all bugs. Other failures become groups, and are told of as such.
        if (event.type !== "notice" || event.message.startsWith("found another failure")) return;
        if (!this.#told.has(event.message)) meter.notice(`${name}: ${event.message}`);
        this.#told.add(event.message);
      },
    };
  }
}
