import { basename, dirname, isAbsolute, join, relative, resolve, SEPARATOR } from "@std/path";
import { writing } from "../../app/store/durable.ts";
import { outerOf } from "../../model/nesting.ts";
import { copyTree, InPlace, stagingName } from "../../app/store/in_place.ts";
import { exists } from "../../app/store/output_path.ts";
import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";

/** C-Reduce's limit on the folders of `--also-interesting`. */
const MOST_EXTRAS = 25_000;

/** One FILE of the command line. */
export interface TestCase {
  readonly typed: string;
  /** Absolute, with symlinks resolved. */
  readonly real: string;
  readonly isFolder: boolean;
  /** What to hand to the reducer, which follows no symlink. */
  readonly path: string;
  /** Its path in the test's folder. */
  readonly place: string;
}

/** The FILEs of the command line. No two share a file. */
export function testCases(operands: readonly string[]): TestCase[] {
  const cases = operands.map(testCase);
  const folders = new Set(cases.filter(({ isFolder }) => isFolder).map(({ real }) => real));
  const seen = new Set<string>();
  const repeated = cases.find(({ real }) =>
    seen.size === seen.add(real).size || outerOf(real, folders)
  );
  if (repeated) throw new Refusal(`${repeated.typed} is given twice`, { hint: "name it once" });
  if (folders.size && outerOf(join(Deno.realPathSync("."), "file"), folders)) {
    throw new Refusal("a folder to reduce holds the current folder", {
      hint: "run the command from the folder above, or name what is inside it",
    });
  }
  return cases;
}

function testCase(typed: string): TestCase {
  const hint = "the form is: creduce [flags] TEST FILE...";
  if (!exists(typed)) throw new Refusal(`${typed} does not exist`, { hint });
  const isFolder = infoOf(typed)?.isDirectory ?? false;
  const real = isFolder ? Deno.realPathSync(typed) : realFile(typed);
  if (!real) throw new Refusal(`${typed} is not a file or folder`, { hint });
  const path = Deno.lstatSync(resolve(typed)).isSymlink ? real : resolve(typed);
  const place = belowHere(path) ?? belowHere(real) ?? basename(real);
  return { typed, real, isFolder, path, place };
}

export function realFile(path: string): string | undefined {
  return infoOf(path)?.isFile ? Deno.realPathSync(path) : undefined;
}

function infoOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw new Refusal(`cannot read ${path}: ${(error as Error).message}`);
  }
}

function belowHere(path: string): string | undefined {
  const steps = relative(Deno.cwd(), path).split(SEPARATOR);
  return steps[0] === ".." || isAbsolute(steps.join(SEPARATOR)) ? undefined : steps.join("/");
}

/** Makes each `FILE.orig` that is not there yet. A kill must not leave half of one for good. */
export function backUp(cases: readonly TestCase[]): void {
  for (const { typed, real } of cases) {
    const backup = `${resolve(typed)}.orig`;
    const staging = stagingName(backup);
    if (exists(backup)) continue;
    try {
      if (exists(staging)) Deno.removeSync(staging, { recursive: true });
      copyTree(real, staging);
      Deno.renameSync(staging, backup);
    } catch (error) {
      throw new Refusal(`cannot write ${backup}: ${(error as Error).message}`, {
        hint: "make room and allow writing there, or give --tidy to do without a backup",
      });
    }
  }
}

/** The writer of the user's files, which now hold `current`. It makes no backup of its own. */
export function inPlace(cases: readonly TestCase[], current: FileSet): InPlace {
  const roots = cases.map(({ real }) => real);
  const realPath = realPaths(cases);
  const files = current.map(({ path }) =>
    [path, realPath(path), Deno.statSync(realPath(path)).mode ?? 0o644] as const
  );
  return new InPlace({ roots, files }, current, undefined, () => {});
}

/** The tests ran without the folders that lost all their files, so the user's go too. */
export function removeEmptied(cases: readonly TestCase[], before: FileSet, after: FileSet): void {
  if (before.length === after.length) return;
  const realPath = realPaths(cases);
  const roots = new Set(cases.map(({ real }) => real));
  const left = new Set(after.map(({ path }) => path));
  for (const { path } of before.filter(({ path }) => !left.has(path))) {
    try {
      for (let at = dirname(realPath(path)); outerOf(at, roots); at = dirname(at)) {
        Deno.removeSync(at);
      }
    } catch {
      // The folder is not empty, or went with another file.
    }
  }
}

/** Gives the user's file for a path in the test's folder. */
function realPaths(cases: readonly TestCase[]): (path: string) => string {
  const reals = new Map(cases.map(({ place, real }) => [place, real]));
  return (path) => {
    let place = path;
    while (!reals.has(place) && place.includes("/")) place = place.slice(0, place.lastIndexOf("/"));
    return join(reals.get(place)!, path.slice(place.length));
  };
}

/** Gives a function that saves a variant in the next free `creduce_extra_N`, and names it. */
export function extraSaver(): (files: FileSet) => string | undefined {
  let count = 0;
  const folder = () => `creduce_extra_${String(count).padStart(5, "0")}`;
  return (files) => {
    while (exists(folder())) count++;
    if (count >= MOST_EXTRAS) return undefined;
    writing(folder(), () => {
      for (const { path, bytes } of files) {
        Deno.mkdirSync(dirname(join(folder(), path)), { recursive: true });
        Deno.writeFileSync(join(folder(), path), bytes);
      }
    });
    return folder();
  };
}
