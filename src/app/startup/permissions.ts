import { dirname, resolve } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { evaluatorNeeds } from "../../evaluator/needs.ts";
import { WRITABLE_VARIABLE } from "../../evaluator/sandbox/writable.ts";
import { Refusal } from "../../model/refusal.ts";
import { pasteable } from "../../report/pasteable.ts";
import { isMissingPermission } from "../../workspace/file_errors.ts";
import { irreplaceableLink, mayMakeLinks } from "../../workspace/link_writer.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { locatedEditor } from "../editors/editor_command.ts";
import { IDENTITY_VARIABLES, knowsIdentity } from "../share/identity.ts";
import { mayBeOwnScript } from "../share/sample.ts";
import { backupNames, stagingName } from "../store/in_place.ts";
import { outermost } from "../../model/nesting.ts";
import { helpersOf, type Plan } from "./plan.ts";

/** What Deno must grant. `true` is any program. */
export interface Needs {
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  readonly run?: readonly string[] | true;
  readonly env?: readonly string[];
  readonly ffi?: boolean;
  /** Making a symbolic link takes the right to read and write everywhere. */
  readonly links?: boolean;
  /** The user's name, home and host, which have to be known to be kept out of `share/`. */
  readonly identity?: boolean;
}

export function inputNeeds(
  { cwd = ".", paths, workspace, with: more = [], since }: CommandOptions,
): Needs {
  const typed = [...paths, ...more, ...workspace === undefined ? [] : [workspace]];
  // Deno compares paths as they are spelled, so one through a symlink needs both spellings.
  const read = typed.map((path) => resolve(cwd, path)).flatMap((path) => [path, real(path)]);
  return { read, run: since === undefined ? [] : ["git"] };
}

/** `names` are the folders that were looked at to find a free one, which is the last. */
export function outputNeeds(names: readonly string[], cwd = "."): Needs {
  const paths = names.map((name) => resolve(cwd, name));
  return { read: paths, write: paths.slice(-1) };
}

export function inPlaceNeeds(roots: readonly string[] = []): Needs {
  return {
    read: roots.flatMap((root) => [root, stagingName(root), ...backupNames(root)]),
    write: roots.flatMap((root) => [root, stagingName(root), backupNames(root).at(-1)!]),
  };
}

export function runningNeeds(plan: Plan, snapshot: Snapshot): Needs {
  const { workers, jobs, options } = plan;
  const limitsMemory = jobs > 0 && options.memoryLimit !== undefined;
  const links = irreplaceableLink(snapshot) !== undefined;
  const evaluator = evaluatorNeeds(snapshot, workers.map(({ argv }) => argv), limitsMemory);
  const programs = helpersOf(plan).map((words) => locatedEditor(words, options.cwd)[0]);
  const needs = {
    ...evaluator,
    run: evaluator.run === true || options.standalone || [...evaluator.run, ...programs],
    links,
  };
  if (!options.anonymize) return needs;
  // Scripts from outside the copy go into `share/`, and are tested there.
  const scripts = snapshot.commands.flatMap(({ argv }) => argv.filter(mayBeOwnScript));
  const movesProgram = snapshot.commands.some(({ argv }) => mayBeOwnScript(argv[0]));
  return {
    ...needs,
    read: [...needs.read, ...scripts],
    run: movesProgram || needs.run,
    identity: true,
  };
}

/** What it takes to confine the tests. A run without it goes on, unless it executes its files. */
export function sandboxNeeds(plan: Plan): Needs {
  const runsHere = plan.jobs > 0 || helpersOf(plan).length > 0;
  if (plan.options.noSandbox || !runsHere || Deno.build.os === "windows") return {};
  return { run: true, env: ["HOME", WRITABLE_VARIABLE, "PATH"] };
}

/** As `runningNeeds`, but for a check: with TMPDIR hidden from us, only a try can tell. */
export function uncheckedRunningNeeds(plan: Plan, snapshot: Snapshot): Needs {
  const needs = runningNeeds(plan, snapshot);
  if (isGranted({ name: "env", variable: "TMPDIR" }) || !temporaryFolderWorks()) return needs;
  return { ...needs, write: [], read: needs.read?.filter((path) => !needs.write?.includes(path)) };
}

export function permissionFlags(all: readonly Needs[]): string[] {
  const flag = (name: string, values: readonly string[]) =>
    values.length ? [`--allow-${name}=${values.join(",")}`] : [];
  const programs = all.flatMap(({ run = [] }) => run === true ? [] : run);
  const variables = all.flatMap(({ env = [], identity }) => identity ? IDENTITY_VARIABLES : env);
  const anyProgram = all.some(({ run }) => run === true) || programs.some(hasComma);
  return [
    ...all.some(({ links }) => links) ? ["--allow-read", "--allow-write"] : [
      ...flag("read", outermost(all.flatMap(({ read = [] }) => read.map(nameable)))),
      ...flag("write", outermost(all.flatMap(({ write = [] }) => write.map(nameable)))),
    ],
    ...anyProgram ? ["--allow-run"] : flag("run", [...new Set(programs)]),
    ...all.some(({ ffi }) => ffi) ? ["--allow-ffi"] : [],
    ...flag("env", [...new Set(variables)]),
    ...all.some(({ identity }) => identity) ? ["--allow-sys=hostname"] : [],
  ];
}

export function assertGranted(...all: readonly Needs[]): void {
  const missing = permissionFlags(
    all.map(({ read = [], write = [], run = [], ffi, links, identity }) => ({
      identity: identity && !knowsIdentity(),
      links: links && !mayMakeLinks(),
      ffi: ffi && !isGranted({ name: "ffi" }),
      read: read.filter((path) => !isGranted({ name: "read", path })),
      write: write.filter((path) => !isGranted({ name: "write", path })),
      run: run === true
        ? !isGranted({ name: "run" }) || []
        : run.filter((command) => !isGranted({ name: "run", command })),
    })),
  );
  if (missing.length === 0) return;
  throw new Refusal(`a permission is missing; add to Deno's flags: ${pasteable(missing)}`, {
    details: missing.includes("--allow-write")
      ? ["the copy needs symbolic links, which Deno makes only under flags without paths"]
      : [],
    hint: "`mbr permissions`, with the same arguments, prints all the flags for a run",
  });
}

function hasComma(path: string): boolean {
  return path.includes(",");
}

/** Deno's flags cannot name a path with a comma, so the nearest folder above it has to serve. */
function nameable(path: string): string {
  return hasComma(path) ? nameable(dirname(path)) : path;
}

function real(path: string): string {
  try {
    return isGranted({ name: "read", path }) ? Deno.realPathSync(path) : path;
  } catch {
    return path; // Loading the files says what is wrong with it.
  }
}

function temporaryFolderWorks(): boolean {
  try {
    const folder = Deno.makeTempDirSync({ prefix: "mbr-" });
    Deno.removeSync(folder);
    return isGranted({ name: "read", path: folder });
  } catch (error) {
    return !isMissingPermission(error);
  }
}
