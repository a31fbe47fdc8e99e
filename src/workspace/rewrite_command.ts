import { isAbsolute, resolve, SEPARATOR } from "@std/path";
import { Refusal } from "../model/refusal.ts";
import type { Entry } from "./listing/manifest.ts";
import { realPathOf } from "./looking.ts";
import { placeInside, type Root } from "./places.ts";
import type { Command } from "./snapshot.ts";

export interface Layout {
  readonly cwd: string;
  /** The real folder that the top of the copy stands for. */
  readonly top: string;
  readonly paths: readonly Root[];
  /** What `--with` named. */
  readonly extras: readonly Root[];
  readonly entries: ReadonlyMap<string, Entry>;
  /** The real path of `top`, if the copy has all of it. */
  readonly whole?: string;
  /** Whether the copy lacks a place on purpose, so that a path to it has to stay as it is. */
  readonly isLeftOut?: (place: string) => boolean;
}

/** Makes a command as typed in the user's folder work in a copy. */
export function rewriteCommand(typed: readonly string[], layout: Layout): Command {
  if (!typed[0]) throw new Refusal("a command is empty", { hint: "name the program to run" });
  const { program, word } = locateProgram(typed[0], layout);
  const argv = [word, ...typed.slice(1).map((argument) => pointAtCopy(argument, layout))];
  const absolute = [...argv.keys()].filter((index) =>
    index > 0 && isAbsolute(typed[index]) && argv[index] !== typed[index]
  );
  const spliced: Record<string, string[]> = {};
  for (const [index, argument] of argv.entries()) {
    const pieces = index > 0 && argument === typed[index] ? aroundProject(argument, layout) : [];
    if (pieces.length > 1) spliced[argv[index] = pieces.join(".")] = pieces;
  }
  return { argv, program, absolute, ...Object.keys(spliced).length > 0 && { spliced } };
}

/** Splits a word at each absolute path into what the copy has: `-I/p/inc` → `-I`, `/inc`. */
function aroundProject(word: string, { top, paths, whole, isLeftOut }: Layout): string[] {
  const roots = whole ? [{ source: whole, place: "", isFolder: true }] : paths;
  const pieces = [""];
  let done = 0;
  for (
    const { 0: path, index } of word.matchAll(absolutePaths([top, ...roots.map((r) => r.source)]))
  ) {
    const real = realPathOf(resolve(path));
    const place = roots.flatMap(({ source, place }) => {
      const below = placeInside(source, real);
      return below === undefined ? [] : [place, below].filter(Boolean).join("/");
    })[0];
    if (place === undefined || isLeftOut?.(place)) continue;
    pieces[pieces.length - 1] += word.slice(done, index);
    pieces.push((place && `/${place}`) + (/[\\/]$/.test(path) ? "/" : ""));
    done = index + path.length;
  }
  pieces[pieces.length - 1] += word.slice(done);
  return pieces;
}

/** A path starts a word, or follows a flag or a separator. These folders may have blanks in it. */
function absolutePaths(folders: readonly string[]): RegExp {
  const known = folders.toSorted((a, b) => b.length - a.length).map((folder) =>
    folder.replace(/[^\w/]/g, "\\$&")
  ).join("|");
  return new RegExp(
    String.raw`(?<=^|[\s=:,;@<>"'(]|(?:^|\s)-\w{1,8})(?:${known}|/(?!/))[^\s:,;<>"'()|&]*`,
    "g",
  );
}

function looksLikePath(word: string): boolean {
  return word.includes("/") || word.includes(SEPARATOR);
}

function onlyPath({ paths }: Layout): Root {
  if (paths.length === 1) return paths[0];
  throw new Refusal(`{} needs exactly one PATH, but there are ${paths.length}`, {
    hint: "write the file's name in the command instead",
  });
}

function pointAtCopy(argument: string, layout: Layout): string {
  const { cwd, top, paths, extras } = layout;
  if (argument === "{}") return asArgument(onlyPath(layout).place);
  if (!argument) return argument;
  const real = resolve(cwd, argument);
  const root = [...paths, ...extras].find(({ typed, source }) =>
    // With `--workspace`, the `.` of `moon check .` means the workspace, unless it is a PATH.
    typed === argument ||
    !/^[./]+$/.test(argument) && (source === real || resolve(cwd, typed) === real)
  );
  if (!root) return argument;
  const alreadyRight = !isAbsolute(argument) && !argument.startsWith("..") &&
    placeInside(top, resolve(top, argument)) === root.place;
  return alreadyRight ? argument : asArgument(root.place);
}

/** A place as an argument that no program takes for a flag. */
export function asArgument(place: string): string {
  return place.startsWith("-") ? `./${place}` : place || ".";
}

function locateProgram(
  typed: string,
  layout: Layout,
): { program: Command["program"]; word: string } {
  const { cwd, top, entries } = layout;
  if (typed === "{}") return { program: "copied", word: `./${onlyPath(layout).place}` };
  if (!looksLikePath(typed)) return { program: "searched", word: typed };
  const real = resolve(cwd, typed);
  const place = [
    placeInside(top, resolve(top, typed)),
    [...entries.values()].find((entry) => entry.source === real)?.path,
  ].find((place) => place !== undefined && entries.has(place));
  if (place) return { program: "copied", word: `./${place}` };
  return { program: isAbsolute(typed) ? "installed" : "outside", word: real };
}
