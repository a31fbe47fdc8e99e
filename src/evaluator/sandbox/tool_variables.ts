import { join } from "@std/path";
import { readVariable } from "../host.ts";

type Variables = Readonly<Record<string, string>>;

/** Gradle's daemon would run a mangled build file outside the sandbox, or in another test's. */
export function withoutDaemons(env: Variables): Variables {
  return withOption(env, "GRADLE_OPTS", "-Dorg.gradle.daemon=false");
}

/**
 * Where writes can only be denied, these tools are sent to `caches`, which lasts as long as the run.
 * They fail without a cache that they can write. Most others do without.
 */
export function withOwnCaches(env: Variables, caches: string): Variables {
  const home = readVariable("HOME");
  const gradle = readVariable("GRADLE_USER_HOME") ?? (home && join(home, ".gradle"));
  // Java does not heed TMPDIR. Its own variable for options would add a line to every output.
  const temporary = `-Djava.io.tmpdir=${env.TMPDIR}`;
  return {
    GOCACHE: join(caches, "go"),
    CCACHE_DIR: join(caches, "ccache"),
    CCACHE_TEMPDIR: join(caches, "ccache-tmp"),
    npm_config_logs_dir: join(caches, "npm-logs"),
    GRADLE_USER_HOME: join(caches, "gradle"),
    ...gradle && { GRADLE_RO_DEP_CACHE: join(gradle, "caches") },
    ZIG_GLOBAL_CACHE_DIR: join(caches, "zig"),
    ...withOption(
      withOption(withoutDaemons(env), "GRADLE_OPTS", temporary),
      "MAVEN_OPTS",
      temporary,
    ),
  };
}

function withOption(env: Variables, name: string, option: string): Variables {
  return { ...env, [name]: `${env[name] ?? readVariable(name) ?? ""} ${option}`.trim() };
}
