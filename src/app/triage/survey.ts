import { resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { formatDuration } from "../../report/quantities.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { umaskFor } from "../../workspace/listing/manifest.ts";
import { modeOf } from "../../workspace/looking.ts";
import { printed } from "../judge/printed.ts";
import { TimeSlice } from "../run/waiting.ts";
import type { Context } from "./context.ts";
import type { Examined, Examiner } from "./examiner.ts";
import { type Input, isFiledAsHang, readInput } from "./inputs.ts";
import { covers } from "./symptom.ts";
import { digestOf, type Group, type Verdict } from "./triage_folder.ts";

/** An input that probably hangs, with the limit under which it has been seen to. */
interface Deferred extends Input {
  readonly limit?: number;
}

/** Runs each new content once, and sorts the inputs into groups. */
export class Survey {
  /** How many of the user's inputs have a verdict. */
  done = 0;
  /** How many of those are new to the folder. */
  added = 0;
  readonly #inputs: Iterator<Input>;
  #isListed = false;
  /** Hangs are slow, so they wait until the bugs have their rough results. */
  readonly #deferred: Deferred[] = [];
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #told = new Set<string>();
  readonly #slice = new TimeSlice();
  #hasAdmitted = false;

  constructor(
    private readonly context: Context,
    private readonly examiner: Examiner,
    inputs: Iterable<Input>,
    private readonly onProgress: () => void,
  ) {
    this.#inputs = this.#early(inputs);
  }

  get isOver(): boolean {
    return this.#isListed && this.#deferred.length === 0;
  }

  /** Goes on for as long as that holds. The first call leaves the hangs. */
  async run(goesOn: () => boolean): Promise<void> {
    const inputs: Iterator<Deferred> = this.#isListed ? this.#drainDeferred() : this.#inputs;
    const isLast = this.#isListed;
    await this.context.shared.each(inputs, (input) => this.take(input, isLast), goesOn);
  }

  /** Unless `isLast`, an input that times out is put off. */
  async take(input: Deferred, isLast = true): Promise<void> {
    const { folder } = this.context;
    if (this.#slice.isOver) await this.#slice.pause();
    const { limit: _, ...plain } = input;
    const file = this.#read(input);
    const digest = file ? digestOf(file) : input.path;
    while (this.#running.has(digest)) await this.#running.get(digest);
    if (folder.verdictOn(digest) === undefined) {
      const judging = file ? this.#judge(input, file, isLast) : Promise.resolve("unread" as const);
      const recording = judging.then((verdict) => {
        if (verdict !== undefined) folder.setVerdict(digest, verdict);
      }).finally(() => this.#running.delete(digest));
      this.#running.set(digest, recording);
      await recording;
    }
    if (folder.verdictOn(digest) === undefined) return;
    if (!input.isFound && !folder.has(input)) this.added++;
    folder.addMember({ ...plain, digest, bytes: file?.bytes.length ?? 0 });
    if (!input.isFound) this.done++;
    this.onProgress();
  }

  /** The group of a run, if it is of a known one. Merges are not followed. */
  groupOf({ symptom, observation }: Examined): Group | undefined {
    const groups = this.context.folder.groups.filter(({ parent }) => parent === undefined);
    return symptom && (groups.find((group) => group.symptom.key === symptom.key) ??
      groups.find((group) => covers(group.symptom, symptom, observation)));
  }

  /** From now on, a worker gets work once it gives this input the same verdict as this machine does. */
  async admitWorkers(sample: SourceFile, known?: Examined): Promise<void> {
    const { plan, shared } = this.context;
    if (this.#hasAdmitted || plan.workers.length === 0) return;
    this.#hasAdmitted = true;
    const here = known ?? await this.examiner.examine(sample);
    shared.pool.admitWorkers(async (runner) => {
      const there = await this.examiner.examine(sample, undefined, runner);
      const isAlike = there.apart === here.apart && this.groupOf(there) === this.groupOf(here);
      if (isAlike) return undefined;
      return ["an input goes otherwise there", ...printed(there.observation)].join("; ");
    });
  }

  async #judge(input: Deferred, file: SourceFile, isLast: boolean): Promise<Verdict | undefined> {
    const { folder, plan: { options } } = this.context;
    const limit = this.examiner.limit(
      !isLast ? "short" : isFiledAsHang(input) ? "ofFiledHang" : "patient",
    );
    if (input.limit !== undefined && limit <= input.limit) return this.#hang(input.limit);
    const examined = await this.examiner.examine(file, limit);
    const { apart, symptom, observation } = examined;
    if (apart === "hang") {
      if (observation.outcome.kind !== "timeout") return apart;
      if (isLast) return this.#hang(limit);
      return void this.#deferred.push({ ...input, limit });
    }
    if (apart === "rejected") {
      const how = [`${input.path} fails, but not as a bug`, ...printed(observation)];
      this.#tellOnce(apart, how.join("\n  "));
    }
    if (!symptom) return apart;
    const umask = input.isFound ? 0 : umaskFor(modeOf(resolve(options.cwd!, input.path)));
    if (umask & ~folder.stored.umask) {
      folder.stored.umask |= umask;
      folder.save();
    }
    const group = this.groupOf(examined) ?? folder.addGroup({ symptom });
    await this.admitWorkers(file, examined);
    return group.id;
  }

  #hang(limit: number): Verdict {
    const time = formatDuration(limit / 1000);
    this.#tellOnce("hang", `an input that takes over ${time} is listed as a hang; see --timeout`);
    return "hang";
  }

  #read(input: Input): SourceFile | undefined {
    try {
      return readInput(input, this.context.plan.options.cwd);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#tellOnce("unread", error.message);
    }
  }

  #tellOnce(kind: string, message: string): void {
    if (!this.#told.has(kind)) this.context.meter.notice(message);
    this.#told.add(kind);
  }

  *#early(inputs: Iterable<Input>): Generator<Input> {
    const wantsHangs = this.context.plan.rules.expect?.kind === "timeout";
    for (const input of inputs) {
      if (isFiledAsHang(input) && !wantsHangs) this.#deferred.push(input);
      else yield input;
    }
    this.#isListed = true;
  }

  *#drainDeferred(): Generator<Deferred> {
    while (this.#deferred.length > 0) yield this.#deferred.pop()!;
  }
}
