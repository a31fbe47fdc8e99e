import { join } from "@std/path";
import { cannotWrite } from "./file_errors.ts";
import { removeTree } from "./remove_tree.ts";

export const OWNER_MARKER = ".mbr-owner";
export const OTHER_TEMPORARY_PLACE = "set TMPDIR to another folder";

/** A private temporary folder. It removes only what it issued, and only while that is still ours. */
export class Scratch {
  /** Real, because commands print real paths and matching has to mask them. */
  readonly path: string;
  readonly owner: string = crypto.randomUUID().replaceAll("-", "");
  readonly #issued = new Set<string>();
  readonly #removals = new Set<Promise<void>>();
  #count = 0;

  constructor() {
    let made: string | undefined;
    try {
      made = Deno.makeTempDirSync({ prefix: "mbr-" });
      this.path = Deno.realPathSync(made);
      Deno.writeTextFileSync(join(this.path, OWNER_MARKER), this.owner);
    } catch (error) {
      if (made) removeTree(made);
      throw cannotWrite("the temporary folder", error, OTHER_TEMPORARY_PLACE);
    }
  }

  /** A new folder. All names are equally long, since a path's length can move a memory bug. */
  issue(): string {
    const folder = join(this.path, (this.#count++).toString(36).padStart(6, "0"));
    Deno.mkdirSync(folder);
    this.#issued.add(folder);
    return folder;
  }

  /** Removes an issued folder on another thread. What resists is left for `close`. */
  async remove(folder: string): Promise<void> {
    if (!this.#issued.delete(folder) || !this.#stillOurs(folder)) return;
    const removal = Deno.remove(folder, { recursive: true })
      .catch(() => removeTree(folder)).catch(() => {})
      .finally(() => this.#removals.delete(removal));
    this.#removals.add(removal);
    await removal;
  }

  /** Waits until no more than so many removals are under way. */
  async settled(most = 0): Promise<void> {
    while (this.#removals.size > most) await Promise.race(this.#removals);
  }

  /** Whether the folder is gone. */
  close(): boolean {
    try {
      if (this.#stillOurs(this.path)) {
        // The marker goes last, so that a clean-up that is cut short can be finished.
        for (const folder of this.#issued) removeTree(folder);
        removeTree(this.path);
      }
      Deno.lstatSync(this.path);
      return false;
    } catch (error) {
      return error instanceof Deno.errors.NotFound;
    }
  }

  #stillOurs(folder: string): boolean {
    try {
      return Deno.realPathSync(folder) === folder &&
        Deno.readTextFileSync(join(this.path, OWNER_MARKER)) === this.owner;
    } catch {
      return false;
    }
  }
}
