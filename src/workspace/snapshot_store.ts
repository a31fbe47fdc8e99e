import { resolve } from "@std/path";
import { Refusal } from "../model/refusal.ts";
import type { FileSet } from "../source/file_set.ts";
import { assertSafePath } from "../source/portable_path.ts";
import { cannotRead, cannotWrite } from "./file_errors.ts";
import { writeLinks } from "./link_writer.ts";
import type { Command, Link, OriginalFile, Snapshot, SupportFile } from "./snapshot.ts";
import { TreeWriter } from "./tree_writer.ts";

/** Format 1 has no links, private files or build caches, and format 2 no originals or umasks. */
const FORMAT = 3;
/** Below the snapshot's folder. `reproduce.sh` lays it over its copy of the result. */
export const PRIVATE_FILES = "private";

/** A snapshot without the bytes of its files, as JSON. */
export interface SnapshotIndex {
  readonly format: number;
  readonly files: readonly string[];
  readonly originals?: readonly (readonly [string, OriginalFile])[];
  readonly umasks?: readonly (readonly [string, number])[];
  readonly support: readonly Omit<SupportFile, "source">[];
  readonly links?: readonly Link[];
  readonly buildCaches?: readonly string[];
  readonly folders: readonly string[];
  readonly executables: readonly string[];
  readonly commands: readonly Command[];
  readonly env: Readonly<Record<string, string>>;
  readonly stdin: boolean;
  readonly site?: Snapshot["site"];
  readonly sandbox?: Snapshot["sandbox"];
}

export function indexOf({ before: _, ...snapshot }: Snapshot): SnapshotIndex {
  return {
    ...snapshot,
    format: FORMAT,
    files: snapshot.files.map(({ path }) => path),
    support: snapshot.support.map(({ path, size, modified, isPrivate }) => ({
      path,
      size,
      modified,
      ...isPrivate && { isPrivate },
    })),
    executables: [...snapshot.executables],
    originals: [...snapshot.originals ?? []],
    umasks: [...snapshot.umasks ?? []],
  };
}

function storedSupport(index: SnapshotIndex, top: string, privateTop: string): SupportFile[] {
  return index.support.map((file) => ({
    ...file,
    source: `${file.isPrivate ? privateTop : top}/${file.path}`,
  }));
}

function readFiles(paths: readonly string[], top: string): FileSet {
  paths.forEach(assertSafePath);
  return paths.map((path) => ({ path, bytes: Deno.readFileSync(`${top}/${path}`) }));
}

/** The snapshot of an index from elsewhere, whose files lie below `top`. Every path is checked. */
export function fromIndex(index: SnapshotIndex, top: string, privateTop = top): Snapshot {
  const { files, support, links = [], buildCaches = [], folders, commands, env, stdin } = index;
  for (
    const path of [
      ...[...support, ...links].map(({ path }) => path),
      ...folders,
      ...buildCaches,
    ]
  ) {
    assertSafePath(path);
  }
  for (const { program, argv } of commands) {
    if (program === "copied") assertSafePath(argv[0].slice("./".length));
  }
  return {
    files: readFiles(files, top),
    support: storedSupport(index, top, privateTop),
    links,
    buildCaches,
    folders,
    executables: new Set(index.executables),
    originals: new Map(index.originals),
    umasks: new Map(index.umasks),
    commands,
    env,
    stdin,
    ...index.site && { site: index.site },
    ...index.sandbox && { sandbox: index.sandbox },
  };
}

/**
 * Stores a snapshot in a folder of its own. Use the snapshot that comes back: its support files
 * are the stored ones, which later changes to the user's files cannot reach.
 */
export function saveSnapshot(snapshot: Snapshot, folder: string): Snapshot {
  const index = { ...indexOf(snapshot), before: snapshot.before?.map(({ path }) => path) };
  const writer = new TreeWriter(resolve(folder, "files"), snapshot);
  const privateWriter = new TreeWriter(resolve(folder, PRIVATE_FILES), snapshot);
  try {
    Deno.mkdirSync(privateWriter.top, { recursive: true });
    Deno.mkdirSync(writer.top, { recursive: true });
    for (const { path, bytes } of snapshot.files) writer.write(path, [bytes]);
    const earlier = new TreeWriter(resolve(folder, "before"), snapshot);
    if (snapshot.before) Deno.mkdirSync(earlier.top);
    for (const { path, bytes } of snapshot.before ?? []) earlier.write(path, [bytes]);
    for (const file of snapshot.support) {
      try {
        (file.isPrivate ? privateWriter : writer).copy(file);
      } catch (error) {
        assertReadable(file.source);
        throw error;
      }
    }
    writeLinks(privateWriter, snapshot.links.filter(({ isPrivate }) => isPrivate), snapshot);
    // Last and by renaming, so that a snapshot with an index is whole.
    Deno.writeTextFileSync(resolve(folder, "snapshot.new"), JSON.stringify(index));
    Deno.renameSync(resolve(folder, "snapshot.new"), resolve(folder, "snapshot.json"));
  } catch (error) {
    throw cannotWrite(folder, error, "choose another place with --output");
  }
  return { ...snapshot, support: storedSupport(index, writer.top, privateWriter.top) };
}

/** A failed copy does not say which of its two files was at fault. */
function assertReadable(source: string): void {
  try {
    Deno.openSync(source).close();
  } catch (error) {
    throw cannotRead(source, error);
  }
}

export function readSnapshot(folder: string): Snapshot {
  try {
    const index = JSON.parse(Deno.readTextFileSync(resolve(folder, "snapshot.json")));
    if ([1, 2, FORMAT].includes(index.format)) {
      const before = index.before && readFiles(index.before, resolve(folder, "before"));
      const snapshot = fromIndex(index, resolve(folder, "files"), resolve(folder, PRIVATE_FILES));
      return before ? { ...snapshot, before } : snapshot;
    }
    throw new Refusal(`the snapshot in ${folder} has format ${index.format}, not ${FORMAT}`, {
      hint: "use the version of mbr that made it",
    });
  } catch (error) {
    const damaged = [SyntaxError, TypeError, Deno.errors.NotFound].some((k) => error instanceof k);
    if (!damaged) throw cannotRead(folder, error);
    throw new Refusal(`the snapshot in ${folder} is missing or damaged`, {
      details: [(error as Error).message],
      hint: "start a new run on the files in reduced/",
    });
  }
}
