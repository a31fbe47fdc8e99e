import { join } from "@std/path";
import type { BuildFolder } from "../../model/confinement.ts";
import { bytesIfReadable, headOf, infoOf, namesIn } from "../looking.ts";
import { placeAndParents } from "../places.ts";
import type { Snapshot } from "../snapshot.ts";

/**
 * What Cargo, CMake, Ninja, Meson and moon leave in their folder. These tools know all that a
 * product depends on. A plain Makefile often misses a header or a flag, and so leaves stale ones.
 */
const OF_SOUND_TOOLS =
  /^(?:\.rustc_info\.json|CMakeCache\.txt|\.ninja_log|meson-private|\.moon-lock)$/;
const OF_OTHER_TOOLS = /^classes$|\.o(?:bj)?$/;
/** Where those tools keep the objects and the programs that only they use. */
const INTERNAL = /^(?:CMakeFiles|meson-.*|deps|build|incremental|\.fingerprint)$|\.p$/;
const DEEPEST = 3;
const LARGEST_CONFIGURATION = 64 * 2 ** 20;

/** The folders of a used copy that hold an incremental build and none of the project's files. */
export function buildFolders(
  workspace: string,
  { files, before = [], support }: Snapshot,
): BuildFolder[] {
  const taken = new Set(
    [...files, ...before, ...support].flatMap(({ path }) => [...placeAndParents(path)]),
  );
  const below = (folder: string, depth: number): BuildFolder[] =>
    namesIn(join(workspace, folder)).filter(({ isDirectory }) => isDirectory).flatMap(
      ({ name }) => {
        const place = folder ? `${folder}/${name}` : name;
        const names = taken.has(place)
          ? []
          : namesIn(join(workspace, place)).map(({ name }) => name);
        if (names.some((name) => OF_SOUND_TOOLS.test(name))) return [{ place, isSound: true }];
        const isBuild = names.some((name) => OF_OTHER_TOOLS.test(name)) ||
          name === "_build" && names.length > 0;
        if (isBuild) return [{ place, isSound: false }];
        return depth > 1 && name !== "node_modules" ? below(place, depth - 1) : [];
      },
    );
  return below("", 2).sort((a, b) => a.place < b.place ? -1 : 1);
}

/** Every build changes a log or a folder near the top of its own. */
export function isBuiltSince(folder: string, time: number, depth = 2): boolean {
  return namesIn(folder).some(({ name, isDirectory }) => {
    const path = join(folder, name);
    return Number(infoOf(path)?.mtime) > time ||
      isDirectory && depth > 1 && isBuiltSince(path, time, depth - 1);
  });
}

/** The programs that a build has linked, by their paths below its folder. */
export function linkedPrograms(folder: string, below = "", depth = DEEPEST): string[] {
  return namesIn(join(folder, below)).flatMap(({ name, isFile, isDirectory }) => {
    const path = join(below, name);
    if (isDirectory && depth > 1 && !INTERNAL.test(name)) {
      return linkedPrograms(folder, path, depth - 1);
    }
    return isFile && isProgram(join(folder, path)) ? [path] : [];
  });
}

function isProgram(path: string): boolean {
  return String.fromCharCode(...headOf(path, 4) ?? []) === "\x7fELF";
}

/** Copies a build folder as it was before its first build: its text files, with their times. */
export function copyConfiguration(from: string, to: string): void {
  Deno.mkdirSync(to, { recursive: true });
  for (const { name, isFile, isDirectory } of namesIn(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if (isDirectory) copyConfiguration(source, target);
    const bytes = isFile && bytesIfReadable(source, LARGEST_CONFIGURATION);
    if (!bytes || bytes.includes(0)) continue;
    Deno.copyFileSync(source, target);
    const { mtime } = Deno.statSync(source);
    Deno.utimeSync(target, mtime!, mtime!);
  }
}
