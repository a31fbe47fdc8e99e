import { dirname, isAbsolute, join } from "@std/path";
import type { FileSet } from "../source/file_set.ts";
import { namesIn, realPathOf, textOf } from "./looking.ts";
import { placeInside } from "./places.ts";
import type { Site } from "./snapshot.ts";

/** What setuptools writes where a folder on the path will not do: `{'shop': '/p/shop'}`. */
const MAPPING = /^MAPPING\b.*$/m;

/**
 * The folders of the project that `pip install -e` has put on the path of the Pythons below these
 * prefixes. They are named there by absolute paths, which lead to the user's files and not a copy.
 */
export function editablePlaces(
  prefixes: readonly string[],
  { top }: Site,
  files: FileSet,
): string[] {
  if (!files.some(({ path }) => /\.py$/i.test(path))) return [];
  const places = [...new Set(prefixes)].flatMap(packageFolders).flatMap(addedFolders)
    .flatMap((folder) => placeInside(top, realPathOf(folder)) ?? [])
    .filter((place) => files.some(({ path }) => !place || path.startsWith(`${place}/`)));
  return [...new Set(places)].map((place) => place || ".");
}

function packageFolders(prefix: string): string[] {
  const versions = namesIn(join(prefix, "lib")).filter(({ name }) => /^(?:python|pypy)/.test(name));
  return [
    join(prefix, "Lib", "site-packages"),
    ...versions.flatMap(({ name }) =>
      ["site-packages", "dist-packages"].map((packages) => join(prefix, "lib", name, packages))
    ),
  ];
}

function addedFolders(packages: string): string[] {
  return namesIn(packages).flatMap(({ name }) => {
    if (name.endsWith(".pth")) return textOf(join(packages, name)).split(/\r?\n/);
    if (!/^__editable__.*\.py$/.test(name)) return [];
    const mapping = MAPPING.exec(textOf(join(packages, name)))?.[0] ?? "";
    return Array.from(mapping.matchAll(/: '([^']+)'/g), ([, path]) => dirname(path));
  }).filter((line) => isAbsolute(line));
}
