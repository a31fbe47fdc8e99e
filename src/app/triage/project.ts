import { Refusal } from "../../model/refusal.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { type LoadedSnapshot, loadSnapshot } from "../../workspace/load_snapshot.ts";
import { withOnlyFile } from "../../workspace/one_file.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { preparedForSandbox } from "../confine/settings.ts";
import { assertGranted, inputNeeds } from "../startup/permissions.ts";
import type { Plan } from "../startup/plan.ts";
import { named } from "./options.ts";

/** Reads what the commands need besides an input: `--workspace` and `--with`. */
export function loadProject({ options, commands }: Plan): LoadedSnapshot {
  const wanted = { ...options, commands, paths: [], laterInputs: options.paths };
  return preparedForSandbox(loadSnapshot(wanted), options);
}

/** A new build of the program may lie among those files. It gives nothing if they cannot be read. */
export function projectAsItIsNow(
  plan: Plan,
  notice: (message: string) => void,
): Snapshot | undefined {
  if (plan.options.workspace === undefined && !plan.options.with?.length) return undefined;
  try {
    assertGranted(inputNeeds({ ...plan.options, paths: [] }));
    return loadProject(plan).snapshot;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notice(`using the files as the triage copied them, since ${error.message}`);
  }
}

/** The project as if this input lay at its top, and were the PATH of an ordinary run. */
export function withInput(project: LoadedSnapshot, input: SourceFile, umask = 0): LoadedSnapshot {
  const snapshot = { ...project.snapshot, commands: named(project.snapshot.commands, input.path) };
  return withOnlyFile({ ...project, snapshot }, input, umask);
}
