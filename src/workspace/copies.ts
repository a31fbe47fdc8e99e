import { delay } from "@std/async/delay";
import { join } from "@std/path";
import { type Candidate, candidateParts } from "../source/candidate.ts";
import { cannotWrite } from "./file_errors.ts";
import { writeLinks } from "./link_writer.ts";
import { ReusedCopies } from "./reuse/reused_copies.ts";
import { reusesCopies } from "./reuse/support_tree.ts";
import { OTHER_TEMPORARY_PLACE, type Scratch } from "./scratch.ts";
import type { Snapshot, SupportFile } from "./snapshot.ts";
import { TreeWriter } from "./tree_writer.ts";
import type { Copy } from "./copy.ts";

/** Small support files are written from memory, which is faster than copying, up to a total. */
const HELD = { fileBytes: 64 * 1024, totalBytes: 32 * 2 ** 20 };
/** Writing is synchronous, for speed, but lets signals and other runs' output through this often. */
const BREATH_MILLISECONDS = 20;
const LARGE_BYTES = 2 ** 20;
const MOST_PENDING_REMOVALS = 4;

export interface CopyRequest {
  readonly candidate: Candidate;
  readonly command?: number;
  /** Never a copy that an earlier run has used. */
  readonly fresh?: boolean;
}

/**
 * Makes a copy for each run: a fresh one, or with bulky support or a build cache a used one, put
 * back in order. Whatever needs no candidate happens while a test runs.
 */
export class Copies {
  readonly #held = new Map<SupportFile, Uint8Array>();
  readonly #reused: ReusedCopies | undefined;
  #heldBytes = 0;
  #spare: Promise<Copy> | undefined;
  readonly #used: Copy[] = [];
  #closed = false;

  constructor(private readonly snapshot: Snapshot, private readonly scratch: Scratch) {
    this.#reused = reusesCopies(snapshot) ? new ReusedCopies(snapshot) : undefined;
  }

  async make({ candidate, command = 0, fresh }: CopyRequest, signal?: AbortSignal): Promise<Copy> {
    const reused = fresh ? undefined : this.#reused;
    let copy = reused?.take(candidate, command, (broken) => this.#used.push(broken));
    if (copy) return copy;
    try {
      const blank = this.#spare ?? this.#blank();
      this.#spare = undefined;
      const { writer } = copy = await blank;
      const files = Array.from(
        candidateParts(candidate),
        ({ original: { path }, chunks }) => ({ path, chunks }),
      );
      await this.#each(files, ({ path, chunks }) => {
        signal?.throwIfAborted();
        writer.write(path, chunks);
      });
      writer.date(files);
      writeLinks(writer, this.snapshot.links, this.snapshot);
      reused?.adopt(copy, candidate, command);
      await this.scratch.settled(MOST_PENDING_REMOVALS);
      return copy;
    } catch (error) {
      if (copy) await this.scratch.remove(copy.folder);
      throw cannotWrite(this.scratch.path, error, OTHER_TEMPORARY_PLACE);
    }
  }

  release(copy: Copy, wasCutShort: boolean): void {
    if (!this.#reused?.giveBack(copy, wasCutShort)) this.#used.push(copy);
  }

  /** Call it when a test has just started: removes the used copies and prepares the next. */
  workAhead(): void {
    for (const { folder } of this.#used.splice(0)) this.scratch.remove(folder);
    if (this.#reused) return;
    this.#spare ??= this.#blank();
    // The run that takes the spare reports its failure.
    this.#spare.catch(() => {});
  }

  /** Ends the work in the background, so that the scratch folder can go. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#spare?.catch(() => {});
  }

  /** A copy that lacks only the candidate. */
  async #blank(): Promise<Copy> {
    const folder = this.scratch.issue();
    const [workspace, tmp] = [join(folder, "work"), join(folder, "tmp")];
    Deno.mkdirSync(workspace);
    Deno.mkdirSync(tmp);
    const writer = new TreeWriter(workspace, this.snapshot);
    for (const place of this.snapshot.folders) writer.makeFolder(place);
    const large: SupportFile[] = [];
    await this.#each(this.snapshot.support, (file) => {
      if (file.size > LARGE_BYTES) large.push(file);
      else writer.copy(file, this.#hold(file));
    });
    for (const file of large) if (!this.#closed) await writer.copyOnAnotherThread(file);
    return { folder, workspace, tmp, writer };
  }

  #hold(file: SupportFile): Uint8Array | undefined {
    const fits = file.size <= HELD.fileBytes && this.#heldBytes + file.size <= HELD.totalBytes;
    if (fits && !this.#held.has(file)) {
      this.#held.set(file, Deno.readFileSync(file.source));
      this.#heldBytes += file.size;
    }
    return this.#held.get(file);
  }

  async #each<T>(items: Iterable<T>, write: (item: T) => void): Promise<void> {
    let breathed = performance.now();
    for (const item of items) {
      if (performance.now() - breathed > BREATH_MILLISECONDS) {
        await delay(0);
        if (this.#closed) throw new DOMException("the copies are closed", "AbortError");
        breathed = performance.now();
      }
      write(item);
    }
  }
}
