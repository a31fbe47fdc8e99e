import { resolve } from "@std/path";
import { Refusal } from "../model/refusal.ts";
import { assertSafePath } from "../source/portable_path.ts";
import { cannotRead, cannotWrite } from "./file_errors.ts";
import type { Command, Snapshot, SupportFile } from "./snapshot.ts";
import { TreeWriter } from "./tree_writer.ts";

const FORMAT = 1;

/** A snapshot without the bytes of its files, as JSON. */
export interface SnapshotIndex {
  readonly format: number;
  readonly files: readonly string[];
  readonly support: readonly Omit<SupportFile, "source">[];
  readonly folders: readonly string[];
  readonly executables: readonly string[];
  readonly commands: readonly Command[];
  readonly env: Readonly<Record<string, string>>;
  readonly stdin: boolean;
}

export function indexOf(snapshot: Snapshot): SnapshotIndex {
  return {
    ...snapshot,
    format: FORMAT,
    files: snapshot.files.map(({ path }) => path),
    support: snapshot.support.map(({ path, size, modified }) => ({ path, size, modified })),
    executables: [...snapshot.executables],
  };
}

function storedSupport(index: SnapshotIndex, top: string): SupportFile[] {
  return index.support.map((file) => ({ ...file, source: `${top}/${file.path}` }));
}

/** The snapshot of an index from elsewhere, whose files lie below `top`. Every path is checked. */
export function fromIndex(index: SnapshotIndex, top: string): Snapshot {
  const { files, support, folders, commands, env, stdin } = index;
  for (const path of [...files, ...support.map(({ path }) => path), ...folders]) {
    assertSafePath(path);
  }
  for (const { program, argv } of commands) {
    if (program === "copied") assertSafePath(argv[0].slice("./".length));
  }
  return {
    files: files.map((path) => ({ path, bytes: Deno.readFileSync(`${top}/${path}`) })),
    support: storedSupport(index, top),
    folders,
    executables: new Set(index.executables),
    commands,
    env,
    stdin,
  };
}

/**
 * Stores a snapshot in a folder of its own. Use the snapshot that comes back: its support files
 * are the stored ones, which later changes to the user's files cannot reach.
 */
export function saveSnapshot(snapshot: Snapshot, folder: string): Snapshot {
  const index = indexOf(snapshot);
  const writer = new TreeWriter(resolve(folder, "files"), snapshot.executables);
  try {
    Deno.mkdirSync(writer.top, { recursive: true });
    for (const { path, bytes } of snapshot.files) writer.write(path, [bytes]);
    for (const file of snapshot.support) {
      assertReadable(file.source);
      writer.copy(file);
    }
    // Last and by renaming, so that a snapshot with an index is whole.
    Deno.writeTextFileSync(resolve(folder, "snapshot.new"), JSON.stringify(index));
    Deno.renameSync(resolve(folder, "snapshot.new"), resolve(folder, "snapshot.json"));
  } catch (error) {
    throw cannotWrite(folder, error, "choose another place with --output");
  }
  return { ...snapshot, support: storedSupport(index, writer.top) };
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
    if (index.format === FORMAT) return fromIndex(index, resolve(folder, "files"));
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
