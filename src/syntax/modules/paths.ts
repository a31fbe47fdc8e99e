import type { ParsedFile } from "../parsed_file.ts";

export function folderOf({ path }: ParsedFile): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf({ path }: ParsedFile): string {
  return lastPart(path).replace(/\.[^.]*$/, "");
}

/** Languages with one preprocessor include each other's files, as C does with a `.h` read as C++. */
export function isAkin({ language: a }: ParsedFile, { language: b }: ParsedFile): boolean {
  return a === b || (!!a.profile.directive && a.profile.directive === b.profile.directive);
}

/** Data has no definitions, and a manifest is known by its whole name. */
export function isSource({ language: { profile }, path }: ParsedFile): boolean {
  const names = profile.fileNames?.toLowerCase().split(" ");
  return !!profile.definers && !names?.includes(lastPart(path).toLowerCase());
}
