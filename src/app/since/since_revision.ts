import { join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { formatChange } from "../../report/quantities.ts";
import { countHunks } from "../../source/change_list.ts";
import { sameBytes, type SourceFile } from "../../source/file_set.ts";
import { assertSafePath } from "../../source/portable_path.ts";
import { encode } from "../../source/utf8.ts";
import { isInInstalled } from "../../workspace/listing/folder_kinds.ts";
import { Globs } from "../../workspace/listing/globs.ts";
import { byPath } from "../../workspace/listing/manifest.ts";
import { isSecretFile } from "../../workspace/listing/secret_files.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { placeAndParents, placeInside } from "../../workspace/places.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { listed } from "../startup/left_out.ts";
import { GitRevision } from "./git_revision.ts";
import { listChanges } from "./list_changes.ts";

/**
 * Makes the change since a revision the thing to reduce: each reducible file that differs becomes
 * a list of changes, and the others become support.
 */
export function sinceRevision(loaded: LoadedSnapshot, options: CommandOptions): LoadedSnapshot {
  const { since: name } = options;
  if (name === undefined) return loaded;
  assertUsable(loaded, options);
  const { snapshot, top, reducibleAsSupport } = loaded;
  const revision = new GitRevision(name, top);
  const before: SourceFile[] = [];
  const lists: SourceFile[] = [];
  const executables = new Set(snapshot.executables);
  const compare = (path: string, now: Uint8Array | undefined): void => {
    const kind = revision.blobs.get(path)?.kind;
    const old = kind && kind !== "link" ? revision.read(path) : undefined;
    if (old && now && sameBytes(old, now)) return;
    if (old) before.push({ path, bytes: old });
    if (kind === "program" && !now) executables.add(path);
    lists.push({ path, bytes: listChanges(old, now) });
  };
  for (const { path, bytes } of snapshot.files) {
    const isInSubmodule = revision.submodules.some((folder) => path.startsWith(`${folder}/`));
    if (!isInSubmodule && !revision.has(path, bytes)) compare(path, bytes);
  }
  const [isReplaced, isBlocked] = [
    inTheWay(lists),
    inTheWay([...snapshot.support, ...snapshot.links]),
  ];
  for (const path of deletedFiles(revision, loaded, options).filter((path) => !isBlocked(path))) {
    // It goes when the new file comes, so it needs no list of its own.
    if (isReplaced(path)) before.push({ path, bytes: revision.read(path) });
    else compare(path, undefined);
  }
  const fixed = unlistable(revision, loaded);
  const asIs = fixed.length ? [`links and run bits stay as they are now: ${listed(fixed)}`] : [];
  if (lists.length === 0) {
    throw new Refusal(`nothing to reduce: no reducible file differs from ${name}`, {
      details: asIs,
      hint: "give an earlier revision, one on which the command passes",
    });
  }

  const changed = new Set(lists.map(({ path }) => path));
  const size = formatChange(countHunks(lists), lists.length);
  const unchanged = reducibleAsSupport.filter(({ path }) => !changed.has(path));
  return {
    ...loaded,
    commit: revision.commit,
    placeInRepository: revision.place || undefined,
    snapshot: {
      ...snapshot,
      files: lists.sort(byPath),
      before: before.sort(byPath),
      support: [...snapshot.support, ...unchanged].sort(byPath),
      executables,
    },
    notices: [
      ...loaded.notices,
      ...asIs,
      `the change since ${name} (${revision.commit.slice(0, 12)}) has ${size}`,
    ],
  };
}

function assertUsable({ top, roots }: LoadedSnapshot, { inPlace, stdin }: CommandOptions): void {
  if (inPlace || stdin) {
    throw new Refusal(`--since cannot be used with ${inPlace ? "--in-place" : "--stdin"}`, {
      hint: inPlace
        ? "apply reduction.diff to a checkout of the revision"
        : "write: sh -c 'COMMAND <FILE'",
    });
  }
  const outsider = roots.find(({ source }) => placeInside(top, source) === undefined);
  if (!outsider) return;
  throw new Refusal(`--since needs PATHs below the current folder, and ${outsider.typed} is not`, {
    hint: "run mbr in the checkout, or name that with --workspace",
  });
}

function deletedFiles(
  revision: GitRevision,
  { snapshot, top, roots, leftOut = [] }: LoadedSnapshot,
  { cwd = ".", exclude, protect }: CommandOptions,
): string[] {
  const { files, support, links, buildCaches } = snapshot;
  const present = new Set([...files, ...support].map(({ path }) => path));
  const elsewhere = new Set([...leftOut, ...buildCaches, ...links.map(({ path }) => path)]);
  const unwanted = new Globs("", [...exclude ?? [], ...protect ?? []], { cwd, top });
  const deleted = [...revision.blobs].filter(([path, { kind }]) => {
    const places = [...placeAndParents(path), ""];
    return kind !== "link" && !present.has(path) && !isInInstalled(path) &&
      !unwanted.covers(path) &&
      roots.some(({ place }) => places.includes(place)) &&
      !places.some((place) => elsewhere.has(place)) && !isFile(join(top, path)) &&
      !isSecretFile(path, () => revision.read(path));
  }).map(([path]) => path);
  deleted.forEach(assertSafePath);
  return deleted;
}

/** Tells the paths that cannot be files beside these: their folders, and what is below them. */
function inTheWay(files: readonly { path: string }[]): (path: string) => boolean {
  const paths = new Set(files.map(({ path }) => path));
  const places = new Set(files.flatMap(({ path }) => [...placeAndParents(path)]));
  return (path) => places.has(path) || [...placeAndParents(path)].some((place) => paths.has(place));
}

function isFile(path: string): boolean {
  try {
    return Deno.lstatSync(path).isFile;
  } catch {
    return false;
  }
}

/** The links and run bits that differ, which a list of changes cannot hold. */
function unlistable(revision: GitRevision, { snapshot, top, roots }: LoadedSnapshot): string[] {
  const { files, links, executables } = snapshot;
  const isNamed = (path: string) =>
    roots.some(({ place }) => !place || path.startsWith(`${place}/`));
  const isRelinked = (path: string) => {
    try {
      return !revision.has(path, encode(Deno.readLinkSync(join(top, path))));
    } catch {
      return true;
    }
  };
  const oldLinks = [...revision.blobs].filter(([, { kind }]) => kind === "link").map(([path]) =>
    path
  );
  const newLinks = links.filter(({ isPrivate }) => !isPrivate).map(({ path }) => path);
  const remoded = files.map(({ path }) => path).filter((path) => {
    const kind = revision.blobs.get(path)?.kind;
    return Deno.build.os !== "windows" && kind === (executables.has(path) ? "file" : "program");
  });
  return [
    ...[...new Set([...oldLinks, ...newLinks])].filter(isNamed).filter(isRelinked),
    ...remoded,
  ];
}
