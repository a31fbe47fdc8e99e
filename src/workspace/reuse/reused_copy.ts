import { concat } from "@std/bytes/concat";
import { equals } from "@std/bytes/equals";
import { dirname, join } from "@std/path";
import { type Candidate, candidateParts } from "../../source/candidate.ts";
import type { Copy } from "../copies.ts";
import { writeLinks } from "../link_writer.ts";
import { parentPlace, placeAndParents } from "../places.ts";
import { removeTree } from "../remove_tree.ts";
import type { Snapshot } from "../snapshot.ts";
import { TreeWriter } from "../tree_writer.ts";
import { infoAt, SupportKeeper } from "./support_keeper.ts";
import type { SupportTree } from "./support_tree.ts";

/** The time for checking, in turn, the support that is not suspect. */
const SWEEP_MILLISECONDS = 3;

/** The copy that one job keeps from test to test, at one path. */
export class ReusedCopy {
  readonly #keeper: SupportKeeper;
  /** The time that each file of the latest candidate was given. */
  #times = new Map<string, number>();
  /** The files that changed for the latest test. */
  #changed: string[];
  #swept = 0;

  /** The copy holds this candidate, and is as yet unused. */
  constructor(
    readonly copy: Copy,
    candidate: Candidate,
    private readonly tree: SupportTree,
    private readonly snapshot: Snapshot,
  ) {
    this.#keeper = new SupportKeeper(copy.workspace, tree, snapshot);
    this.#changed = Array.from(candidateParts(candidate), ({ original }) => original.path);
    for (const path of this.#changed) this.#times.set(path, Number(infoAt(this.#at(path))?.mtime));
  }

  /** A build that was killed may have left half a product, with a time that makes it look done. */
  distrustBuild(): void {
    for (const path of this.#changed) this.#times.set(path, NaN);
  }

  /**
   * Turns what the last test left into a copy of another candidate. It checks `all` the support or
   * the next part of it, and says whether it found changes that were not expected.
   */
  refill(candidate: Candidate, all: boolean): boolean {
    const parts = [...candidateParts(candidate)];
    const wanted = new Set(parts.flatMap(({ original }) => [...placeAndParents(original.path)]));
    const stays = (place: string) => wanted.has(place);
    this.#clearSurroundings();
    const caches = this.snapshot.buildCaches.flatMap((place, at) => this.#setAside(place, at));
    const touched = new Set(
      [...this.#times.keys(), ...wanted, ...this.#keeper.standIns, ...this.snapshot.buildCaches]
        .flatMap((path) => [...placeAndParents(parentPlace(path)), ""]).sort(),
    );
    for (const folder of touched) {
      if (this.tree.folders.has(folder)) this.#keeper.repair(folder, stays);
      else this.#clearFolder(folder, stays);
    }
    for (const place of new Set([...this.#times.keys(), ...touched])) {
      const isLeftOver = !wanted.has(place) && !this.tree.folders.has(place);
      if (isLeftOver && this.tree.folders.has(parentPlace(place))) removeTree(this.#at(place));
    }
    for (const place of this.tree.suspects) this.#keeper.repair(place, stays);
    const isSurprised = this.#sweep(all, stays);

    const writer = new TreeWriter(this.copy.workspace, this.snapshot.executables);
    const before = this.#times;
    [this.#times, this.#changed] = [new Map(), []];
    for (const { original: { path }, chunks } of parts) {
      this.#times.set(path, this.#put(writer, path, chunks, before.get(path)));
    }
    for (const place of this.#keeper.standIns) removeTree(this.#at(place));
    const standIns = this.snapshot.links.filter(({ path }) => this.#keeper.standIns.has(path));
    writeLinks(writer, standIns, this.snapshot);
    for (const [place, aside] of caches) Deno.renameSync(aside, writer.reach(place));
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
      if (join(folder, name) !== workspace) removeTree(join(folder, name));
    }
    Deno.mkdirSync(tmp);
  }

  #setAside(place: string, number: number): [place: string, aside: string][] {
    const path = join(this.copy.workspace, place);
    if (!infoAt(path)?.isDirectory || Deno.realPathSync(dirname(path)) !== dirname(path)) return [];
    const aside = join(this.copy.folder, `cache-${number}`);
    Deno.renameSync(path, aside);
    return [[place, aside]];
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

  /** Gives the file's time. One that is as it was keeps it, and any other is newer than all builds. */
  #put(writer: TreeWriter, path: string, chunks: readonly Uint8Array[], time?: number): number {
    const to = this.#at(path);
    const info = this.snapshot.buildCaches.length ? infoAt(to) : undefined;
    const isAsItWas = info?.isFile && Number(info.mtime) === time &&
      (Deno.build.os === "windows" ||
        ((info.mode ?? 0) & 0o700) === (writer.modeOf(path) & 0o700)) &&
      equals(Deno.readFileSync(to), concat(chunks));
    if (isAsItWas) return Number(info.mtime);
    removeTree(to);
    writer.write(path, chunks);
    if (this.snapshot.buildCaches.length === 0) return NaN;
    this.#changed.push(path);
    // The system's own stamps come from a coarse clock, and may equal those of the last build.
    Deno.utimeSync(to, new Date(), new Date());
    return Number(infoAt(to)?.mtime);
  }
}
