import { isAbsolute } from "@std/path";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { scriptText } from "../filing/companions.ts";
import { toolName } from "../filing/known_tools.ts";

const SHELL = /^(?:(?:ba|da|z|k)?sh|cmd)$/;
/** What lies between a shell's separators and brackets. Those in single quotes or `${…}` are text. */
const COMMAND = /(?:'[^'\n]*'|\$\{[^}\s]*\}|[^\n;&|()`{}])+/g;
const SUBSTITUTION = /'[^'\n]*'|\$\(([^()]*)\)/g;
const WORD = /(?:'[^'\n]*'|\S)+/g;

/** One command that a run may start, as far as its text shows. Variables are not expanded. */
export interface CommandLine {
  readonly words: readonly string[];
  /** Where it is written. Of a Makefile's lines, make may run only some. */
  readonly origin: "typed" | "script" | "makefile";
  /** Whether its program is a shell that only runs the lines which follow it in the list. */
  readonly isWrapper: boolean;
}

/** Each command, followed by the commands of its `sh -c` line, its scripts and its Makefile. */
export function commandLines(snapshot: Snapshot): CommandLine[] {
  const among = (files: readonly { path: string }[]) => {
    const paths = new Set(files.map(({ path }) => path));
    return (word = "") => paths.has(word.replace(/^\.\//, ""));
  };
  const [isReducible, isSupport] = [among(snapshot.files), among(snapshot.support)];
  const seen = new Set<string>();

  function scriptAt(words: readonly string[], at: number): string {
    const word = words[at];
    if (isShellLine(words, at)) return word;
    const isRun = at === 0 || SHELL.test(toolName(words[at - 1]));
    // A reducible script may be only the input of a tool, as in `shellcheck a.sh`.
    const mayBeScript = isAbsolute(word) || isSupport(word) || isRun && isReducible(word);
    const text = mayBeScript ? scriptText(word, snapshot) : "";
    const isShell = text.startsWith("#!")
      ? /^#!.*sh\b/.test(text)
      : isRun || /\.(?:sh|cmd|bat)$/.test(word);
    return isShell ? text : "";
  }

  function linesOf(script: string, origin: CommandLine["origin"]): CommandLine[] {
    // Scripts may call each other in a circle.
    if (seen.has(origin + script)) return [];
    seen.add(origin + script);
    return split(script).flatMap((words) => expand(words, origin));
  }

  function expand(words: readonly string[], origin: CommandLine["origin"]): CommandLine[] {
    const scripts = [...words.keys()].map((at) => scriptAt(words, at)).filter(Boolean);
    const runsMake = origin !== "makefile" && words.some((word) => /^g?make$/.test(toolName(word)));
    const isWrapper = scripts.length > 0 && SHELL.test(toolName(words[0])) &&
      !isReducible(words[1]);
    return [
      { words, origin, isWrapper },
      ...scripts.flatMap((text) => linesOf(text, origin === "typed" ? "script" : origin)),
      ...runsMake ? linesOf(scriptText("Makefile", snapshot), "makefile") : [],
    ];
  }

  return snapshot.commands.flatMap(({ argv }) => expand(argv, "typed"));
}

/** Whether a word is the line of `sh -c` or `cmd /c`. */
export function isShellLine(words: readonly string[], at: number): boolean {
  return /^(?:-\w*c|\/c)$/.test(words[at - 1] ?? "") && SHELL.test(toolName(words[at - 2] ?? ""));
}

function split(script: string): string[][] {
  // What follows `$(…)` is more of the same command, so the inner one is moved out of it.
  const inner: string[] = [];
  const outer = script.replace(/^\s*#.*/gm, "").replace(SUBSTITUTION, (text, command?: string) => {
    if (command === undefined) return text;
    inner.push(command);
    return "$";
  });
  return [...inner, outer].flatMap((text) => text.match(COMMAND) ?? [])
    .map((command) => command.match(WORD)?.map((word) => word.replace(/["']/g, "")) ?? [])
    .filter((words) => words.length > 0);
}
