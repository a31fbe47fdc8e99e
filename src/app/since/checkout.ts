import { join } from "@std/path";
import { sameBytes, type SourceFile } from "../../source/file_set.ts";
import { assertSafePath } from "../../source/portable_path.ts";
import { isInInstalled } from "../../workspace/listing/folder_kinds.ts";
import { Globs } from "../../workspace/listing/globs.ts";
import { byPath } from "../../workspace/listing/manifest.ts";
import { isSecretFile } from "../../workspace/listing/secret_files.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { placeAndParents } from "../../workspace/places.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { listChanges } from "./list_changes.ts";
import { holds, type Repository, type Tree } from "./repository.ts";

/** The reducible files of a commit, as far as they differ from those of the working tree. */
export interface Version {
  /** A file that the commit lacks has no bytes. */
  readonly files: ReadonlyMap<string, Uint8Array | undefined>;
  /** Those that have the run bit, and that the working tree lacks. */
  readonly programs: readonly string[];
}

export const WORKING_TREE: Version = { files: new Map(), programs: [] };

/** The user's files, and the snapshots that take them back to other commits. */
export class Checkout {
  readonly #present: ReadonlyMap<string, Uint8Array>;

  constructor(
    readonly repository: Repository,
    private readonly loaded: LoadedSnapshot,
    private readonly options: CommandOptions,
    private readonly isSparse: (path: string) => boolean,
  ) {
    this.#present = new Map(loaded.snapshot.files.map(({ path, bytes }) => [path, bytes]));
  }

  /** The reducible files that are in none of these trees. */
  untracked(trees: readonly Tree[]): Set<string> {
    const paths = [...this.#present.keys()];
    return new Set(paths.filter((path) => !trees.some(({ blobs }) => blobs.has(path))));
  }

  /** The files in `staying` are not taken back. */
  async versionOf(tree: Tree, staying: ReadonlySet<string> = new Set()): Promise<Version> {
    const { blobs, submodules } = tree;
    const doubtful = [...this.#present].filter(([path, bytes]) =>
      !staying.has(path) && !submodules.some((folder) => path.startsWith(`${folder}/`)) &&
      !holds(blobs.get(path), bytes)
    );
    const deleted = this.#deleted(tree, staying);
    const stored = doubtful.map(([path]) => path)
      .filter((path) => blobs.has(path) && blobs.get(path)?.kind !== "link");
    const read = await this.repository.read(tree, [...stored, ...deleted]);
    const differing = doubtful.filter(([path, bytes]) => !isSame(read.get(path), bytes));
    const restored = deleted.filter((path) => !isSecretFile(path, () => read.get(path)!));
    restored.forEach(assertSafePath);
    const paths = [...differing.map(([path]) => path), ...restored];
    return {
      files: new Map(paths.map((path) => [path, read.get(path)])),
      programs: restored.filter((path) => blobs.get(path)?.kind === "program"),
    };
  }

  /**
   * Makes the change between two versions the thing to reduce: each file that differs becomes a list
   * of changes, and the others stay as they are in both.
   */
  withChange(snapshot: Snapshot, from: Version, to: Version): Snapshot {
    const paths = new Set([...from.files.keys(), ...to.files.keys()]);
    const bytesIn = ({ files }: Version, path: string) =>
      files.has(path) ? files.get(path) : this.#present.get(path);
    const isReplaced = inTheWay([...paths].filter((path) => bytesIn(to, path)));
    const before: SourceFile[] = [];
    const lists: SourceFile[] = [];
    for (const path of paths) {
      const [old, now] = [bytesIn(from, path), bytesIn(to, path)];
      if (old) before.push({ path, bytes: old });
      // A file that is in the way of a new one goes when that comes, and needs no list of its own.
      if (isSame(old, now) || !now && isReplaced(path)) continue;
      lists.push({ path, bytes: listChanges(old, now) });
    }
    return {
      ...snapshot,
      files: lists.sort(byPath),
      before: before.sort(byPath),
      support: [
        ...snapshot.support.filter(({ path }) => !this.#present.has(path)),
        ...this.loaded.reducibleAsSupport.filter(({ path }) => !paths.has(path)),
      ].sort(byPath),
      executables: new Set([...snapshot.executables, ...from.programs, ...to.programs]),
    };
  }

  /** The files of a tree that would be reducible, had they not been deleted. */
  #deleted({ blobs }: Tree, staying: ReadonlySet<string>): string[] {
    const { snapshot: { support, links, buildCaches }, top, roots, leftOut = [] } = this.loaded;
    const { cwd = ".", exclude = [], protect = [] } = this.options;
    const isBlocked = inTheWay([...[...support, ...links].map(({ path }) => path), ...staying]);
    const elsewhere = new Set([...leftOut, ...buildCaches]);
    const unwanted = new Globs("", [...exclude, ...protect], { cwd, top });
    return [...blobs].filter(([path, { kind }]) => {
      if (kind === "link" || this.#present.has(path)) return false;
      const places = [...placeAndParents(path), ""];
      return !isBlocked(path) && !isInInstalled(path) && !unwanted.covers(path) &&
        roots.some(({ place }) => places.includes(place)) && !this.isSparse(path) &&
        !places.some((place) => elsewhere.has(place)) && !isFile(join(top, path));
    }).map(([path]) => path);
  }
}

function isSame(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  return one && other ? sameBytes(one, other) : one === other;
}

/** Tells the paths that cannot be files beside these: they, their folders, and what is below them. */
function inTheWay(files: readonly string[]): (path: string) => boolean {
  const paths = new Set(files);
  const places = new Set(files.flatMap((path) => [...placeAndParents(path)]));
  return (path) => places.has(path) || [...placeAndParents(path)].some((place) => paths.has(place));
}

function isFile(path: string): boolean {
  try {
    return Deno.lstatSync(path).isFile;
  } catch {
    return false;
  }
}
