import { resolve } from "@std/path";
import type { Culprit } from "../model/culprit.ts";
import { Refusal } from "../model/refusal.ts";
import type { SourceFile } from "../source/file_set.ts";
import { assertSafePath, portabilityNotices } from "../source/portable_path.ts";
import { utf16Newline } from "../source/utf16.ts";
import { cannotRead } from "./file_errors.ts";
import { digestOf } from "./file_times.ts";
import { GIT_VARIABLES, globalIgnoreFile } from "./listing/git_config.ts";
import { Globs } from "./listing/globs.ts";
import { byPath, type Entry, isPrivate } from "./listing/manifest.ts";
import { buildCachePlaces, namedRoots } from "./listing/roots.ts";
import { type Ignored, Walk } from "./listing/walk.ts";
import { realPathOf } from "./looking.ts";
import { placeAndParents, placeInside, type Root } from "./places.ts";
import { rewriteCommand } from "./rewrite_command.ts";
import type { Snapshot, SupportFile } from "./snapshot.ts";

/** What the user asked to copy and run, as typed. */
export interface SnapshotOptions {
  readonly paths: readonly string[];
  /** The main command first, then any others. A trial names one by its index. */
  readonly commands: readonly (readonly string[])[];
  readonly workspace?: string;
  readonly with?: readonly string[];
  readonly exclude?: readonly string[];
  readonly protect?: readonly string[];
  readonly noIgnore?: boolean;
  readonly buildCache?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: boolean;
  readonly writable?: readonly string[];
  /** This run's result folder, which is left out of the copy. */
  readonly output?: string;
  /** In place of PATHs: where the inputs lie that come later, one at a time. They are left out. */
  readonly laterInputs?: readonly string[];
  /** The folder that relative paths start from. The default is the current one. */
  readonly cwd?: string;
}

/** Where the copy came from. */
export interface Surroundings {
  /** The real folder that the top of the copy stands for. */
  readonly top: string;
  /** The PATHs. */
  readonly roots: readonly Root[];
  /** The places that the copy lacks. */
  readonly leftOut?: readonly string[];
  /** Under `--since`, the commit to which the change applies. */
  readonly commit?: string;
  readonly culprit?: Culprit;
  /** With it, the path of `top` in the repository, unless that is its top. */
  readonly placeInRepository?: string;
  /** Under `--standalone`, the user's command, of which the run's own is one compiler call. */
  readonly build?: readonly string[];
}

export interface LoadedSnapshot extends Surroundings {
  readonly snapshot: Snapshot;
  readonly notices: readonly string[];
  /** These are in the snapshot as private support, until a run shows whether they are needed. */
  readonly ignored: readonly Ignored[];
  /** The private files that only a link leads to. Those that the failure needs may be exported. */
  readonly linked: readonly string[];
  /** What was read besides the named files and folders. */
  readonly alsoRead: readonly string[];
  /** The variables that led to a global ignore file, if one was read. */
  readonly variablesRead: readonly string[];
  /** The reducible files, for a run that keeps some of them as they are. */
  readonly reducibleAsSupport: readonly SupportFile[];
  /** The real file behind each reducible path. */
  readonly origins: ReadonlyMap<string, string>;
}

/** Lists and reads the user's files. It writes nothing. */
export function loadSnapshot(options: SnapshotOptions): LoadedSnapshot {
  const cwd = resolve(options.cwd ?? Deno.cwd());
  const { top, workspace, paths, extras } = namedRoots(options, cwd);
  const buildCaches = buildCachePlaces(options.buildCache ?? [], top, paths);
  const resultFolder = options.output === undefined ? undefined : resolve(cwd, options.output);
  if (paths.some(({ source }) => source === resultFolder)) {
    throw new Refusal(`the output folder ${options.output} is what is to be reduced`, {
      hint: "give --output a new folder; to change the files themselves, add --in-place",
    });
  }
  const excluded = new Globs("--exclude", options.exclude, { cwd, top });
  const { noIgnore } = options;
  const later = options.laterInputs?.map((path) =>
    placeInside(top, realPathOf(resolve(cwd, path)))
  );
  const isExcluded = (place: string) =>
    excluded.covers(place) || place !== "" && Boolean(later?.includes(place));
  const walk = new Walk({ top, isExcluded, resultFolder, buildCaches, noIgnore });
  for (const root of paths) walk.add(root, "source");
  for (const root of workspace ? [workspace, ...extras] : extras) walk.add(root, "support");
  walk.finish();
  const { manifest } = walk;
  const entries = manifest.sorted();
  for (const { path } of entries) assertSafePath(path);

  const writable = (options.writable ?? []).map((path) => resolve(cwd, path));
  const isLeftOut = (place: string) =>
    [...placeAndParents(place)].some((outer) =>
      writable.includes(resolve(top, outer)) || excluded.covers(outer) || walk.skipped.has(outer) ||
      outer.endsWith(".git")
    );
  const whole = workspace?.source;
  const layout = { cwd, top, paths, extras, entries: manifest.entries, whole, isLeftOut };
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
    if (entry.role !== "source") continue;
    if (isProtected || programs.includes(entry.path) || isExtra(entry)) entry.role = "support";
  }

  const reducible = entries.filter(({ role }) => role === "source");
  if (reducible.length === 0 && !later) throw nothingToReduce(paths, walk, programs);
  if (options.stdin && reducible.length > 1) {
    throw new Refusal(`--stdin feeds one file, but there are ${reducible.length} to reduce`, {
      hint: "name one PATH, and add the others with --with",
    });
  }
  const files = reducible.map(readSource);
  const globalIgnores = globalIgnoreFile({ top, gitFolder: resolve(top, ".git") });
  const namedFolders = [...paths, ...extras].filter((root) => root.isFolder && root.place);
  return {
    snapshot: {
      files,
      originals: new Map(files.map(({ path, bytes }, at) => [
        path,
        { size: bytes.length, modified: reducible[at].modified, digest: digestOf([bytes]) },
      ])),
      support: entries.filter(({ role }) => role !== "source").map(supportOf),
      links: [...manifest.links.values()].sort(byPath),
      buildCaches,
      folders: [...new Set([...namedFolders.map((root) => root.place), ...manifest.emptyFolders])]
        .sort(),
      executables: new Set(entries.filter((entry) => entry.executable).map(({ path }) => path)),
      umasks: manifest.umasks,
      commands,
      env: options.env ?? {},
      stdin: options.stdin ?? false,
    },
    notices: [
      ...excluded.notices(),
      ...protect.notices(),
      ...skipNotices(walk),
      ...utf16Notices(files),
      ...portabilityNotices(
        entries.filter(({ role }) => !isPrivate(role)).map(({ path }) => path),
      ),
    ],
    top,
    roots: paths,
    leftOut: [...walk.leftOut, ...walk.skipped.keys()]
      .filter((place) => !namedFolders.some((root) => root.place === place)),
    ignored: walk.ignored,
    linked: entries.filter(({ role }) => role === "linked").map(({ path }) => path),
    alsoRead: [...walk.alsoRead],
    variablesRead: globalIgnores && walk.alsoRead.has(globalIgnores) ? GIT_VARIABLES : [],
    reducibleAsSupport: reducible.map(supportOf),
    origins: new Map(reducible.map(({ path, source }) => [path, source])),
  };
}

function supportOf({ path, size, modified, source, role }: Entry): SupportFile {
  return { path, size, modified, source, ...isPrivate(role) && { isPrivate: true } };
}

function readSource({ path, source }: Entry): SourceFile {
  try {
    return { path, bytes: Deno.readFileSync(source) };
  } catch (error) {
    throw cannotRead(source, error);
  }
}

function skipNotices({ skipped }: Walk): string[] {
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

function nothingToReduce(paths: readonly Root[], walk: Walk, programs: string[]): Refusal {
  const skipped = paths.find(({ place }) => walk.skipped.has(place));
  if (skipped) {
    return new Refusal(`nothing to reduce: ${skipped.typed} is a special file`, {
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
    hint: "name a file, and check that --exclude and --protect do not cover it; " +
      "a key or a .env is reduced only if a PATH is that very file",
  });
}
