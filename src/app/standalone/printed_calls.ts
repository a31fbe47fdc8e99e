import { isAbsolute, join, relative, resolve } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { normalise } from "../../predicate/output/transcript.ts";
import { textOf } from "../../workspace/looking.ts";
import { placeInside } from "../../workspace/places.ts";
import { splitWords } from "../startup/split_words.ts";
import type { Call } from "./compiler.ts";
import { compilerOf } from "./compilers.ts";

const FOLDER_CHANGE = /^(?:g?make(?:\[\d+\])?|ninja): (Entering|Leaving) directory [`'‘](.*)['’]$/;
/** Cargo and moon quote a call that has failed. Ninja prints it on the line after its own. */
const FAILED_CALL = /process didn't exit successfully: `(.*)` \(|^failed: (.*)/;
const FAILED_TARGET = /^FAILED: /;
/** What a build tool or a shell puts before a call that it only echoes. */
const ECHO = /^(?:\[\d+\/\d+\] |libtool: compile: +|\++ |\s*Running `(?=.*`$))/;
const LAUNCHER = /(?:^|\/)(?:s?ccache|distcc|icecc|env|exec)$/;
const SETTING = /^(\w+)=(.*)$/s;
/** One simple command of a shell's line. */
const COMMAND = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|(?!\d>)[^'"\\;&|<>])+/g;

export interface PrintedCall extends Call {
  /** The build tool says that it is this one that failed. */
  readonly isBlamed?: boolean;
}

/** Where a build ran. */
export interface Location {
  /** The paths by which it knew the project's top. */
  readonly tops: readonly string[];
  /** Real folders below them that a copy lacks, and that a call must go on reading there. */
  readonly outside?: readonly string[];
}

/** The compiler calls in a build's output, and the other lines. */
export function printedCalls(run: Observation): { calls: PrintedCall[]; rest: string } {
  const location = { tops: [run.folders.workspace] };
  const calls: PrintedCall[] = [];
  const rest: string[] = [];
  for (const { bytes } of [run.stdout, run.stderr]) {
    const lines = normalise(new TextDecoder().decode(bytes)).replaceAll("\\\n", " ").split("\n");
    const folders = [run.folders.workspace];
    for (const [at, line] of lines.entries()) {
      const [, change, folder] = FOLDER_CHANGE.exec(line) ?? [];
      if (change === "Entering") folders.push(resolve(folders.at(-1)!, folder));
      if (change === "Leaving" && folders.length > 1) folders.pop();
      const quoted = FAILED_CALL.exec(line)?.slice(1).join("");
      const text = quoted ?? line.replace(ECHO, "").replace(/^([^`]*)`$/, "$1");
      const found = callsInLine(text, folders.at(-1)!, location);
      const isBlamed = quoted !== undefined || FAILED_TARGET.test(lines[at - 1] ?? "");
      calls.push(...found.map((call) => ({ ...call, isBlamed })));
      if (found.length === 0) rest.push(line);
    }
  }
  return { calls, rest: rest.join("\n") };
}

/** The calls of a compile_commands.json. */
export function listedCalls(path: string, location: Location): Call[] {
  try {
    const entries: { directory: string; arguments?: string[]; command: string }[] = JSON.parse(
      textOf(path),
    );
    return entries.flatMap(({ directory, arguments: words, command }) =>
      words ? callOf(words, directory, location) ?? [] : callsInLine(command, directory, location)
    );
  } catch (error) {
    // The file is missing or of another form, and the build's output may do without it.
    if (error instanceof SyntaxError || error instanceof TypeError) return [];
    throw error;
  }
}

/** The calls in a shell's line that starts in `folder`, as in `cd build && cc -c a.c`. */
export function callsInLine(line: string, folder: string, location: Location): Call[] {
  return (line.replace(/`[^`]*`/g, "").match(COMMAND) ?? []).flatMap((command) => {
    const words = wordsOf(command);
    if (words[0] === "cd" && words[1]) folder = resolve(folder, words[1]);
    return callOf(words, folder, location) ?? [];
  });
}

/** A compiler call that runs in the real `folder`, as one that runs in any copy. */
export function callOf(
  words: readonly string[],
  folder: string,
  { tops, outside = [] }: Location,
): Call | undefined {
  const start = words.findIndex((word) => !LAUNCHER.test(word) && !SETTING.test(word));
  const top = tops.find((top) => placeInside(top, folder) !== undefined);
  if (start < 0 || !compilerOf(words[start])) return undefined;
  if (!top) return { argv: words.slice(start), folder };
  const up = relative(folder, top) || ".";
  const moved = (word: string) =>
    outside.some((other) => word.includes(other)) ? word : word.split(top)
      .reduce((left, right) => left + (/^(?:[\\/:"]|$)/.test(right) ? up : top) + right)
      .replace(/(?<=^|^-I|=)\.\/(?=[^-])/, "");
  const [program, ...args] = words.slice(start);
  const settings = words.slice(0, start).flatMap((word) => {
    const [, name, value] = SETTING.exec(word) ?? [];
    return name ? [[name, moved(value)]] : [];
  });
  return {
    argv: [
      program.includes("/") && !isAbsolute(program) ? join(folder, program) : program,
      ...args.map(moved),
    ],
    folder: placeInside(top, folder)!,
    env: Object.fromEntries(settings),
  };
}

function wordsOf(command: string): string[] {
  try {
    return splitWords(command);
  } catch (error) {
    // Most lines of output are no commands.
    if (error instanceof Refusal) return [];
    throw error;
  }
}
