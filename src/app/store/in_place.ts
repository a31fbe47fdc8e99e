import { equals } from "@std/bytes/equals";
import { dirname, join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";
import { cannotWrite, systemReason } from "../../workspace/file_errors.ts";
import { fileTimes, milliseconds, setTime } from "../../workspace/file_times.ts";
import { mayMakeLinks } from "../../workspace/link_writer.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { placeInside } from "../../workspace/places.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { writeChunks } from "../../workspace/tree_writer.ts";
import { readIfThere } from "./durable.ts";
import { renameKeepingLock } from "./in_place_lock.ts";
import { outermost, outerOf } from "../../model/nesting.ts";
import { exists, namesUpToFree } from "./output_path.ts";

const NO_IN_PLACE = "leave out --in-place";

/** The user's own files, as absolute paths. */
export interface Originals {
  /** The PATHs that lie in no other. */
  readonly roots: readonly string[];
  /** The real file and the mode of each reducible path. */
  readonly files: readonly (readonly [path: string, real: string, mode: number])[];
}

export function originalsOf({ roots, origins }: LoadedSnapshot, cwd: string): Originals {
  const holder = roots.find(({ source }) => placeInside(source, cwd) !== undefined);
  if (holder) {
    throw new Refusal(`--in-place cannot change ${holder.typed}: it holds the current folder`, {
      hint: `run mbr from the folder above, name what is inside it, or ${NO_IN_PLACE}`,
    });
  }
  return {
    roots: outermost(roots.map(({ source }) => source)),
    files: [...origins].map(([path, real]) => [path, real, Deno.statSync(real).mode ?? 0o644]),
  };
}

/** `PATH.orig`, `PATH.orig.2` and so on, up to the first that is free. */
export function backupNames(root: string): string[] {
  const nameOf = (count: number) => count === 1 ? `${root}.orig` : `${root}.orig.${count}`;
  return namesUpToFree(nameOf, (name) => !exists(name));
}

/** Beside the PATH, so that renaming from it stays on one file system. */
export function stagingName(root: string): string {
  return `${root}.mbr-new`;
}

/** Refuses files that cannot be changed in place, before any is. */
export function assertChangeable({ roots, files }: Originals): void {
  const taken = roots.map(stagingName).find(exists);
  if (taken !== undefined) {
    throw new Refusal(`changing files in place needs the name ${taken}, which is taken`, {
      hint: "move it away, or remove it if a killed run left it",
    });
  }
  const inner = files.map(([, real]) => real).filter((real) => !roots.includes(real));
  // Modes, access lists and mounts all have a say, so only a try can tell.
  for (const [folder, [path]] of Map.groupBy([...roots, ...inner], (path) => dirname(path))) {
    try {
      Deno.mkdirSync(stagingName(path));
      Deno.removeSync(stagingName(path));
    } catch (error) {
      if (error instanceof Deno.errors.AlreadyExists) continue;
      throw new Refusal(`--in-place cannot write in ${folder}: ${systemReason(error)}`, {
        hint: `make it writable, or ${NO_IN_PLACE}`,
      });
    }
  }
}

/** Keeps the user's files equal to the best result, a whole file at a time. */
export class InPlace {
  #shown = new Map<string, Uint8Array | undefined>();

  /**
   * Saves each PATH first, unless the files are just as `left` has them: the result that an
   * earlier part of the session wrote, after saving them then.
   */
  constructor(
    private readonly originals: Originals,
    left: FileSet | undefined,
    private readonly resultFolder: string | undefined,
    private readonly notice: (message: string) => void,
    /** With it, the files that differ from the original keep their order of times. */
    private readonly snapshot?: Snapshot,
  ) {
    this.#look();
    if (!left || this.#changes(left).length > 0) this.#save();
  }

  show(files: FileSet): void {
    const isEdited = ({ path, real }: { path: string; real: string }) =>
      !sameContent(this.#shown.get(path), readIfThere(real));
    if (this.#changes(files).some(isEdited)) {
      this.notice("the files were changed during the run, so they are saved again");
      this.#look();
      this.#save();
    }
    const roots = new Set(this.originals.roots);
    for (const { path, real, mode, bytes } of this.#changes(files)) {
      const root = outerOf(real, roots) ?? real;
      if (bytes) {
        stage(root, real, (staging) => {
          writeChunks(staging, [bytes], mode);
          if (Deno.build.os !== "windows") Deno.chmodSync(staging, mode);
        });
      } else changing(real, () => removeTree(real));
      this.#shown.set(path, bytes);
    }
    if (this.snapshot) this.#date(files, this.snapshot);
  }

  #date(files: FileSet, snapshot: Snapshot): void {
    const times = fileTimes(snapshot, files.map(({ path, bytes }) => ({ path, chunks: [bytes] })));
    for (const [path, real] of this.originals.files) {
      const [time, original] = [times.get(path), snapshot.originals?.get(path)];
      if (time && original && time !== milliseconds(original) && exists(real)) {
        changing(real, () => setTime(real, time));
      }
    }
  }

  #look(): void {
    for (const [path, real] of this.originals.files) this.#shown.set(path, readIfThere(real));
  }

  #save(): void {
    for (const root of this.originals.roots.filter(exists)) {
      const backup = backupNames(root).at(-1)!;
      stage(root, backup, (staging) => copyTree(root, staging, this.resultFolder));
      this.notice(`saved the original as ${backup}`);
    }
  }

  #changes(files: FileSet) {
    const wanted = new Map(files.map(({ path, bytes }) => [path, bytes]));
    return this.originals.files.flatMap(([path, real, mode]) => {
      const bytes = wanted.get(path);
      return sameContent(this.#shown.get(path), bytes) ? [] : [{ path, real, mode, bytes }];
    });
  }
}

function sameContent(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? equals(a, b) : a === b;
}

function stage(root: string, target: string, write: (staging: string) => void): void {
  const staging = stagingName(root);
  changing(target, () => {
    try {
      removeTree(staging);
      write(staging);
      renameKeepingLock(staging, target);
    } catch (error) {
      if (exists(staging)) removeTree(staging);
      throw error;
    }
  });
}

function changing(target: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    throw cannotWrite(dirname(target), error, NO_IN_PLACE);
  }
}

export function copyTree(from: string, to: string, leftOut?: string): void {
  if (from === leftOut) return;
  const { isDirectory, isFile, isSymlink, mode, mtime } = Deno.lstatSync(from);
  if (isFile) {
    Deno.copyFileSync(from, to);
    setTime(to, Number(mtime));
  } else if (isSymlink && mayMakeLinks()) {
    // Without links, nothing is lost: reduction never changes one.
    Deno.symlinkSync(Deno.readLinkSync(from), to);
  } else if (isDirectory) {
    Deno.mkdirSync(to, { mode: (mode ?? 0o777) | 0o700 });
    for (const { name } of Deno.readDirSync(from)) {
      copyTree(join(from, name), join(to, name), leftOut);
    }
  }
}
