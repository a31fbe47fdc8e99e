import { basename, join } from "@std/path";
import { textOf } from "../looking.ts";
import { isResultFolder } from "./own_output.ts";

/**
 * - `result`: of a run of mbr.
 * - `installed`: dependencies. They always stay, since a tool that misses them downloads others, or
 *   falls back to a global version.
 * - `moon-products`, `cmake-products`: builds that name the original's files by absolute paths.
 * - `environment`: a virtual environment of Python.
 * - `cache`: what its tool can make again.
 * - `moon-package`: source, though its name is that of a build folder.
 */
export type FolderKind =
  | "result"
  | "installed"
  | "moon-products"
  | "cmake-products"
  | "environment"
  | "cache"
  | "moon-package";

const INSTALLED = ["node_modules", ".mooncakes"];
/** The first bytes of a `CACHEDIR.TAG`, by the Cache Directory Tagging Specification. */
const CACHE_SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55";

/** What a folder is by its name, the `names` in it and the names `beside` it. */
export function kindOfFolder(
  folder: string,
  names: readonly string[],
  beside: readonly string[],
): FolderKind | undefined {
  const name = basename(folder);
  if (INSTALLED.includes(name)) return "installed";
  if (isResultFolder(folder, names)) return "result";
  const isBeside = (...files: string[]) => files.some((file) => beside.includes(file));
  if (name === "_build" && isBeside("moon.mod", "moon.mod.json", "moon.work")) {
    return "moon-products";
  }
  if (name === "target") {
    // Older versions of moon built there.
    if (holdsMoonPackage(folder, 3)) return "moon-package";
    if (isBeside("moon.mod", "moon.mod.json")) return "moon-products";
  }
  if (names.includes("CMakeCache.txt") && !names.includes("CMakeLists.txt")) {
    return "cmake-products";
  }
  if (names.includes("pyvenv.cfg")) return "environment";
  const isTagged = names.includes("CACHEDIR.TAG") &&
    textOf(join(folder, "CACHEDIR.TAG")).startsWith(CACHE_SIGNATURE);
  return isTagged || name === "__pycache__" ? "cache" : undefined;
}

/** Tools go by the real paths of the links in such a folder. */
export function isInInstalled(place: string): boolean {
  return place.split("/").slice(0, -1).some((name) => INSTALLED.includes(name));
}

function holdsMoonPackage(folder: string, depth: number): boolean {
  try {
    return [...Deno.readDirSync(folder)].some(({ name, isDirectory }) =>
      isDirectory
        ? depth > 1 && holdsMoonPackage(join(folder, name), depth - 1)
        : /^moon\.pkg(?:\.json)?$/.test(name)
    );
  } catch {
    return false;
  }
}
