import { join, resolve } from "@std/path";
import type { ReductionEvent } from "../../model/event.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Failure } from "../../predicate/failure.ts";
import { renderJson } from "../../report/json.ts";
import type { Report } from "../../report/report.ts";
import type { RunSummary } from "../../report/run_summary.ts";
import type { FileSet } from "../../source/file_set.ts";
import { exportUmask, ExportView } from "../../workspace/export_view.ts";
import { cannotRead } from "../../workspace/file_errors.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { repairSharedSupport } from "../../workspace/shared_support.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { readSnapshot, saveSnapshot } from "../../workspace/snapshot_store.ts";
import type { CommandOptions } from "../api/command_options.ts";
import type { Trust } from "../flaky/self_check.ts";
import { withoutHome } from "../secrets/home_folder.ts";
import { redactorOf } from "../secrets/redactor.ts";
import type { Stage } from "../views/stage.ts";
import { writeDecoded } from "./decoded_folder.ts";
import { readJson, readPack, replaceFile, writePack, writing } from "./durable.ts";
import { setEditsAside } from "./hand_edits.ts";
import type { Originals } from "./in_place.ts";
import { Journal } from "./journal.ts";
import { Log } from "./log.ts";
import { isStillAt, lock } from "./lock.ts";
import { migratePasses } from "./migrate_passes.ts";
import { assertFree, exists } from "./output_path.ts";
import { type Replaced, replaceKeepingEdits } from "./own_files.ts";
import { PacedView } from "./paced_view.ts";
import { fromFiles, toFiles } from "./plain_data.ts";
import { reportFiles, writeReportFile } from "./report_files.ts";

const STATE_FORMAT = 1;

/** `state/run.json`. It is written after the snapshot, so a folder that has it can be resumed. */
export interface StoredRun {
  readonly options: CommandOptions;
  readonly surroundings: Surroundings;
  /** Known once the start-up checks have passed. */
  readonly failure?: Failure;
  /** What the search has learnt of how steady the test is. */
  readonly trust?: Trust;
  /** The time limit that the original had, in milliseconds. */
  readonly firstLimit?: number;
  /** For `--in-place`. */
  readonly originals?: Originals;
}

/** The folder of one session. It is locked while it is open. */
export class ResultFolder {
  readonly journal: Journal;
  readonly notices: string[] = [];
  /** The bits that stay off in the mode of whatever may quote the files. */
  readonly umask: number;
  readonly #events: Log;
  readonly #export: ExportView;
  readonly #view: PacedView;
  #open = true;
  #isNew = false;

  private constructor(
    readonly path: string,
    readonly snapshot: Snapshot,
    public run: StoredRun,
    private readonly held: Deno.FsFile,
    /** The events of the earlier parts of the session, without those of single tests but the last. */
    readonly earlierEvents: readonly ReductionEvent[],
    copyMilliseconds = 0,
  ) {
    this.journal = new Journal(this.state("journal"));
    this.umask = exportUmask(snapshot);
    this.#events = new Log(join(path, "events.ndjson"), 0o666 & ~this.umask);
    this.#export = new ExportView(snapshot, join(path, "reduced"), this.state("staging"));
    this.#view = new PacedView((files) => {
      this.#assertThere();
      this.#export.show(files);
    }, copyMilliseconds);
  }

  static async create(typed: string, snapshot: Snapshot, run: StoredRun): Promise<ResultFolder> {
    const path = resolve(run.options.cwd ?? ".", typed);
    const state = join(path, "state");
    const isNew = takeFolder(path, typed);
    let held: Deno.FsFile | undefined;
    try {
      held = await lock(join(state, "lock"), typed);
      const began = performance.now();
      const stored = saveSnapshot(snapshot, join(state, "snapshot"));
      removeTree(join(path, "report.json"));
      const folder = new ResultFolder(path, stored, run, held, [], performance.now() - began);
      folder.#isNew = isNew;
      folder.store(run);
      folder.#view.offer(snapshot.files);
      return folder;
    } catch (error) {
      held?.close();
      removeContents(path);
      if (isNew) removeTree(path);
      throw error;
    }
  }

  static async open(typed: string): Promise<ResultFolder> {
    const path = resolve(typed);
    const state = join(path, "state");
    readRun(typed);
    let held: Deno.FsFile | undefined;
    try {
      held = await lock(join(state, "lock"), typed);
      const events = readEvents(join(path, "events.ndjson"));
      const snapshot = readSnapshot(join(state, "snapshot"));
      const stored = readRun(typed);
      const run = { ...stored, options: migratePasses(stored.options) };
      repairSharedSupport(snapshot, run.surroundings.top);
      return new ResultFolder(path, snapshot, run, held, events);
    } catch (error) {
      held?.close();
      throw damaged(typed, error);
    }
  }

  /** Whether it was deleted or moved. Another run may have its name by now. */
  get isLost(): boolean {
    return this.#open && !isStillAt(this.held, join(this.path, "state", "lock"));
  }

  state(name: string): string {
    this.#assertThere();
    return join(this.path, "state", name);
  }

  store(run: StoredRun): void {
    replaceFile(this.state("run.json"), JSON.stringify({ format: STATE_FORMAT, ...run }));
    this.run = run;
  }

  /** Reads the record of the best result, and repairs `reduced/` from it. */
  restoreBest(): FileSet {
    const best = this.#readPack("best") ?? this.snapshot.files;
    // After a kill, `reduced/` may differ from the record through no edit of the user's.
    const aside =
      this.earlierEvents.findLast(({ type }) => type !== "notice")?.type === "finished" &&
      setEditsAside(join(this.path, "reduced"), best, this.snapshot);
    if (aside) this.notices.push(`reduced/ had been changed, so it was moved to ${aside}`);
    this.#view.offer(best);
    return best;
  }

  /** The record is written at once. `reduced/` may follow later, if it is large. */
  saveBest(files: FileSet): void {
    writePack(this.state("best"), files);
    this.#view.offer(files);
  }

  /** Records the latest result that has shown the failure a second time. */
  saveSeen(files: FileSet): void {
    writePack(this.state("seen"), files);
  }

  readSeen(): FileSet | undefined {
    return this.#readPack("seen");
  }

  /** Where the journal's search began, if not at the original. */
  readStart(): FileSet | undefined {
    return this.#readPack("start");
  }

  restartJournal(start: FileSet): void {
    writePack(this.state("start"), start);
    this.journal.clear();
  }

  /** Records which views are open. A run that has tried none has no such record. */
  saveStage(stage: Stage | undefined): void {
    if (stage) writePack(this.state("stage"), toFiles(stage));
    else removeTree(this.state("stage"));
  }

  readStage(): Stage | undefined {
    const files = this.#readPack("stage");
    return files && fromFiles<Stage>(files);
  }

  log(event: ReductionEvent): void {
    if (!this.#open) return;
    const redacted = event.type === "notice" &&
      { message: redactorOf(this.snapshot)(withoutHome(event.message)) };
    this.#events.add(JSON.stringify({ ...event, ...redacted }));
  }

  /** It gives what the user has to be told. */
  writeReports(summary: RunSummary): string[] {
    this.#view.flush();
    if (!this.#export.isWhole) this.#export.repair();
    const staging = this.state("report.new");
    const notices = [...reportFiles(summary, this.snapshot)].flatMap((file) => {
      writeReportFile(staging, file, this.umask);
      return this.replace(file.name, staging).notice ?? [];
    });
    return [...notices, ...writeDecoded(this, summary.decoded ?? [])];
  }

  /** Moves a new report or folder to its name, and loses no edit of the old one. */
  replace(name: string, staging: string): Replaced {
    return replaceKeepingEdits(this.path, name, staging, this.state("written.json"));
  }

  /** For a run that never began: leaves its report alone, or nothing. */
  abandon(report: Report | undefined): void {
    const { isLost } = this;
    this.close();
    if (isLost) return;
    removeContents(this.path);
    const mode = 0o644 & ~this.umask;
    if (report) replaceFile(join(this.path, "report.json"), renderJson(report), { mode });
    else if (this.#isNew) Deno.removeSync(this.path);
  }

  close(): void {
    if (!this.#open) return;
    this.#open = false;
    this.#view.cancel();
    this.journal.close();
    this.#events.close();
    this.held.close();
  }

  #assertThere(): void {
    if (!this.isLost) return;
    throw new Refusal(`the result folder ${this.path} is gone`, { status: "execution-failed" });
  }

  #readPack(name: string): FileSet | undefined {
    try {
      return readPack(this.state(name));
    } catch (error) {
      throw damaged(this.path, error);
    }
  }
}

/** Makes a free folder ours, by making `state/` in it. It says whether the folder is new. */
export function takeFolder(path: string, typed: string): boolean {
  assertFree(path, typed);
  const isNew = !exists(path);
  writing(typed, () => {
    Deno.mkdirSync(path, { recursive: true });
    try {
      // It holds all of the original, and the values of `--env`.
      Deno.mkdirSync(join(path, "state"), { mode: 0o700 });
    } catch (error) {
      // Another run has just taken it.
      if (error instanceof Deno.errors.AlreadyExists) assertFree(path, typed);
      throw error;
    }
  });
  return isNew;
}

function readRun(folder: string): StoredRun {
  let stored: StoredRun & { format: number } | undefined;
  try {
    const path = join(folder, "state", "run.json");
    stored = exists(path) ? readJson(path) : undefined;
  } catch (error) {
    throw damaged(folder, error);
  }
  if (!stored) {
    throw new Refusal(`${folder} holds no run of mbr`, {
      hint: "give the result folder, such as mbr-out; a run that never began must be started anew",
    });
  }
  if (stored.format !== STATE_FORMAT) {
    throw new Refusal(`the state in ${folder} has format ${stored.format}, not ${STATE_FORMAT}`, {
      hint: "use the version of mbr that made it, or start a new run on the files in reduced/",
    });
  }
  return stored;
}

function readEvents(path: string): ReductionEvent[] {
  const lines: string[] = [];
  for (const line of Log.recover(path)) {
    if (lines.at(-1)?.startsWith('{"type":"tested"')) lines.pop();
    lines.push(line);
  }
  return lines.flatMap(parsedEvent);
}

function parsedEvent(line: string): ReductionEvent[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return []; // The events only feed the report, so a damaged one is no reason to stop.
  }
}

export function damaged(folder: string, error: unknown): unknown {
  if (!(error instanceof SyntaxError)) return cannotRead(folder, error);
  return new Refusal(`the state in ${folder} is damaged`, {
    details: [error.message],
    hint: "start a new run on the files in reduced/",
  });
}

function removeContents(path: string): void {
  for (const name of ["reduced", "events.ndjson", "state"]) removeTree(join(path, name));
}
