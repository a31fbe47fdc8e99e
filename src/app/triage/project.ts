import { join } from "@std/path";
import type { SourceFile } from "../../source/file_set.ts";
import {
  type LoadedSnapshot,
  loadSnapshot,
  type Surroundings,
} from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { situated } from "../confine/settings.ts";
import type { Plan } from "../startup/plan.ts";
import { named } from "./options.ts";

/** Reads what the commands need besides an input: `--workspace` and `--with`. */
export function loadProject({ options, commands }: Plan): LoadedSnapshot {
  const wanted = { ...options, commands, paths: [], laterInputs: options.paths };
  return situated(loadSnapshot(wanted), options);
}

/** Ignored files stay in it as private support: the bugs share one copy, and any may need them. */
export function projectOf(snapshot: Snapshot, surroundings: Surroundings): LoadedSnapshot {
  const nothing = { notices: [], ignored: [], linked: [], alsoRead: [], variablesRead: [] };
  return { ...surroundings, ...nothing, snapshot, reducibleAsSupport: [], origins: new Map() };
}

/** The project as if this input lay at its top, and were the PATH of an ordinary run. */
export function withInput(project: LoadedSnapshot, input: SourceFile, umask = 0): LoadedSnapshot {
  const { path } = input;
  const { commands, support, umasks = [] } = project.snapshot;
  const snapshot = {
    ...project.snapshot,
    files: [input],
    commands: named(commands, path),
    support: support.filter((file) => file.path !== path),
    umasks: new Map([...umasks, ...umask ? [[path, umask] as const] : []]),
  };
  return {
    ...project,
    snapshot,
    roots: [{ typed: path, source: join(project.top, path), place: path, isFolder: false }],
  };
}
