import { join } from "@std/path";

/** What Cargo, CMake, Ninja, Meson and Gradle leave at the top of their folder. */
const MARK =
  /^(?:\.rustc_info\.json|CMakeCache\.txt|\.ninja_log|meson-private|classes)$|\.o(?:bj)?$/;

/** The folders at the top of a used copy that hold an incremental build, and nothing else. */
export function buildFolders(workspace: string, copied: readonly { path: string }[]): string[] {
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
