import { counted, formatBytes, formatCount, formatDuration } from "../quantities.ts";
import { shownCommand } from "../run_text.ts";
import {
  APART,
  type Apart,
  type ListedInputs,
  type ReportedBug,
  type TriageReport,
} from "./report.ts";

/** The characters that the reproducers of a report get, all together and each. */
const ROOM = { all: 40_000, each: 4000 };

const SENTENCES: Record<string, string> = {
  "completed": "Every input was run.",
  "baseline-failed": "Every input was run, and none shows a bug.",
  "budget-exhausted": "The budget ran out. These are the best results so far.",
  "cancelled": "The triage was cancelled. These are the best results so far.",
  "execution-failed": "The triage could not go on. These are the best results so far.",
};

/** `5 bugs in 1,000 inputs`. */
export function headline({ bugs, inputs }: TriageReport): string {
  return `${counted(bugs.length, "bug")} in ${counted(inputs, "input")}`;
}

export function statusSentence({ status, notRun }: TriageReport): string {
  return SENTENCES[status] + (notRun ? ` Not run yet: ${counted(notRun, "input")}.` : "");
}

export function costOf({ tests, seconds }: TriageReport): string {
  return `${counted(tests, "test")} and ${formatDuration(seconds)}`;
}

export function commandOf({ command, stdin }: TriageReport): string {
  return shownCommand(command).replaceAll("'{}'", "{}") + (stdin ? " < {}" : "");
}

export function roomForEach({ bugs }: TriageReport): number {
  return Math.min(ROOM.each, ROOM.all / bugs.length);
}

/** `12 B`, `80 B so far` or `not reduced`. */
export function resultSize(
  { reproducer, status }: Pick<ReportedBug, "reproducer" | "status">,
): string {
  if (!reproducer) return "not reduced";
  const isFinal = status === "completed" || status === "final-failed";
  return formatBytes(reproducer.bytes) + (isFinal ? "" : " so far");
}

/** What else a reader must know of a bug. `code` marks up the user's text. */
export function remarksOn(bug: ReportedBug, code: (text: string) => string = String): string[] {
  const { count, original, problem, sameSymptomAs, reproducer } = bug;
  return [
    ...count === 0 ? ["No input shows it: it turned up while another bug was reduced."] : [],
    ...original?.path && reproducer
      ? [`Reduced from ${code(original.path)} (${formatBytes(original.bytes)}).`]
      : [],
    ...sameSymptomAs
      ? [`It fails like ${code(sameSymptomAs)}, on unlike input, so the two may be one bug.`]
      : [],
    ...problem ? [`Its reduction cannot go on: ${code(problem)}`] : [],
  ];
}

/** Each kind of input that shows no bug, with a label such as `3 hanging`. */
export function apartOf({ apart }: TriageReport): (ListedInputs & { label: string })[] {
  return Object.entries(apart).map(([kind, listed]) => (
    { ...listed, label: `${formatCount(listed.count)} ${APART[kind as Apart]}` }
  ));
}

export function moreThanListed({ count, examples }: ListedInputs): string {
  return count > examples.length ? ` and ${formatCount(count - examples.length)} more` : "";
}
