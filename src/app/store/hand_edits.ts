import { equals } from "@std/bytes/equals";
import { extname, join } from "@std/path";
import { treeOf } from "../../source/change_list.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { writing } from "./durable.ts";
import { exists, namesUpToFree } from "./output_path.ts";

/**
 * Renames a `reduced/` that holds anything which mbr did not put there, so that repairing it loses
 * nothing. It gives the new path.
 */
export function setEditsAside(
  view: string,
  best: FileSet,
  { support, links, before }: Snapshot,
): string | undefined {
  const reducible = new Map(treeOf({ before }, best).map(({ path, bytes }) => [path, bytes]));
  const sources = new Map(support.map(({ path, source }) => [path, source]));
  const linked = new Set(links.map(({ path }) => path));
  const expected = (place: string) =>
    sources.has(place) ? Deno.readFileSync(sources.get(place)!) : reducible.get(place);
  const hasEdits = (prefix: string): boolean =>
    [...Deno.readDirSync(join(view, prefix))].some(({ name, isDirectory, isFile }) => {
      if (linked.has(prefix + name)) return false;
      if (isDirectory) return hasEdits(`${prefix}${name}/`);
      const bytes = isFile && expected(prefix + name);
      return !bytes || !equals(bytes, Deno.readFileSync(join(view, prefix, name)));
    });
  return writing(view, () => exists(view) && hasEdits("") ? setAside(view) : undefined);
}

/** Renames `share` to `share.edited`, or `report.md` to `report.edited.md`, and gives that path. */
export function setAside(path: string): string {
  const extension = extname(path);
  const stem = path.slice(0, path.length - extension.length);
  const nameOf = (count: number) => `${stem}.edited${count === 1 ? "" : `.${count}`}${extension}`;
  const aside = namesUpToFree(nameOf, (name) => !exists(name)).at(-1)!;
  Deno.renameSync(path, aside);
  return aside;
}
