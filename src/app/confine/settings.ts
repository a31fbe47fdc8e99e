import { DELIMITER, dirname, isAbsolute, join, resolve } from "@std/path";
import { isGranted, readVariable } from "../../evaluator/host.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { editablePlaces } from "../../workspace/editable_installs.ts";
import { siteOf } from "../../workspace/site.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { executedFile } from "./executed.ts";

/** A snapshot with what these options ask of the sandbox. */
export function withSandbox(snapshot: Snapshot, options: CommandOptions): Snapshot {
  const { noSandbox: off, writable = [], cwd = "." } = options;
  const sandbox = {
    off,
    writable: writable.map((path) => resolve(cwd, path)),
    executed: off ? undefined : executedFile(snapshot),
  };
  return { ...snapshot, sandbox };
}

/** The user's files with all that it takes to run a command on their copy as if it were they. */
export function situated(loaded: LoadedSnapshot, options: CommandOptions): LoadedSnapshot {
  const { env, commands } = loaded.snapshot;
  const variable = (name: string) => env[name] ?? readVariable(name) ?? "";
  const inherited = isGranted({ name: "env" }) ? Deno.env.toObject() : {};
  const { PWD: _pwd, OLDPWD: _oldPwd, ...variables } = { ...inherited, ...env };
  const mentions = [variable("PATH"), ...Object.values(variables)];
  const site = siteOf(loaded, options.workspace !== undefined, mentions);
  const prefixes = [
    ...variable("PATH").split(DELIMITER).filter((folder) => isAbsolute(folder)).map(dirname),
    ...commands.map(({ argv }) => dirname(dirname(resolve(site.top, argv[0])))),
    ...site.shown.map(({ source }) => source),
    join(variable("HOME"), ".local"),
  ];
  // The user's own PYTHONPATH is theirs to set, and its value must stay out of the reports.
  const places = variable("PYTHONPATH")
    ? []
    : editablePlaces(prefixes, site, loaded.snapshot.files);
  const snapshot = {
    ...loaded.snapshot,
    site,
    env: places.length ? { ...env, PYTHONPATH: places.join(DELIMITER) } : env,
  };
  return { ...loaded, snapshot: withSandbox(snapshot, options) };
}
