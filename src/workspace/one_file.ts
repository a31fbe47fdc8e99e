import { join } from "@std/path";
import type { SourceFile } from "../source/file_set.ts";
import type { LoadedSnapshot, Surroundings } from "./load_snapshot.ts";
import type { Snapshot } from "./snapshot.ts";

/** A snapshot as if it had just been loaded, with nothing left to decide about ignored files. */
export function asLoaded(snapshot: Snapshot, surroundings: Surroundings): LoadedSnapshot {
  const nothing = { notices: [], ignored: [], linked: [], alsoRead: [], variablesRead: [] };
  return { ...surroundings, ...nothing, snapshot, reducibleAsSupport: [], origins: new Map() };
}

/** A project as if this file lay at its top, and were the only PATH. */
export function withOnlyFile(project: LoadedSnapshot, file: SourceFile, umask = 0): LoadedSnapshot {
  const { path } = file;
  const { support, umasks = [] } = project.snapshot;
  return {
    ...project,
    snapshot: {
      ...project.snapshot,
      files: [file],
      support: support.filter((other) => other.path !== path),
      umasks: new Map([...umasks, ...umask ? [[path, umask] as const] : []]),
    },
    roots: [{ typed: path, source: join(project.top, path), place: path, isFolder: false }],
  };
}
