import { resolve } from "@std/path";
import { Refusal } from "../model/refusal.ts";
import type { SourceFile } from "../source/file_set.ts";
import { assertSafePath, portabilityNotices } from "../source/portable_path.ts";
import { utf16Newline } from "../source/utf16.ts";
import { cannotRead } from "./file_errors.ts";
import { Globs } from "./listing/globs.ts";
import { type Entry, Manifest } from "./listing/manifest.ts";
import { placeInside, placeOf, type Root } from "./places.ts";
import { rewriteCommand } from "./rewrite_command.ts";
import type { Snapshot } from "./snapshot.ts";

/** What the user asked to copy and run, as typed. */
export interface SnapshotOptions {
  readonly paths: readonly string[];
  /** The main command first, then any others. A trial names one by its index. */
  readonly commands: readonly (readonly string[])[];
  readonly workspace?: string;
  readonly with?: readonly string[];
  readonly exclude?: readonly string[];
  readonly protect?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: boolean;
  /** This run's result folder, which is left out of the copy. */
  readonly output?: string;
  /** The folder that relative paths start from. The default is the current one. */
  readonly cwd?: string;
}

/** Where the copy came from. */
export interface Surroundings {
  /** The real folder that the top of the copy stands for. */
  readonly top: string;
  /** The PATHs. */
  readonly roots: readonly Root[];
}

export interface LoadedSnapshot extends Surroundings {
  readonly snapshot: Snapshot;
  readonly notices: readonly string[];
  /** The real file behind each reducible path. */
  readonly origins: ReadonlyMap<string, string>;
}

/** Lists and reads the user's files. It writes nothing. */
export function loadSnapshot(options: SnapshotOptions): LoadedSnapshot {
  const cwd = resolve(options.cwd ?? Deno.cwd());
  const workspace = options.workspace === undefined
    ? undefined
    : workspaceRoot(options.workspace, cwd);
  const top = workspace?.source ?? cwd;
  const paths = options.paths.map((typed) => namedRoot(typed, cwd, top));
  const extras = (options.with ?? []).map((typed) => namedRoot(typed, cwd, top));
  const outsider = workspace && paths.find(({ source }) => placeInside(top, source) === undefined);
  if (outsider) {
    throw new Refusal(`${outsider.typed} is outside the workspace ${options.workspace}`, {
      hint: "give PATHs from the current folder, and a --workspace that holds them all",
    });
  }

  const resultFolder = options.output === undefined ? undefined : resolve(cwd, options.output);
  if (paths.some(({ source }) => source === resultFolder)) {
    throw new Refusal(`the output folder ${options.output} is what is to be reduced`, {
      hint: "give --output a new folder; to change the files themselves, add --in-place",
    });
  }
  const excluded = new Globs("--exclude", options.exclude, { cwd, top });
  const manifest = new Manifest(excluded.covers, resultFolder);
  for (const root of paths) manifest.add(root, true);
  for (const root of workspace ? [workspace, ...extras] : extras) manifest.add(root, false);
  const entries = manifest.sorted();
  for (const { path } of entries) assertSafePath(path);

  const layout = { cwd, top, paths, extras, entries: manifest.entries };
  const commands = options.commands.map((typed) => rewriteCommand(typed, layout));
  const programs = commands.filter(({ program }) => program === "copied")
    .map(({ argv }) => argv[0].slice("./".length));
  const protect = new Globs("--protect", options.protect, { cwd, top });
  // What `--with` names inside a PATH is support too; a PATH inside what it names is not.
  const isExtra = ({ source }: Entry) =>
    extras.some((extra) =>
      placeInside(extra.source, source) !== undefined &&
      !paths.some((path) =>
        placeInside(extra.source, path.source) !== undefined &&
        placeInside(path.source, source) !== undefined
      )
    );
  for (const entry of entries) {
    const isProtected = protect.covers(entry.path);
    entry.reducible &&= !isProtected && !programs.includes(entry.path) && !isExtra(entry);
  }

  const reducible = entries.filter((entry) => entry.reducible);
  if (reducible.length === 0) throw nothingToReduce(paths, manifest, programs);
  if (options.stdin && reducible.length > 1) {
    throw new Refusal(`--stdin feeds one file, but there are ${reducible.length} to reduce`, {
      hint: "name one PATH, and add the others with --with",
    });
  }
  const files = reducible.map(readSource);
  const namedFolders = [...paths, ...extras].filter((root) => root.isFolder && root.place);
  return {
    snapshot: {
      files,
      support: entries.filter((entry) => !entry.reducible)
        .map(({ path, size, modified, source }) => ({ path, size, modified, source })),
      folders: [...new Set([...namedFolders.map((root) => root.place), ...manifest.emptyFolders])]
        .sort(),
      executables: new Set(entries.filter((entry) => entry.executable).map(({ path }) => path)),
      commands,
      env: options.env ?? {},
      stdin: options.stdin ?? false,
    },
    notices: [
      ...excluded.notices(),
      ...protect.notices(),
      ...skipNotices(manifest),
      ...utf16Notices(files),
      ...portabilityNotices(entries.map(({ path }) => path)),
    ],
    top,
    roots: paths,
    origins: new Map(reducible.map(({ path, source }) => [path, source])),
  };
}

function workspaceRoot(typed: string, cwd: string): Root {
  try {
    const source = Deno.realPathSync(resolve(cwd, typed));
    if (Deno.statSync(source).isDirectory) return { typed, source, place: "", isFolder: true };
  } catch (error) {
    throw cannotRead(typed, error);
  }
  throw new Refusal(`the workspace ${typed} is not a folder`, {
    hint: "add a single file with --with",
  });
}

function namedRoot(typed: string, cwd: string, top: string): Root {
  if (!typed) throw new Refusal("a path is empty", { hint: "name a file or folder" });
  try {
    const absolute = resolve(cwd, typed);
    const info = Deno.lstatSync(absolute);
    const source = info.isSymlink ? absolute : Deno.realPathSync(absolute);
    // The place as typed comes first, so that `linked-folder/a.c` is where the command expects it.
    const place = placeInside(top, absolute) ?? placeOf(top, source);
    return { typed, source, place, isFolder: info.isDirectory };
  } catch (error) {
    throw cannotRead(typed, error);
  }
}

function readSource({ path, source }: Entry): SourceFile {
  try {
    return { path, bytes: Deno.readFileSync(source) };
  } catch (error) {
    throw cannotRead(source, error);
  }
}

function skipNotices({ skipped }: Manifest): string[] {
  const notices = Array.from(skipped, ([place, kind]) => `skipped ${place}: ${kind}`).sort();
  return notices.length > 6
    ? [...notices.slice(0, 5), `skipped ${notices.length - 5} more`]
    : notices;
}

function utf16Notices(files: readonly SourceFile[]): string[] {
  const wide = files.find(({ bytes }) => utf16Newline(bytes));
  const advice = "so only lines and characters are deleted; as UTF-8 it would get smaller";
  return wide ? [`${wide.path} is UTF-16, ${advice}`] : [];
}

function nothingToReduce(paths: readonly Root[], manifest: Manifest, programs: string[]): Refusal {
  const skipped = paths.find(({ place }) => manifest.skipped.has(place));
  if (skipped) {
    return new Refusal(`nothing to reduce: ${skipped.typed} is a symlink or special file`, {
      hint: "name the regular file or folder itself",
    });
  }
  const program = paths.find(({ place }) => programs.includes(place));
  if (program) {
    return new Refusal(`nothing to reduce: ${program.typed} is the command itself`, {
      hint: `run it through its interpreter, as in: -- sh ${program.typed}`,
    });
  }
  return new Refusal("nothing to reduce: the PATHs hold no reducible file", {
    hint: "name a file, and check that --exclude and --protect do not cover it",
  });
}
