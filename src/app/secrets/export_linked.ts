import { toByteString } from "../../source/byte_string.ts";
import { NOTHING } from "../../source/edit.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { bytesIfReadable } from "../../workspace/looking.ts";
import { withoutPrivate } from "../../workspace/snapshot.ts";
import { listed } from "../startup/left_out.ts";
import type { FailsAlike } from "../startup/same_failure.ts";
import { hasKey, MOST_SETTINGS_BYTES } from "./find_secrets.ts";

const MOST_RUNS = 24;

/**
 * Makes ordinary support of the files that only a link leads to, if the failure needs them. The
 * others stay in the copy as private files, and so do those that there were no runs left to judge.
 */
export async function exportLinked(
  loaded: LoadedSnapshot,
  failsAlike: FailsAlike,
): Promise<LoadedSnapshot> {
  const { snapshot, linked, notices } = loaded;
  if (linked.length === 0) return loaded;
  const [needed, unneeded] = [new Set<string>(), new Set<string>()];
  let runs = 0;
  /** Tries without all of them, and then without each half. It gives whether none is needed. */
  async function sift(paths: readonly string[], hasNeeded: boolean): Promise<boolean> {
    if (!hasNeeded) {
      if (runs++ >= MOST_RUNS) return false;
      if (await failsAlike(withoutPrivate(snapshot, new Set([...unneeded, ...paths])))) {
        for (const path of paths) unneeded.add(path);
        return true;
      }
    }
    const half = paths.length >> 1;
    if (half === 0) needed.add(paths[0]);
    else await sift(paths.slice(half), await sift(paths.slice(0, half), false));
    return false;
  }
  await sift(linked, false);

  const isHarmless = (source: string) =>
    !hasKey(toByteString(bytesIfReadable(source, MOST_SETTINGS_BYTES) ?? NOTHING));
  const exported = new Set(
    snapshot.support.filter(({ path, source }) => needed.has(path) && isHarmless(source))
      .map(({ path }) => path),
  );
  const support = snapshot.support.map((file) =>
    exported.has(file.path) ? { ...file, isPrivate: undefined } : file
  );
  const withheld = linked.filter((path) => !exported.has(path) && !unneeded.has(path));
  const notice = `reached by a link, so copied but not exported without --with: ${
    listed(withheld)
  }`;
  return {
    ...loaded,
    snapshot: { ...snapshot, support },
    notices: withheld.length ? [...notices, notice] : notices,
  };
}
