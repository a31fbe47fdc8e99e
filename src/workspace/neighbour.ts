import { Walk } from "./listing/walk.ts";
import type { Snapshot } from "./snapshot.ts";

/** A snapshot with one more support file or folder, to learn whether the command wanted it. */
export function withNeighbour(snapshot: Snapshot, source: string, place: string): Snapshot {
  const { files, support, links } = snapshot;
  const taken = new Set([...files, ...support, ...links].map(({ path }) => path));
  const top = source.slice(0, -place.length);
  const walk = new Walk({ top, isExcluded: (path) => taken.has(path), noIgnore: true });
  walk.add({ typed: source, source, place, isFolder: false }, "support");
  walk.finish();
  const added = walk.manifest.sorted();
  return {
    ...snapshot,
    support: [...support, ...added],
    links: [...links, ...walk.manifest.links.values()],
    folders: [...snapshot.folders, ...walk.manifest.emptyFolders],
    executables: new Set([
      ...snapshot.executables,
      ...added.filter((entry) => entry.executable).map(({ path }) => path),
    ]),
  };
}
