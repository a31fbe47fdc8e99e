import { dirname } from "@std/path";

/** The nearest of these folders that lies above a path. All are absolute. */
export function outerOf(path: string, folders: ReadonlySet<string>): string | undefined {
  const parent = dirname(path);
  if (parent === path) return undefined;
  return folders.has(parent) ? parent : outerOf(parent, folders);
}

/** The absolute paths that lie in no other, sorted and each once. */
export function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => !outerOf(path, all)).sort();
}

/** Whether a path is a folder or lies below it. Both have `/`, and are spelled in the same way. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" ||
    folder === "/");
}
