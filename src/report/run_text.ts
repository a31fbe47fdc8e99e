import { maskFolder } from "../model/mask_folder.ts";
import type { Observation, Outcome, Output } from "../model/observation.ts";
import type { Status } from "../model/status.ts";
import { pasteable, pasteableCommand } from "./pasteable.ts";
import { counted } from "./quantities.ts";
import type { Evidence } from "./run_summary.ts";
import { safeText } from "./safe_text.ts";

const OUTPUT_LINES = 60;
const OUTPUT_COLUMNS = 240;
// deno-lint-ignore no-control-regex
const COLOUR_CODE = /\x1b\[[0-9;]*[mK]/g;
const decoder = new TextDecoder();

export const STATUS_SENTENCES: Record<Status, string> = {
  "completed": "The reduction ran to its end, and the result was confirmed.",
  "budget-exhausted": "The budget ran out. This is the best result so far.",
  "cancelled": "The run was cancelled. This is the best result so far.",
  "execution-failed": "The command could not be run any more. This is the best result so far.",
  "final-failed": "The smallest result did not fail again. This is the last one that did.",
  "baseline-failed": "The original did not fail as asked, so nothing was reduced.",
  "baseline-unstable": "The original did not fail reliably enough, so nothing was reduced.",
  "input-ignored": "The command fails the same way on empty input, so nothing was reduced.",
};

/** The commands as a reader would type them beside the files, each with its role. */
export function shownCommands({ reproduction }: Evidence): {
  readonly test: string;
  readonly differsFrom?: string;
  readonly slowerThan?: string;
  readonly requires: readonly string[];
} {
  const { command, stdin, differsFrom, slowerThan, requires = [] } = reproduction;
  // The name as typed, since the real place of a script tells a reader only the user's home.
  const typed = new Map(Object.entries(reproduction.scripts ?? {}));
  const redirection = stdin === undefined ? "" : ` < ${pasteable([stdin])}`;
  const shown = ([program, ...words]: readonly string[]) =>
    safeText(pasteableCommand([typed.get(program) ?? program, ...words]) + redirection)
      // In quotes, a shell would not take it for the home folder.
      .replace(/(?<!\S)'([\w=-]*)~(\/[\w@%+:,./=-]*)'(?!\S)/g, '$1"$$HOME"$2');
  return {
    test: shown(command),
    differsFrom: differsFrom && shown(differsFrom),
    slowerThan: slowerThan && shown(slowerThan),
    requires: requires.map(shown),
  };
}

export function outcomeSentence(outcome: Outcome): string {
  switch (outcome.kind) {
    case "exit":
      return `It exits with code ${outcome.code}`;
    case "signal":
      return `It is killed by ${outcome.signal}`;
    case "timeout":
      return "It does not end within the timeout";
    case "out-of-memory":
      return "It passes the memory limit";
    case "launch-failed":
      return "It cannot be started";
  }
}

/** What a run printed, as safe text of a readable length, without the paths of its copy. */
export function shownOutput({ stdout, stderr, folders }: Observation): string {
  const lines = (output: Output) =>
    withoutFolders(decoder.decode(output.bytes).replace(COLOUR_CODE, ""), folders).trimEnd().split(
      /\r?\n/,
    );
  const printed = [stdout, stderr].filter(({ bytes }) => bytes.length);
  return printed.flatMap((output) => ends(lines(output))).map(shortened).join("\n");
}

export function withoutFolders(text: string, { workspace, tmp }: Observation["folders"]): string {
  const relative = maskFolder(text, workspace, "<workspace>").replace(
    /(?:file:\/\/\/?)?<workspace>\//g,
    "",
  );
  return maskFolder(relative.replaceAll("<workspace>", "."), tmp, "$TMPDIR");
}

/** Compilers say what matters first, and interpreters last. */
function ends(lines: string[]): string[] {
  if (lines.length <= OUTPUT_LINES) return lines;
  const half = OUTPUT_LINES / 2;
  const gap = `[${counted(lines.length - OUTPUT_LINES, "line")} left out]`;
  return [...lines.slice(0, half), gap, ...lines.slice(-half)];
}

function shortened(line: string): string {
  const safe = safeText(line);
  return safe.length > OUTPUT_COLUMNS ? `${safe.slice(0, OUTPUT_COLUMNS)}…` : safe;
}
