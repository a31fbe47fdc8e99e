import { join } from "@std/path";
import type { LoadedSnapshot } from "./load_snapshot.ts";
import { mayBeSeen, realPathOf } from "./looking.ts";
import { placeInside } from "./places.ts";
import type { Placed, Site } from "./snapshot.ts";

/**
 * Where a project lies. `whole` says that the copy has all of its top folder. `mentions` are the
 * values of the command's variables, such as `PATH`.
 */
export function siteOf(
  { top, roots, leftOut = [], ignored, snapshot }: LoadedSnapshot,
  whole: boolean,
  mentions: readonly string[],
): Site {
  const folders: Placed[] = whole || roots.some(({ place }) => place === "")
    ? [{ source: realPathOf(top), place: "" }]
    : roots.filter(({ isFolder }) => isFolder).map(({ source, place }) => ({ source, place }));
  const placed = (place: string): Placed[] =>
    folders.flatMap((folder) => {
      const below = placeInside(join(top, folder.place), join(top, place));
      return below ? [{ source: join(folder.source, below), place }] : [];
    });
  const lacking = [...leftOut, ...ignored.map(({ place }) => place)].flatMap(placed);
  const texts = [...mentions, ...snapshot.commands.flatMap(({ argv }) => argv)];
  return {
    top: realPathOf(top),
    folders,
    readAt: Date.now(),
    shown: lacking.filter(({ source }) =>
      mayBeSeen(join(source, "pyvenv.cfg")) ||
      texts.some((text) => `${text}/`.includes(`${source}/`) || text.includes(`${source}:`))
    ),
    configured: lacking.filter(({ source }) => mayBeSeen(join(source, "CMakeCache.txt")))
      .map(({ place }) => place),
  };
}
