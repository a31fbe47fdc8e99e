import { createHash } from "node:crypto";
import { join, resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import type { Apart } from "../../report/triage/report.ts";
import { NOTHING } from "../../source/edit.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { TRIAGE_INDEX } from "../../workspace/listing/own_output.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { readSnapshot, saveSnapshot } from "../../workspace/snapshot_store.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { readJson, replaceFile, writing } from "../store/durable.ts";
import { lock } from "../store/lock.ts";
import { Log } from "../store/log.ts";
import { exists } from "../store/output_path.ts";
import { damaged, takeFolder } from "../store/result_folder.ts";
import type { Input } from "./inputs.ts";
import type { Symptom } from "./symptom.ts";

const FORMAT = 1;

/** An input that has been run. */
export interface Member extends Input {
  readonly digest: string;
  readonly bytes: number;
}

/** Inputs that are taken for one bug. */
export interface Group {
  /** Its index among the groups. */
  readonly id: number;
  symptom: Symptom;
  /** Of its result folder. It has one from its first reduction on. */
  name?: string;
  /** The member that is reduced. */
  seed?: Member;
  /** The group whose second member it reduces. It has no symptom of its own. */
  readonly parent?: number;
  /** The group that it turned out to be. */
  mergedInto?: number;
  /** None of the members that were tried failed again. */
  isFlaky?: boolean;
  /** The digest of the member least like its result, once that has shown no other caller. */
  cleared?: string;
  /** Why it cannot be reduced. */
  problem?: string;
}

/** The id of a group, or why an input is in none. */
export type Verdict = number | Apart;

/** `state/triage.json`. */
export interface StoredTriage {
  readonly options: CommandOptions;
  readonly surroundings: Surroundings;
  readonly groups: Group[];
  /** The bits that stay off in the mode of whatever may quote an input. */
  umask: number;
  spent: { readonly tests: number; readonly seconds: number };
}

export function isTriageFolder(path: string): boolean {
  return exists(join(path, "state", TRIAGE_INDEX));
}

/** The name counts too, since the extension may choose the language. */
export function digestOf({ path, bytes }: SourceFile): string {
  return shortHash(path, bytes);
}

function shortHash(text: string, more: Uint8Array = NOTHING): string {
  return createHash("sha256").update(`${text}\0`).update(more).digest().toString("hex", 0, 12);
}

/**
 * The state of a triage. It is locked while it is open. Inputs stay on disk, in a log of members and
 * verdicts, where a later verdict on the same content replaces an earlier one.
 */
export class TriageFolder {
  readonly #verdicts = new Map<string, Verdict>();
  /** The latest content of each path, both as digests. */
  readonly #members = new Map<string, string>();
  readonly #log: Log;

  private constructor(
    readonly path: string,
    readonly snapshot: Snapshot,
    readonly stored: StoredTriage,
    private readonly held: Deno.FsFile,
    private readonly isNew = false,
  ) {
    for (const line of this.#lines()) {
      if ("verdict" in line) this.#verdicts.set(line.digest, line.verdict);
      else this.#members.set(shortHash(line.path), line.digest);
    }
    this.#log = new Log(this.state("inputs"));
  }

  static async create(
    typed: string,
    snapshot: Snapshot,
    stored: StoredTriage,
  ): Promise<TriageFolder> {
    const path = resolve(stored.options.cwd ?? ".", typed);
    const isNew = takeFolder(path, typed);
    const held = await lock(join(path, "state", "lock"), typed);
    try {
      const saved = saveSnapshot(snapshot, join(path, "state", "snapshot"));
      const folder = new TriageFolder(path, saved, stored, held, isNew);
      folder.save();
      return folder;
    } catch (error) {
      held.close();
      removeTree(isNew ? path : join(path, "state"));
      throw error;
    }
  }

  static async open(typed: string): Promise<TriageFolder> {
    const path = resolve(typed);
    if (!isTriageFolder(path)) throw new Refusal(`${typed} holds no triage of mbr`);
    const held = await lock(join(path, "state", "lock"), typed);
    try {
      const { format, ...stored } = readJson<StoredTriage & { format: number }>(
        join(path, "state", TRIAGE_INDEX),
      )!;
      if (format !== FORMAT) {
        throw new Refusal(`the state in ${typed} has format ${format}, not ${FORMAT}`, {
          hint: "use the version of mbr that made it",
        });
      }
      return new TriageFolder(path, readSnapshot(join(path, "state", "snapshot")), stored, held);
    } catch (error) {
      held.close();
      throw damaged(typed, error);
    }
  }

  get groups(): Group[] {
    return this.stored.groups;
  }

  /** The groups that stand for a bug each. */
  get bugs(): Group[] {
    return this.groups.filter(({ mergedInto, isFlaky }) => mergedInto === undefined && !isFlaky);
  }

  state(name: string): string {
    return join(this.path, "state", name);
  }

  /** Call it after a change to a group. */
  save(): void {
    replaceFile(this.state(TRIAGE_INDEX), JSON.stringify({ format: FORMAT, ...this.stored }));
  }

  addGroup(group: Omit<Group, "id">): Group {
    this.groups.push({ ...group, id: this.groups.length });
    this.save();
    return this.groups.at(-1)!;
  }

  /** A group is followed to the one that it was merged into. */
  resolved(verdict: Verdict): Verdict {
    if (typeof verdict !== "number") return verdict;
    const { mergedInto, isFlaky } = this.groups[verdict];
    return mergedInto !== undefined ? this.resolved(mergedInto) : isFlaky ? "flaky" : verdict;
  }

  verdictOn(digest: string): Verdict | undefined {
    const verdict = this.#verdicts.get(digest);
    return verdict === undefined ? undefined : this.resolved(verdict);
  }

  setVerdict(digest: string, verdict: Verdict): void {
    this.#log.add(JSON.stringify({ digest, verdict }));
    this.#verdicts.set(digest, verdict);
  }

  /** Its content must have a verdict. A member that is there already is not added again. */
  addMember(member: Member): void {
    const key = shortHash(member.path);
    if (this.#members.get(key) === member.digest) return;
    this.#log.add(JSON.stringify(member));
    this.#members.set(key, member.digest);
  }

  has({ path }: Input): boolean {
    return this.#members.has(shortHash(path));
  }

  /** Each member with its verdict, read from the disk. */
  *members(): Generator<[Member, Verdict]> {
    for (const line of this.#lines()) {
      if ("verdict" in line || this.#members.get(shortHash(line.path)) !== line.digest) continue;
      yield [line, this.verdictOn(line.digest)!];
    }
  }

  /** Keeps an input that is not one of the user's files. */
  keep(file: SourceFile): Input {
    const folder = this.state(join("found", digestOf(file)));
    writing(this.path, () => Deno.mkdirSync(folder, { recursive: true }));
    replaceFile(join(folder, file.path), [file.bytes]);
    return { path: join(folder, file.path), isFound: true };
  }

  close(): void {
    this.#log.close();
    this.held.close();
  }

  /** For a triage that was refused before it ran an input. It must be closed. */
  removeIfUnused(): void {
    if (this.#members.size + this.groups.length > 0) return;
    removeTree(this.isNew ? this.path : join(this.path, "state"));
  }

  *#lines(): Generator<Member | { digest: string; verdict: Verdict }> {
    for (const line of Log.recover(this.state("inputs"))) yield JSON.parse(line);
  }
}
