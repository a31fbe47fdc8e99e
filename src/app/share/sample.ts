import { basename, isAbsolute } from "@std/path";
import { encode } from "../../source/utf8.ts";
import type { FileSet } from "../../source/file_set.ts";
import { fileTimes, milliseconds } from "../../workspace/file_times.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { scriptText } from "../filing/companions.ts";

/**
 * All that it takes to show a failure, on its way to being anonymous. Every file that may be shared
 * is among `files`, so that its support is only what is installed or ignored.
 */
export interface Sample extends Snapshot {
  /** How many of the files were reduced. They come first. */
  readonly reduced: number;
  /** What each new word stands for. Both are byte strings. */
  readonly aliases: ReadonlyMap<string, string>;
}

/** Folders of installed programs, which whoever gets a sample has too. */
const INSTALLED = /^\/(?:usr|opt|etc|lib\w*|nix|proc|dev|sys)\/|[\\/]\.?s?bin[\\/]/;

export function mayBeOwnScript(word: string): boolean {
  return isAbsolute(word) && !INSTALLED.test(word);
}

/** A result with its support files. */
export function sampleOf(result: Snapshot): Sample {
  const isPrivate = ({ isPrivate = false }) => isPrivate;
  const exported = result.support.filter((file) => !isPrivate(file));
  const shared = exported.map(({ path, source }) => ({ path, bytes: Deno.readFileSync(source) }));
  // Every file may get new words, so each counts as changed, and only the order of times stays.
  const times = [
    ...fileTimes(result, result.files.map(({ path, bytes }) => ({ path, chunks: [bytes] }))),
    ...exported.map((file) => [file.path, milliseconds(file)] as const),
  ];
  return {
    ...result,
    before: undefined,
    originals: new Map(
      times.map(([path, time]) => [path, { size: -1, digest: "", modified: time / 1000 }]),
    ),
    files: [...result.files, ...shared],
    support: result.support.filter(isPrivate),
    buildCaches: [],
    // It has to fail anywhere, and its paths are about to change.
    site: undefined,
    commands: result.commands.map(({ spliced: _, ...command }) => command),
    reduced: result.files.length,
    aliases: new Map(),
  };
}

/** The same, with the scripts that its commands name outside the copy brought into it. */
export function withScripts(sample: Sample): Sample {
  const scripts = new Map<string, FileSet[number]>();
  const placeFor = (path: string): string | undefined => {
    const text = mayBeOwnScript(path) && scriptText(path, sample);
    if (text && !scripts.has(path)) {
      const isTaken = (place: string) =>
        [...sample.files, ...scripts.values()].some((file) => file.path === place);
      let place = basename(path);
      while (isTaken(place)) place = `_${place}`;
      scripts.set(path, { path: place, bytes: encode(text) });
    }
    return scripts.get(path)?.path;
  };
  const executables = new Set(sample.executables);
  const commands = sample.commands.map((command) => {
    const [program, ...words] = command.argv;
    const args = words.map((word) => placeFor(word) ?? word);
    const place = placeFor(program);
    if (place === undefined) return { ...command, argv: [program, ...args] };
    executables.add(place);
    return { ...command, program: "copied" as const, argv: [`./${place}`, ...args] };
  });
  if (scripts.size === 0) return sample;
  return { ...sample, files: [...sample.files, ...scripts.values()], executables, commands };
}
