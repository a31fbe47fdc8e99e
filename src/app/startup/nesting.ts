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
