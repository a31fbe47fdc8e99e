import { basename, isAbsolute, relative, SEPARATOR } from "@std/path";

/** A file or folder that the user named, and where its copy goes. */
export interface Root {
  readonly typed: string;
  /** Absolute, with symlinks resolved. */
  readonly source: string;
  /** Relative to the top of the copy, with `/`; empty for the top itself. */
  readonly place: string;
  readonly isFolder: boolean;
}

/** The place of `path` below `top`, or `undefined` if it lies outside. Both are absolute. */
export function placeInside(top: string, path: string): string | undefined {
  const steps = relative(top, path);
  if (isAbsolute(steps) || steps === ".." || steps.startsWith(`..${SEPARATOR}`)) return undefined;
  return steps.replaceAll(SEPARATOR, "/");
}

export function placeOf(top: string, path: string): string {
  return placeInside(top, path) ?? basename(path);
}

export function parentPlace(place: string): string {
  return place.slice(0, Math.max(0, place.lastIndexOf("/")));
}

/** A place and each folder above it, innermost first. */
export function* placeAndParents(place: string): Generator<string> {
  for (; place; place = parentPlace(place)) yield place;
}
