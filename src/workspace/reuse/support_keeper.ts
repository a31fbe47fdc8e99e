import { writeLinks } from "../link_writer.ts";
import { parentPlace, placeAndParents } from "../places.ts";
import { removeTree } from "../remove_tree.ts";
import type { Snapshot } from "../snapshot.ts";
import { TreeWriter } from "../tree_writer.ts";
import type { SupportTree } from "./support_tree.ts";

/** Folders get this time, in seconds since 1970, so that a name that comes or goes shows at once. */
const FOLDER_TIME = 1e9;

export function infoAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Finds and undoes what commands did to the support in one copy. */
export class SupportKeeper {
  /** Links that could not be made. Their stand-ins are written for each test, like the candidate. */
  readonly standIns: ReadonlySet<string>;
  readonly #folderMode: number | null | undefined;

  /** The copy is as yet unused. */
  constructor(
    private readonly top: string,
    private readonly tree: SupportTree,
    private readonly snapshot: Snapshot,
  ) {
    const links = [...tree.links.keys()];
    this.standIns = new Set(links.filter((place) => !infoAt(`${top}/${place}`)?.isSymlink));
    this.#folderMode = infoAt(top)?.mode;
    this.markClean(tree.folders.keys());
  }

  markClean(folders: Iterable<string>): void {
    for (const folder of folders) {
      if (!this.tree.folders.has(folder)) continue;
      try {
        Deno.utimeSync(`${this.top}/${folder}`, FOLDER_TIME, FOLDER_TIME);
      } catch {
        // It is then listed whenever it is checked.
      }
    }
  }

  /**
   * Makes a place as it was, and says whether it had changed. In a folder, the places for which
   * `stays` holds are left alone.
   */
  repair(place: string, stays: (place: string) => boolean): boolean {
    if (this.#isIntact(place)) return false;
    // From the top down, so that no link that a command left is ever followed.
    const broken = [...placeAndParents(place), ""].findLast((outer) =>
      this.tree.folders.has(outer) ? !this.#isOurFolder(outer) : true
    );
    if (broken === undefined) return this.#prune(place, stays);
    this.#rewrite(broken);
    return true;
  }

  #isOurFolder(place: string): boolean {
    const info = infoAt(place ? `${this.top}/${place}` : this.top);
    return Boolean(info?.isDirectory) && info?.mode === this.#folderMode;
  }

  #isIntact(place: string): boolean {
    const info = infoAt(place ? `${this.top}/${place}` : this.top);
    const file = this.tree.files.get(place);
    if (!info) return false;
    const seconds = Number(info.mtime) / 1000;
    if (!file) return info.isDirectory && info.mode === this.#folderMode && seconds === FOLDER_TIME;
    const mode = this.snapshot.executables.has(place) ? 0o700 : 0o600;
    return info.isFile && info.size === file.size && seconds === file.modified &&
      (Deno.build.os === "windows" || ((info.mode ?? 0) & 0o700) === mode);
  }

  #prune(folder: string, stays: (place: string) => boolean): boolean {
    const missing = new Set(this.tree.folders.get(folder));
    let changed = false;
    for (const entry of [...Deno.readDirSync(`${this.top}/${folder}`)]) {
      const place = folder ? `${folder}/${entry.name}` : entry.name;
      if (missing.has(place)) {
        if (this.#isRightKind(place, entry)) missing.delete(place);
      } else if (!stays(place)) {
        removeTree(`${this.top}/${place}`);
        changed = true;
      }
    }
    const broken = [...missing].filter((place) => !this.standIns.has(place));
    for (const place of broken) this.#rewrite(place);
    this.markClean([folder]);
    return changed || broken.length > 0;
  }

  #isRightKind(place: string, { isFile, isDirectory, isSymlink }: Deno.DirEntry): boolean {
    const link = this.tree.links.get(place);
    if (link) return isSymlink && Deno.readLinkSync(`${this.top}/${place}`) === link.target;
    return this.tree.files.has(place) ? isFile : isDirectory;
  }

  #rewrite(outermost: string): void {
    const wasClean = outermost !== "" && this.#isIntact(parentPlace(outermost));
    removeTree(outermost ? `${this.top}/${outermost}` : this.top);
    Deno.mkdirSync(this.top, { recursive: true });
    const writer = new TreeWriter(this.top, this.snapshot);
    const places = [outermost];
    for (const place of places) {
      const [file, link] = [this.tree.files.get(place), this.tree.links.get(place)];
      if (file) writer.copy(file);
      else if (!link) writer.makeFolder(place);
      else if (!this.standIns.has(place)) writeLinks(writer, [link], this.snapshot);
      for (const inner of this.tree.folders.get(place) ?? []) places.push(inner);
    }
    this.markClean(wasClean ? [...places, parentPlace(outermost)] : places);
  }
}
