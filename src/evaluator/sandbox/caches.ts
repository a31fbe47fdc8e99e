import { join } from "@std/path";
import { readVariable } from "../host.ts";

/**
 * Where writes can only be denied, these tools are sent to a folder that lasts as long as the run.
 * They fail without a cache that they can write. Most others do without.
 */
export function cacheVariables(folder: string): Record<string, string> {
  const home = readVariable("HOME");
  const gradle = readVariable("GRADLE_USER_HOME") ?? (home && join(home, ".gradle"));
  return {
    GOCACHE: join(folder, "go"),
    CCACHE_DIR: join(folder, "ccache"),
    CCACHE_TEMPDIR: join(folder, "ccache-tmp"),
    npm_config_logs_dir: join(folder, "npm-logs"),
    GRADLE_USER_HOME: join(folder, "gradle"),
    ...gradle && { GRADLE_RO_DEP_CACHE: join(gradle, "caches") },
    ZIG_GLOBAL_CACHE_DIR: join(folder, "zig"),
  };
}
