import { maskFolder } from "../model/mask_folder.ts";
import type { Observation, Outcome } from "../model/observation.ts";
import type { Status } from "../model/status.ts";
import { pasteable, pasteableCommand } from "./pasteable.ts";
import { counted } from "./quantities.ts";
import type { Evidence, OutputLines } from "./run_summary.ts";
import { safeText } from "./safe_text.ts";

const OUTPUT_LINES = 60;
/** Output of up to this many lines is shown whole. */
const SHORT_OUTPUT = 30;
const CONTEXT_LINES = 10;
/** A runner ends with its summary. */
const LAST_LINES = 3;
const MOST_PLACES = 2;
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
    shownCommand([typed.get(program) ?? program, ...words]) + safeText(redirection);
  return {
    test: shown(command),
    differsFrom: differsFrom && shown(differsFrom),
    slowerThan: slowerThan && shown(slowerThan),
    requires: requires.map(shown),
  };
}

export function shownCommand(words: readonly string[]): string {
  return safeText(pasteableCommand(words))
    // In quotes, a shell would not take it for the home folder.
    .replace(/(?<!\S)'([\w=-]*)~(\/[\w@%+:,./=-]*)'(?!\S)/g, '$1"$$HOME"$2');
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
export function shownOutput(run: Observation, failure: readonly OutputLines[] = []): string {
  const printed = (["stdout", "stderr"] as const).filter((stream) => run[stream].bytes.length);
  const distinct = new Map(failure.map((place) => [`${place.stream}${place.line}`, place]));
  const places = [...distinct.values()].slice(0, MOST_PLACES);
  return printed.flatMap((stream) => {
    const text = decoder.decode(run[stream].bytes).replace(COLOUR_CODE, "");
    const lines = withoutFolders(text, run.folders).trimEnd().split(/\r?\n/);
    const isWhole = failure.length === 0 || lines.length <= SHORT_OUTPUT;
    return isWhole ? ends(lines) : around(lines, places.filter((one) => one.stream === stream));
  }).map(shortened).join("\n");
}

/** Of a long error, such as one with a deep stack, only the ends stay. */
function around(lines: string[], places: readonly OutputLines[]): string[] {
  const isShown = (at: number) =>
    at >= lines.length - LAST_LINES ||
    places.some(({ line, end }) =>
      line - CONTEXT_LINES <= at && at < end + CONTEXT_LINES &&
      (at < line + 2 * CONTEXT_LINES || at >= end - CONTEXT_LINES)
    );
  const shown: string[] = [];
  let next = 0;
  for (const [at, text] of lines.entries()) {
    if (!isShown(at)) continue;
    shown.push(...at - next > 1 ? [gap(at - next)] : lines.slice(next, at), text);
    next = at + 1;
  }
  return shown;
}

function gap(lines: number): string {
  return `[${counted(lines, "line")} left out]`;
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
  return [...lines.slice(0, half), gap(lines.length - OUTPUT_LINES), ...lines.slice(-half)];
}

function shortened(line: string): string {
  const safe = safeText(line);
  return safe.length > OUTPUT_COLUMNS ? `${safe.slice(0, OUTPUT_COLUMNS)}…` : safe;
}
