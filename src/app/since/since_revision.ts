import { join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { abbreviated } from "../../report/culprit.ts";
import { formatChange } from "../../report/quantities.ts";
import { countHunks } from "../../source/change_list.ts";
import { encode } from "../../source/utf8.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { placeInside } from "../../workspace/places.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { listed } from "../startup/left_out.ts";
import { Checkout, WORKING_TREE } from "./checkout.ts";
import { holds, Repository, type Tree } from "./repository.ts";

/** Under `--since`, makes the change from that revision to the working tree the thing to reduce. */
export async function sinceRevision(
  loaded: LoadedSnapshot,
  options: CommandOptions,
): Promise<{ loaded: LoadedSnapshot; checkout?: Checkout }> {
  const { since: name } = options;
  if (name === undefined) return { loaded };
  assertUsable(loaded, options);
  const repository = await Repository.at(loaded.top);
  const commit = await repository.resolve(name);
  const [tree, isSparse] = await Promise.all([repository.tree(commit), repository.sparseness()]);
  const checkout = new Checkout(repository, loaded, options, isSparse);
  const revision = await checkout.versionOf(tree);
  const snapshot = checkout.withChange(loaded.snapshot, revision, WORKING_TREE);
  const fixed = unlistable(tree, loaded).filter((path) => !isSparse(path));
  const asIs = fixed.length ? [`links and run bits stay as they are now: ${listed(fixed)}`] : [];
  if (snapshot.files.length === 0) {
    throw new Refusal(`nothing to reduce: no reducible file differs from ${name}`, {
      details: asIs,
      hint: "give an earlier revision, one on which the command passes",
    });
  }
  const size = formatChange(countHunks(snapshot.files), snapshot.files.length);
  const notices = [
    ...loaded.notices,
    ...asIs,
    `the change since ${name} (${abbreviated(commit)}) has ${size}`,
  ];
  const placeInRepository = repository.place || undefined;
  return { loaded: { ...loaded, commit, placeInRepository, snapshot, notices }, checkout };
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

/** The links and run bits that differ, which a list of changes cannot hold. */
function unlistable({ blobs }: Tree, { snapshot, top, roots }: LoadedSnapshot): string[] {
  const { files, links, executables } = snapshot;
  const isNamed = (path: string) =>
    roots.some(({ place }) => !place || path.startsWith(`${place}/`));
  const isRelinked = (path: string) => {
    try {
      return !holds(blobs.get(path), encode(Deno.readLinkSync(join(top, path))));
    } catch {
      return true;
    }
  };
  const oldLinks = [...blobs].filter(([, { kind }]) => kind === "link").map(([path]) => path);
  const newLinks = links.filter(({ isPrivate }) => !isPrivate).map(({ path }) => path);
  const remoded = files.map(({ path }) => path).filter((path) => {
    const kind = blobs.get(path)?.kind;
    return Deno.build.os !== "windows" && kind === (executables.has(path) ? "file" : "program");
  });
  return [
    ...[...new Set([...oldLinks, ...newLinks])].filter(isNamed).filter(isRelinked),
    ...remoded,
  ];
}
