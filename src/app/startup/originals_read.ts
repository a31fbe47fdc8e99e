import { join } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";

/**
 * A notice, if a run names one of the user's own reducible files. The command has then left the
 * copy, as Python does for a package installed with `pip install -e`.
 */
export function originalsReadNotices(
  { stdout, stderr }: Observation,
  files: FileSet,
  { top }: Surroundings,
): string[] {
  const output = [stdout, stderr].map(({ bytes }) => new TextDecoder().decode(bytes)).join("\n");
  // With no word character before it, so that /app is not found in /tmp/copy/app.
  const starts = output.split(top).slice(0, -1).some((before) => !/[\w.-]$/.test(before));
  const named = starts && files.find(({ path }) => output.includes(join(top, path)));
  if (!named) return [];
  const advice = named.path.endsWith(".py")
    ? `for a package installed with pip install -e, add --env PYTHONPATH=${
      named.path.startsWith("src/") ? "src" : "."
    }`
    : "make it use relative paths";
  return [
    `the command reads your own ${join(top, named.path)} and not its copy, so the result would ` +
    `lack what it needs; ${advice}`,
  ];
}
