import { describeConfinement } from "../model/confinement.ts";
import type { Observation } from "../model/observation.ts";
import type { TestId } from "../model/test_order.ts";
import { describeTiming } from "../model/timing.ts";
import { codeBlock, codeSpan, codeSpans } from "./markdown/code.ts";
import { describeCulprit } from "./culprit.ts";
import { installSteps } from "./markdown/install_steps.ts";
import { testCase } from "./markdown/test_case.ts";
import { counted, formatBytes, formatChange, formatDuration } from "./quantities.ts";
import { rateSentence } from "./rate_text.ts";
import type { Report } from "./report.ts";
import type { Environment, Evidence, RunSummary } from "./run_summary.ts";
import {
  outcomeSentence,
  shownCommand,
  shownCommands,
  shownOutput,
  STATUS_SENTENCES,
} from "./run_text.ts";
import { safeText } from "./safe_text.ts";

const NOT_INCLUDED = "Installed dependencies and files that git ignores are not included.";
const BESIDES = "Besides keywords and the names and flags of common tools";
const MOST_STAYED = 500;

/** `report.md`: the body of a bug report. All of the user's text stands in code spans or blocks. */
export function renderMarkdown(summary: RunSummary): string {
  const { report } = summary;
  return [...orderSection(report), page(summary, closing(report))].join("\n\n");
}

function* orderSection({ testOrder }: Report): Generator<string> {
  if (!testOrder) return;
  const { victim, polluters, command } = testOrder;
  const named = ({ path, name }: TestId) => `${codeSpan(name)} in ${codeSpan(path)}`;
  yield "### Test order";
  if (command) yield codeBlock(shownCommand(command), "sh");
  yield `${named(victim)} passes alone, and fails after ${polluters.map(named).join(" and ")}.` +
    (command ? " The command above runs just these in the original project." : "");
}

/** What a shared result may still give away. */
interface Remains {
  readonly stayed: readonly string[];
  /** The paths of binary files. */
  readonly unreadable: readonly string[];
  /** It was tested with installed or ignored files. */
  readonly isIncomplete: boolean;
}

/** The report in `share/`. It has nothing of the run, since even a signature quotes the original. */
export function renderSharedMarkdown(
  evidence: Evidence,
  { stayed, unreadable, isIncomplete }: Remains,
  version: string,
): string {
  return page(evidence, [
    `Reduced and anonymized by mbr ${version}. That is no guarantee that nothing private is left.`,
    stayed.length
      ? `${BESIDES}, these words of the original had to stay: ${codeSpans(stayed, MOST_STAYED)}.`
      : `${BESIDES}, no word of the original had to stay.`,
    ...unreadable.length
      ? [`Any word may be left in a binary file: ${codeSpans(unreadable)}.`]
      : [],
    ...isIncomplete
      ? [`${NOT_INCLUDED} The failure needs some, and the output may quote them.`]
      : [],
  ]);
}

function page(evidence: Evidence, ending: Iterable<string>): string {
  const { commit, folderInCommit, culprit } = evidence;
  const where = folderInCommit ? `The folder ${codeSpan(folderInCommit)} of commit` : "Commit";
  return [
    "### Test case",
    ...culprit ? [`The fault is in ${describeCulprit(culprit, codeSpan)}.`] : [],
    ...commit ? [`${where} ${codeSpan(commit)} with this change:`] : [],
    ...testCase(evidence),
    "### How to reproduce",
    ...commandSections(evidence),
    ...environmentSection(evidence.environment),
    "---",
    ...ending,
  ].join("\n\n") + "\n";
}

function* commandSections(evidence: Evidence): Generator<string> {
  const { final, companions = [], reproduction, observation, reference, stack, timing } = evidence;
  const { test, differsFrom, slowerThan, requires } = shownCommands(evidence);
  const steps = installSteps([...final, ...companions]);
  if (reproduction.privateFolder && steps.length === 0) yield NOT_INCLUDED;
  yield codeBlock([...steps, test].join("\n"), "sh");
  const names = Object.entries(reproduction.env ?? {}).map(([name, value]) =>
    evidence.showsValues ? `${name}=${value}` : name
  );
  if (names.length) yield `It needs these variables set: ${codeSpans(names)}.`;
  yield* behaviour(observation, evidence.failureLines);
  if (stack) yield* ["A debugger shows this stack:", codeBlock(shownOutput(stack), "text")];
  if (slowerThan && timing) {
    yield* [`It takes ${describeTiming(timing)} for this command:`, codeBlock(slowerThan, "sh")];
  }
  if (differsFrom) {
    yield* ["This command behaves differently:", codeBlock(differsFrom, "sh")];
    yield* behaviour(reference);
  }
  if (requires.length) yield* ["These succeed:", codeBlock(requires.join("\n"), "sh")];
}

function* behaviour(
  observation: Observation | undefined,
  failure?: Evidence["failureLines"],
): Generator<string> {
  if (!observation) return;
  const output = shownOutput(observation, failure);
  yield `${outcomeSentence(observation.outcome)}, and prints${output ? ":" : " nothing."}`;
  if (output) yield codeBlock(output, "text");
}

function* environmentSection({ system, tools = [] }: Partial<Environment> = {}): Generator<string> {
  const rows = [...tools, ...system ? [{ tool: "system", version: system }] : []];
  if (rows.length === 0) return;
  const width = Math.max(...rows.map(({ tool }) => tool.length)) + 1;
  const lines = rows.map(({ tool, version }) => `${`${tool}:`.padEnd(width)} ${version}`);
  yield* ["### Environment", codeBlock(safeText(lines.join("\n")), "text")];
}

function* closing(report: Report): Generator<string> {
  const { original, final, tests, seconds, status, version, since } = report;
  const [from, to] = since
    ? [
      formatChange(since.originalHunks, original.files),
      formatChange(since.finalHunks, final.files),
    ]
    : [formatBytes(original.bytes), formatBytes(final.bytes)];
  const rate = rateSentence(report);
  if (rate) yield rate;
  if (report.build) {
    yield `The file stands for the one compiler call that fails in ${
      codeSpan(shownCommand(report.build))
    }, with the project's code that it needs written in.`;
  }
  yield `Reduced from ${from} to ${to} by mbr ` +
    `${version}, in ${counted(tests.executed, "test")} and ${formatDuration(seconds)}.` +
    (status === "completed" ? "" : ` ${STATUS_SENTENCES[status]}`);
  const details = [...runDetails(report)];
  // These are for whoever reduces it again, so a tracker shows them folded.
  if (details.length) {
    yield* ["<details><summary>About the reduction</summary>", ...details, "</details>"];
  }
}

function* runDetails(report: Report): Generator<string> {
  const { signature, confinement, otherFailures, passFaults = [] } = report;
  if (signature) yield* ["The failure that it kept:", codeBlock(safeText(signature), "text")];
  if (confinement) yield `The tests were ${describeConfinement(confinement)}.`;
  if (otherFailures.length) {
    yield "Other failures found on the way:";
    yield otherFailures.map(({ signature, path, bytes }) =>
      `- ${codeSpan(path)} (${formatBytes(bytes)}): ${codeSpan(signature)}`
    ).join("\n");
  }
  for (const { pass, message } of passFaults) {
    yield `mbr's pass ${codeSpan(pass)} failed and was set aside: ${codeSpan(message)}`;
  }
}
