import { dirname, join } from "@std/path";
import { type Candidate, candidateFiles } from "../../source/candidate.ts";
import { type FileSet, sameBytes, type SourceFile } from "../../source/file_set.ts";
import type { Copy } from "../copy.ts";
import { writeLinks } from "../link_writer.ts";
import { parentPlace, placeAndParents } from "../places.ts";
import { removeTree } from "../remove_tree.ts";
import type { Snapshot } from "../snapshot.ts";
import { TreeWriter } from "../tree_writer.ts";
import { SavedBuild, type Sources } from "./saved_build.ts";
import { infoAt, SupportKeeper } from "./support_keeper.ts";
import type { SupportTree } from "./support_tree.ts";

/** The time for checking, in turn, the support that is not suspect. */
const SWEEP_MILLISECONDS = 3;

/** The copy that one job keeps from test to test, at one path. */
export class ReusedCopy {
  readonly #keeper: SupportKeeper;
  readonly #saved: SavedBuild;
  /** The files of the latest candidate, with the times that they were given. */
  #sources = new Map<string, { bytes: Uint8Array; time: number }>();
  /** The files that changed for the latest test. */
  #changed: string[] = [];
  #swept = 0;

  /** The copy holds this candidate, and is as yet unused. */
  constructor(
    readonly copy: Copy,
    candidate: Candidate,
    private readonly tree: SupportTree,
    private readonly snapshot: Snapshot,
  ) {
    this.#keeper = new SupportKeeper(copy.workspace, tree, snapshot);
    this.#saved = new SavedBuild(join(copy.folder, "saved-build"));
    for (const { path, bytes } of candidateFiles(candidate)) {
      this.#sources.set(path, { bytes, time: this.#timeOf(path) });
      this.#changed.push(path);
    }
  }

  /** A build that was killed may have left half a product, with a time that makes it look done. */
  distrustBuild(): void {
    for (const path of this.#changed) this.#sources.get(path)!.time = NaN;
  }

  /**
   * Turns what the last test left into a copy of another candidate. It checks `all` the support or
   * the next part of it, and says whether it found changes that were not expected.
   */
  refill(candidate: Candidate, all: boolean): boolean {
    const files = candidateFiles(candidate);
    const wanted = new Set(files.flatMap(({ path }) => [...placeAndParents(path)]));
    const stays = (place: string) => wanted.has(place);
    this.#clearSurroundings();
    const built = this.#setBuildsAside(files, candidate.base);
    const touched = new Set(
      [...this.#sources.keys(), ...wanted, ...this.#keeper.standIns, ...this.snapshot.buildCaches]
        .flatMap((path) => [...placeAndParents(parentPlace(path)), ""]).sort(),
    );
    for (const folder of touched) {
      if (this.tree.folders.has(folder)) this.#keeper.repair(folder, stays);
      else this.#clearFolder(folder, stays);
    }
    for (const place of new Set([...this.#sources.keys(), ...touched])) {
      const isLeftOver = !wanted.has(place) && !this.tree.folders.has(place);
      if (isLeftOver && this.tree.folders.has(parentPlace(place))) removeTree(this.#at(place));
    }
    for (const place of this.tree.suspects) this.#keeper.repair(place, stays);
    const isSurprised = this.#sweep(all, stays);

    const writer = new TreeWriter(this.copy.workspace, this.snapshot);
    [this.#sources, this.#changed] = [new Map(), []];
    for (const file of files) {
      this.#sources.set(file.path, { bytes: file.bytes, time: this.#put(writer, file, built) });
    }
    if (this.snapshot.buildCaches.length === 0) {
      writer.date(files.map(({ path, bytes }) => ({ path, chunks: [bytes] })));
    }
    for (const place of this.#keeper.standIns) removeTree(this.#at(place));
    const standIns = this.snapshot.links.filter(({ path }) => this.#keeper.standIns.has(path));
    writeLinks(writer, standIns, this.snapshot);
    this.#putBuildsBack(writer);
    // The folders above a build cache stay marked as changed, and so are listed again.
    const above = this.snapshot.buildCaches.flatMap((place) => [...placeAndParents(place), ""]);
    this.#keeper.markClean([...touched].filter((folder) => !above.includes(folder)));
    return isSurprised;
  }

  #at(place: string): string {
    return `${this.copy.workspace}/${place}`;
  }

  #clearSurroundings(): void {
    const { folder, workspace, tmp } = this.copy;
    for (const { name } of [...Deno.readDirSync(folder)]) {
      const path = join(folder, name);
      if (path !== workspace && path !== this.#saved.folder) removeTree(path);
    }
    Deno.mkdirSync(tmp);
  }

  #timeOf(place: string): number {
    return Number(infoAt(this.#at(place))?.mtime);
  }

  get #aside(): string {
    return join(this.copy.folder, "builds");
  }

  /** Gives the sources that those builds are of. */
  #setBuildsAside(candidate: FileSet, best: FileSet): Sources {
    if (this.snapshot.buildCaches.length === 0) return new Map();
    Deno.mkdirSync(this.#aside);
    for (const [number, place] of this.snapshot.buildCaches.entries()) {
      const path = join(this.copy.workspace, place);
      const isOurs = infoAt(path)?.isDirectory &&
        Deno.realPathSync(dirname(path)) === dirname(path);
      if (isOurs) Deno.renameSync(path, join(this.#aside, `${number}`));
    }
    const untouched = [...this.#sources].filter(([path, { bytes, time }]) =>
      infoAt(this.#at(path))?.isFile && this.#timeOf(path) === time &&
      sameBytes(Deno.readFileSync(this.#at(path)), bytes)
    );
    return this.#saved.prepare(this.#aside, new Map(untouched), candidate, best);
  }

  #putBuildsBack(writer: TreeWriter): void {
    for (const [number, place] of this.snapshot.buildCaches.entries()) {
      const aside = join(this.#aside, `${number}`);
      if (infoAt(aside)) Deno.renameSync(aside, writer.reach(place));
    }
    removeTree(this.#aside);
  }

  /** For a folder without support. Those above it are in order already. */
  #clearFolder(folder: string, stays: (place: string) => boolean): void {
    const info = infoAt(this.#at(folder));
    if (!info) return;
    const isUsable = info.isDirectory &&
      (Deno.build.os === "windows" || ((info.mode ?? 0) & 0o700) === 0o700);
    if (!isUsable || !stays(folder)) return removeTree(this.#at(folder));
    for (const { name } of [...Deno.readDirSync(this.#at(folder))]) {
      if (!stays(`${folder}/${name}`)) removeTree(this.#at(`${folder}/${name}`));
    }
  }

  #sweep(all: boolean, stays: (place: string) => boolean): boolean {
    const { places } = this.tree;
    const deadline = performance.now() + SWEEP_MILLISECONDS;
    let isSurprised = false;
    for (let count = 0; count < places.length; count++) {
      if (!all && !isSurprised && performance.now() > deadline) break;
      const place = places[this.#swept++ % places.length];
      if (!this.#keeper.repair(place, stays)) continue;
      this.tree.suspect(place);
      isSurprised = true;
    }
    return isSurprised;
  }

  /** Gives the file's time: the one that the build has seen it with, or else the present. */
  #put(writer: TreeWriter, { path, bytes }: SourceFile, built: Sources): number {
    const to = this.#at(path);
    const seen = built.get(path);
    const time = seen && sameBytes(seen.bytes, bytes) ? seen.time : undefined;
    const info = time === undefined ? undefined : infoAt(to);
    const isThere = info?.isFile && Number(info.mtime) === time &&
      (Deno.build.os === "windows" ||
        ((info.mode ?? 0) & 0o700) === (writer.modeOf(path) & 0o700));
    if (isThere) return time;
    removeTree(to);
    writer.write(path, [bytes]);
    if (this.snapshot.buildCaches.length === 0) return NaN;
    if (time === undefined) this.#changed.push(path);
    // The system's own stamps come from a coarse clock, and may equal those of the last build.
    const stamp = new Date(time ?? Date.now());
    Deno.utimeSync(to, stamp, stamp);
    return this.#timeOf(path);
  }
}
