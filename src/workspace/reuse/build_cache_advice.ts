import { join } from "@std/path";
import { shellQuote } from "../../model/shell.ts";
import type { Snapshot } from "../snapshot.ts";

/** What Cargo, CMake, Ninja, Meson and Gradle leave at the top of their folder. */
const MARK =
  /^(?:\.rustc_info\.json|CMakeCache\.txt|\.ninja_log|meson-private|classes)$|\.o(?:bj)?$/;
/** A quicker build has little to spare. */
const SLOW_MILLISECONDS = 500;
/** The first runs are of the original, but for one of empty files. */
const RUNS_LOOKED_AT = 2;

/** Suggests `--build-cache` once, if the command is slow and builds into a folder of its own. */
export class BuildCacheAdvice {
  #looksLeft: number;

  constructor(private readonly snapshot: Snapshot, private readonly tell?: (text: string) => void) {
    this.#looksLeft = snapshot.buildCaches.length ? 0 : RUNS_LOOKED_AT;
  }

  /** Takes a copy as its run has left it. */
  consider(workspace: string, milliseconds: number): void {
    if (this.#looksLeft-- <= 0 || milliseconds < SLOW_MILLISECONDS) return;
    const { files, support } = this.snapshot;
    const folders = buildFolders(workspace, [...files, ...support]);
    if (folders.length === 0) return;
    this.#looksLeft = 0;
    const flags = folders.map((name) => `--build-cache ${shellQuote(name)}`).join(" ");
    this.tell?.(`each test builds from nothing; to build only what has changed, add ${flags}`);
  }
}

/** The folders at the top of a used copy that hold an incremental build, and nothing else. */
function buildFolders(workspace: string, copied: readonly { path: string }[]): string[] {
  const taken = new Set(copied.map(({ path }) => path.split("/")[0]));
  const namesIn = (folder: string) => [...Deno.readDirSync(join(workspace, folder))];
  try {
    return namesIn("").filter(({ name, isDirectory }) =>
      isDirectory && !taken.has(name) &&
      (name === "_build" || namesIn(name).some((inner) => MARK.test(inner.name)))
    ).map(({ name }) => name).sort();
  } catch {
    return []; // The command has made its folders unreadable.
  }
}
