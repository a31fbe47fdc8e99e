import { join } from "@std/path";
import { type Candidate, candidateFiles } from "../../source/candidate.ts";
import { type FileSet, sameBytes } from "../../source/file_set.ts";
import { setTime } from "../file_times.ts";
import { infoOf } from "../looking.ts";
import type { Scratch } from "../scratch.ts";
import type { Site } from "../snapshot.ts";
import { isBuildFile } from "../build_files.ts";
import { copyConfiguration, isBuiltSince, linkedPrograms } from "./build_folders.ts";
import { distance, type Sources } from "./saved_build.ts";

/** The latest builds stay, since one of them may prove to be of the next best result. */
const RECENT = 4;
/** Each layer takes room, and slows every look-up that passes through it. */
const MOST_LAYERS = 16;

/** How a test's build folder is made up. */
export interface BuildLayers {
  readonly place: string;
  /** Earlier products, the latest first. */
  readonly lower: readonly string[];
  /** The test's own products go to `upper` in this folder. */
  readonly folder: string;
  /** What must not show through. */
  readonly removed: readonly string[];
}

/** What one test added to the products of its parent, or to the user's own. */
interface Build {
  readonly parent: Build | undefined;
  readonly depth: number;
  readonly folder: string;
  readonly sources: Sources;
}

/**
 * Lets each test start from the products of the nearest earlier build, at first the user's own.
 * They lie under an overlay, so no test can change them for another.
 */
export class WarmBuilds {
  readonly #all = new Set<Build>();
  readonly #running = new Set<Build>();
  /** The usable ones, oldest first. */
  #finished: Build[] = [];
  readonly #outdated = new WeakSet<Build>();
  readonly #standIns = new Map<string, string>();
  readonly #programs = new Map<string, string[]>();

  constructor(
    private readonly scratch: Scratch,
    private readonly site: Site,
    private readonly original: FileSet,
  ) {}

  /** Prepares a copy that holds the candidate. Call `end` when its test has. */
  begin(
    workspace: string,
    candidate: Candidate,
    places: readonly string[],
    configured: readonly string[],
  ): { layers: BuildLayers[]; end(isUsable: boolean): void } {
    const bottoms = places.map((place) => this.#bottomOf(place, configured.includes(place)));
    const files = candidateFiles(candidate);
    const parent = nearest(this.#finished.filter(({ depth }) => depth < MOST_LAYERS), files);
    const sources = dateSources(workspace, files, parent?.sources);
    const build = {
      parent,
      depth: (parent?.depth ?? 0) + 1,
      folder: this.scratch.issue(),
      sources,
    };
    this.#all.add(build);
    this.#running.add(build);
    const seen = parent?.sources ?? new Map(this.original.map((file) => [file.path, file]));
    const mayDropTargets = [...seen].some(([path, { bytes }]) =>
      isBuildFile(path) && !sameBytes(bytes, sources.get(path)?.bytes ?? new Uint8Array())
    );
    const layers = places.map((place, number) => {
      const folder = join(build.folder, `${number}`);
      for (const name of ["upper", "work"]) Deno.mkdirSync(join(folder, name), { recursive: true });
      Deno.mkdirSync(join(workspace, place), { recursive: true });
      const lower = [
        ...ancestors(parent).map((build) => join(build.folder, `${number}`, "upper")),
        bottoms[number],
      ];
      // A build leaves the program of a target that it no longer has, and the command would run it.
      const removed = mayDropTargets ? lower.flatMap((layer) => this.#programsIn(layer)) : [];
      return { place, lower, folder, removed };
    });
    return { layers, end: (isUsable) => this.#end(build, isUsable, candidate.base) };
  }

  /** The user's own products, until the user builds again: those would be of other sources. */
  #bottomOf(place: string, isConfigured: boolean): string {
    const own = join(this.site.top, place);
    const standIn = this.#standIns.get(place);
    if (standIn) return standIn;
    if (infoOf(own)?.isDirectory && !isBuiltSince(own, this.site.readAt)) return own;
    const folder = this.scratch.issue();
    if (isConfigured) copyConfiguration(own, folder);
    this.#standIns.set(place, folder);
    this.#finished = [];
    this.#running.forEach((build) => this.#outdated.add(build));
    return folder;
  }

  #end(build: Build, isUsable: boolean, best: FileSet): void {
    this.#running.delete(build);
    if (isUsable && !this.#outdated.has(build)) this.#finished.push(build);
    const ofBest = nearest(this.#finished.filter(({ depth }) => depth < MOST_LAYERS), best);
    // A chain that has grown too long starts again from its first build.
    const restart = ofBest?.depth === MOST_LAYERS - 1 && build.depth === MOST_LAYERS &&
      distance(build.sources, best) === 0;
    const recent = restart ? [] : this.#finished.slice(-RECENT);
    const kept = restart ? ancestors(build).slice(-1) : ofBest ? [ofBest] : [];
    this.#finished = [...new Set([...kept, ...recent])];
    const needed = new Set([...this.#finished, ...this.#running].flatMap(ancestors));
    for (const old of this.#all) {
      if (!needed.has(old) && this.#all.delete(old)) this.scratch.remove(old.folder);
    }
  }

  #programsIn(layer: string): string[] {
    if (!this.#programs.has(layer)) this.#programs.set(layer, linkedPrograms(layer));
    return this.#programs.get(layer)!;
  }
}

/** A build and those below it. */
function ancestors(build: Build | undefined): Build[] {
  return build ? [build, ...ancestors(build.parent)] : [];
}

function nearest(builds: readonly Build[], files: FileSet): Build | undefined {
  return builds.map((build) => ({ build, cost: distance(build.sources, files) }))
    .sort((a, b) => a.cost - b.cost || a.build.depth - b.build.depth)[0]?.build;
}

/** A file gets the time that the earlier build saw it with, or if it has changed, the present. */
function dateSources(workspace: string, files: FileSet, seen: Sources | undefined): Sources {
  return new Map(files.map(({ path, bytes }) => {
    const at = join(workspace, path);
    if (!seen) return [path, { bytes, time: Number(Deno.statSync(at).mtime) }];
    const before = seen.get(path);
    const time = before && sameBytes(before.bytes, bytes) ? before.time : Date.now();
    setTime(at, time);
    return [path, { bytes, time }];
  }));
}
