import { dirname } from "@std/path";
import { treeOf } from "../source/change_list.ts";
import { type FileSet, sameBytes } from "../source/file_set.ts";
import { cannotWrite } from "./file_errors.ts";
import { writeLinks } from "./link_writer.ts";
import { mayBeSeen } from "./looking.ts";
import { parentPlace, placeAndParents } from "./places.ts";
import { removeTree } from "./remove_tree.ts";
import { renameOver } from "./rename_over.ts";
import { sharesSupport } from "./shared_support.ts";
import { type Snapshot, withoutPrivate } from "./snapshot.ts";
import { TreeWriter } from "./tree_writer.ts";

/** A folder that shows the best files beside pristine support files, a whole file at a time. */
export class ExportView {
  readonly #snapshot: Snapshot;
  #shown: Map<string, Uint8Array> | undefined;

  /** `staging` is a free file name on the same file system, outside `folder`. */
  constructor(stored: Snapshot, private readonly folder: string, private readonly staging: string) {
    this.#snapshot = withoutPrivate(stored);
  }

  /** The first call also repairs the folder: whatever does not belong there is removed. */
  show(files: FileSet): void {
    this.#write(new Map(treeOf(this.#snapshot, files).map(({ path, bytes }) => [path, bytes])));
  }

  #write(after: Map<string, Uint8Array>): void {
    const before = this.#shown;
    this.#shown = undefined;
    try {
      const writer = new TreeWriter(this.folder, this.#snapshot);
      if (!before) this.#repair(writer, after);
      const gone = [...before?.keys() ?? []].filter((path) => !after.has(path));
      const folders = gone.length ? this.#foldersOf(this.#filesOf(after)) : new Set<string>();
      // Under `--since`, a file may come back where a folder was, or the other way round.
      const isInTheWay = (path: string) => folders.has(path) || after.has(outermost(path, folders));
      this.#remove(gone.filter(isInTheWay), folders);
      for (const [path, bytes] of after) {
        const shown = before?.get(path);
        if (shown && sameBytes(shown, bytes)) continue;
        this.#replace(writer.reach(path), () => writer.write(path, [bytes], this.staging));
      }
      this.#remove(gone.filter((path) => !isInTheWay(path)), folders);
      writer.date(Array.from(after, ([path, bytes]) => ({ path, chunks: [bytes] })));
      const links = this.#snapshot.links.filter(({ path }) => !isLink(`${this.folder}/${path}`));
      // A copy that stands in for a link has to follow its target.
      for (const { path } of links) removeTree(`${this.folder}/${path}`);
      writeLinks(writer, links, this.#snapshot);
      this.#shown = after;
    } catch (error) {
      throw cannotWrite(this.folder, error, "choose another place with --output");
    }
  }

  /** Whether every file that was shown is still there. */
  get isWhole(): boolean {
    const isThere = (path: string) => mayBeSeen(`${this.folder}/${path}`);
    return !this.#shown || this.#filesOf(this.#shown).every(isThere);
  }

  repair(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    if (shown) this.#write(shown);
  }

  #replace(target: string, stage: () => void): void {
    try {
      stage();
      renameOver(this.staging, target);
    } catch (error) {
      removeTree(this.staging);
      throw error;
    }
  }

  #filesOf(reducible: ReadonlyMap<string, unknown>): string[] {
    return [...reducible.keys(), ...this.#snapshot.support.map(({ path }) => path)];
  }

  #foldersOf(files: readonly string[]): Set<string> {
    const links = this.#snapshot.links.map(({ path }) => path);
    const innermost = new Set([
      ...[...files, ...links].map(parentPlace),
      ...this.#snapshot.folders,
    ]);
    return new Set([...innermost].flatMap((place) => [...placeAndParents(place)]));
  }

  #repair(writer: TreeWriter, reducible: ReadonlyMap<string, unknown>): void {
    const files = new Set(this.#filesOf(reducible));
    const folders = this.#foldersOf([...files]);
    removeTree(this.staging);
    Deno.mkdirSync(dirname(this.folder), { recursive: true });
    Deno.mkdirSync(this.folder, { recursive: true, mode: 0o777 & ~exportUmask(this.#snapshot) });
    const prune = (prefix: string) => {
      for (const entry of [...Deno.readDirSync(`${this.folder}/${prefix}`)]) {
        const place = prefix + entry.name;
        if (entry.isDirectory && folders.has(place)) prune(`${place}/`);
        else if (!entry.isFile || !files.has(place)) removeTree(`${this.folder}/${place}`);
      }
    };
    prune("");
    for (const place of this.#snapshot.folders) writer.makeFolder(place);
    const shares = sharesSupport(this.#snapshot);
    for (const file of this.#snapshot.support) {
      if (shares && writer.share(file)) continue;
      this.#replace(writer.reach(file.path), () => writer.copy(file, undefined, this.staging));
    }
  }

  #remove(gone: readonly string[], kept: ReadonlySet<string>): void {
    const places = new Set(gone.map((path) => outermost(path, kept)));
    for (const place of places) removeTree(`${this.folder}/${place}`);
  }
}

/**
 * The bits that are off in the mode of any exported file or of a folder above it. A pass may move
 * text from one file to another, and a report quotes them, so these hold for the whole result.
 */
export function exportUmask({ umasks, files, support }: Snapshot): number {
  if (!umasks?.size) return 0;
  return [...files, ...support.filter(({ isPrivate }) => !isPrivate)]
    .flatMap(({ path }) => [...placeAndParents(path), ""])
    .reduce((all, place) => all | (umasks.get(place) ?? 0), 0);
}

/** What can go with a file: the outermost folder above it that is not kept, or else itself. */
function outermost(path: string, kept: ReadonlySet<string>): string {
  return [...placeAndParents(path)].findLast((place) => !kept.has(place)) ?? path;
}

function isLink(path: string): boolean {
  return mayBeSeen(path) && Deno.lstatSync(path).isSymlink;
}
