import { Manifest } from "./listing/manifest.ts";
import type { Snapshot } from "./snapshot.ts";

/** A snapshot with one more support file or folder, to learn whether the command wanted it. */
export function withNeighbour(snapshot: Snapshot, source: string, place: string): Snapshot {
  const taken = new Set([...snapshot.files, ...snapshot.support].map(({ path }) => path));
  const manifest = new Manifest((path) => taken.has(path), undefined);
  manifest.add({ typed: source, source, place, isFolder: false }, false);
  const added = manifest.sorted();
  return {
    ...snapshot,
    support: [...snapshot.support, ...added],
    folders: [...snapshot.folders, ...manifest.emptyFolders],
    executables: new Set([
      ...snapshot.executables,
      ...added.filter((entry) => entry.executable).map(({ path }) => path),
    ]),
  };
}
