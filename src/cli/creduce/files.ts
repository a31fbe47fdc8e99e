import { basename, dirname, isAbsolute, join, relative, resolve, SEPARATOR } from "@std/path";
import { writing } from "../../app/store/durable.ts";
import { InPlace } from "../../app/store/in_place.ts";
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
  readonly mode: number;
  /** What to hand to the reducer, which follows no symlink. */
  readonly path: string;
  /** Its path in the test's folder. */
  readonly place: string;
}

export function testCase(typed: string): TestCase {
  const hint = "the form is: creduce [flags] TEST FILE...";
  if (!exists(typed)) throw new Refusal(`${typed} does not exist`, { hint });
  const real = realFile(typed);
  if (!real) {
    throw new Refusal(`${typed} is not a file`, {
      hint: "to reduce a folder, run: mbr FOLDER --expect 0 -- TEST",
    });
  }
  const path = Deno.lstatSync(typed).isSymlink ? real : resolve(typed);
  const place = belowHere(path) ?? belowHere(real) ?? basename(real);
  return { typed, real, mode: Deno.statSync(real).mode ?? 0o644, path, place };
}

export function realFile(path: string): string | undefined {
  try {
    return Deno.statSync(path).isFile ? Deno.realPathSync(path) : undefined;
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
    const backup = `${typed}.orig`;
    if (exists(backup)) continue;
    try {
      Deno.copyFileSync(real, `${backup}.new`);
      Deno.renameSync(`${backup}.new`, backup);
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
  const files = cases.map(({ place, real, mode }) => [place, real, mode] as const);
  return new InPlace({ roots, files }, current, undefined, () => {});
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
