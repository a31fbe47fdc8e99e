import { basename, dirname, extname, join, relative, resolve } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import type { Observation } from "../../model/observation.ts";
import { missingFileNames } from "../../predicate/output/missing_files.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import { namesIn } from "../../workspace/looking.ts";
import { parentPlace, placeInside } from "../../workspace/places.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";

const MOST_NEIGHBOURS = 4;

/** A file or folder of the user's that is not in the copy, but that the command asked for. */
export interface Neighbour {
  /** What the command called it. */
  readonly name: string;
  readonly source: string;
  readonly place: string;
  /** Its path from the current folder. */
  readonly typed: string;
}

/** Looks up the names that a run says are missing beside the PATHs and the command's arguments. */
export function wantedNeighbours(
  observation: Observation,
  argv: readonly string[],
  snapshot: Snapshot,
  { top, roots }: Surroundings,
  cwd: string,
): Neighbour[] {
  const names = missingFileNames(observation);
  if (names.length === 0) return [];
  // Each folder to look in, with its place in the copy.
  const folders = new Map([[top, ""]]);
  for (const { source, place } of roots) {
    if (place) folders.set(dirname(source), parentPlace(place));
  }
  for (const word of argv.slice(1)) {
    const source = resolve(top, word.replace(/^--[\w-]+=|^-[A-Za-z]/, ""));
    const place = placeInside(top, source);
    if (place) folders.set(source, place);
  }
  const copied = new Set([...snapshot.files, ...snapshot.support].map(({ path }) => path));
  const listings = new Map<string, string[]>();
  const found = new Map<string, Neighbour>();
  for (const name of names) {
    for (const [folder, folderPlace] of folders) {
      const parent = dirname(join(folder, name));
      if (!listings.has(parent)) {
        listings.set(
          parent,
          namesIn(parent).map(({ name }) => name).sort(),
        );
      }
      for (const entry of listings.get(parent)!) {
        if (![entry, basename(entry, extname(entry))].includes(basename(name))) continue;
        const source = join(parent, entry);
        const place = placeInside(top, join(top, folderPlace, relative(folder, source)));
        if (!place || copied.has(place) || found.has(place)) continue;
        found.set(place, { name, source, place, typed: relative(cwd, source) });
      }
    }
  }
  return [...found.values()].slice(0, MOST_NEIGHBOURS);
}

/** A notice, if a run speaks of something missing and mbr is not allowed to look for it. */
export function unsearchedNotices(observation: Observation, { top }: Surroundings): string[] {
  if (isGranted({ name: "read", path: top }) || missingFileNames(observation).length === 0) {
    return [];
  }
  return [
    `the command says that something is missing, and mbr may not look for it in ${top}; ` +
    "if it is a file of yours, add it with --with",
  ];
}
