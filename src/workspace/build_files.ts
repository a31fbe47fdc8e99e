const BUILD_FILE =
  /(?:^|\/)(?:(?:GNU)?makefile|CMakeLists\.txt|meson\.build|Cargo\.toml|build\.rs|package\.json|pom\.xml|moon\.(?:mod|pkg)(?:\.json)?|BUILD|justfile|Rakefile|SConstruct|setup\.py|dune|build\.zig|[^/]*\.(?:mk|cmake|ninja|gradle(?:\.kts)?|bazel|bzl|cabal|sbt|csproj))$/i;

/** Whether a file tells a build tool what to make, and which commands to run for it. */
export function isBuildFile(path: string): boolean {
  return BUILD_FILE.test(path);
}
