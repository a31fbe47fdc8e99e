import { DELIMITER, dirname, isAbsolute, join, resolve } from "@std/path";
import { isGranted, readVariable } from "../../evaluator/host.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { editablePlaces } from "../../workspace/editable_installs.ts";
import { siteOf } from "../../workspace/site.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { executedFile } from "./executed.ts";

/** A slash at its end stays, since it says that a missing path is to be a folder. */
export function absoluteWritable(path: string, cwd = "."): string {
  return resolve(cwd, path) + (path.endsWith("/") ? "/" : "");
}

/** A snapshot with what these options ask of the sandbox. */
export function withSandbox(snapshot: Snapshot, options: CommandOptions): Snapshot {
  const { noSandbox: off, writable = [], cwd = "." } = options;
  const sandbox = {
    off,
    writable: writable.map((path) => absoluteWritable(path, cwd)),
    executed: executedFile(snapshot),
  };
  return { ...snapshot, sandbox };
}

/** Adds to a snapshot the project's real place and the sandbox's settings, so that a copy can stand in for it. */
export function preparedForSandbox(
  loaded: LoadedSnapshot,
  options: CommandOptions,
): LoadedSnapshot {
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
  const located = { ...loaded.snapshot, site };
  const snapshot = places.length ? withPythonPath(located, places) : located;
  return { ...loaded, snapshot: withSandbox(snapshot, options) };
}

/** The paths are absolute in each test, since a command may change its folder. */
function withPythonPath(snapshot: Snapshot, places: readonly string[]): Snapshot {
  const PYTHONPATH = places.join(DELIMITER);
  const pieces = places.map((place, at) => `/${place}${at < places.length - 1 ? DELIMITER : ""}`);
  const setting = { [`PYTHONPATH=${PYTHONPATH}`]: ["PYTHONPATH=", ...pieces] };
  return {
    ...snapshot,
    env: { ...snapshot.env, PYTHONPATH },
    commands: snapshot.commands.map((one) => ({ ...one, spliced: { ...one.spliced, ...setting } })),
  };
}
