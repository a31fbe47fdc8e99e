import { join } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import { isWithin } from "../../model/nesting.ts";

/**
 * A notice, if a run names one of the user's own reducible files. The command may then have left
 * the copy, unless the copy is shown in their place.
 */
export function originalsReadNotices(
  { stdout, stderr, mechanism, folders }: Observation,
  files: FileSet,
  { top, roots }: Surroundings,
): string[] {
  const output = [stdout, stderr].map(({ bytes }) => new TextDecoder().decode(bytes)).join("\n");
  // With no word character before it, so that /app is not found in /tmp/copy/app.
  const starts = output.split(top).slice(0, -1).some((before) => !/[\w.-]$/.test(before));
  const named = starts && files.find(({ path }) => output.includes(join(top, path)));
  if (!named) return [];
  const isCovered = mechanism === "namespaces" && (folders.workspace === top ||
    roots.some(({ isFolder, source }) => isFolder && isWithin(source, join(top, named.path))));
  if (isCovered) return [];
  return [
    `the command reads your own ${join(top, named.path)} and not its copy, so the result would ` +
    "lack what it needs; make it use relative paths",
  ];
}
