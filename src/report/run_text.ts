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
const MOST_PLACES = 3;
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
  return printed.flatMap((stream) => {
    const text = decoder.decode(run[stream].bytes).replace(COLOUR_CODE, "");
    const lines = withoutFolders(text, run.folders).trimEnd().split(/\r?\n/);
    const isWhole = failure.length === 0 || lines.length <= SHORT_OUTPUT;
    return isWhole ? ends(lines) : around(lines, failure.filter((one) => one.stream === stream));
  }).map(shortened).join("\n");
}

function around(lines: string[], failure: readonly OutputLines[]): string[] {
  const spans = failure.map(({ line, end }) => [line - CONTEXT_LINES, end + CONTEXT_LINES])
    .sort(([a], [b]) => a - b).slice(0, MOST_PLACES);
  const shown: string[] = [];
  let done = 0;
  for (const [from, to] of [...spans, [lines.length - LAST_LINES, lines.length]]) {
    const start = Math.min(from, lines.length);
    if (start > done + 1) {
      shown.push(gap(start - done));
      done = start;
    }
    shown.push(...ends(lines.slice(done, to), OUTPUT_LINES / Math.max(1, spans.length - 1)));
    done = Math.max(done, to);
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
function ends(lines: string[], most = OUTPUT_LINES): string[] {
  if (lines.length <= most) return lines;
  return [...lines.slice(0, most / 2), gap(lines.length - most), ...lines.slice(-most / 2)];
}

function shortened(line: string): string {
  const safe = safeText(line);
  return safe.length > OUTPUT_COLUMNS ? `${safe.slice(0, OUTPUT_COLUMNS)}…` : safe;
}
