import type { BuildFolder } from "../../model/confinement.ts";
import { shellQuote } from "../../model/shell.ts";

/** A quicker build has little to spare. */
const SLOW_MILLISECONDS = 500;

/** Suggests `--build-cache` for a slow run that built into folders which are not `kept`. */
export function buildCacheAdvice(
  builds: readonly BuildFolder[],
  milliseconds: number,
  kept: readonly string[],
): string[] {
  const flags = builds.filter(({ place }) => !kept.includes(place))
    .map(({ place }) => `--build-cache ${shellQuote(place)}`).join(" ");
  if (!flags || milliseconds < SLOW_MILLISECONDS) return [];
  return [`each test builds from nothing; to build only what has changed, add ${flags}`];
}
