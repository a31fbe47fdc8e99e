import { codeBlock, codeSpan, codeSpans } from "../markdown/code.ts";
import { reducedFile } from "../markdown/test_case.ts";
import { counted, formatCount } from "../quantities.ts";
import { safeText } from "../safe_text.ts";
import type { ReportedBug, TriageSummary } from "./report.ts";
import {
  apartOf,
  commandOf,
  costOf,
  headline,
  moreThanListed,
  remarksOn,
  resultSize,
  roomForEach,
  statusSentence,
} from "./text.ts";

/** A triage's `report.md`. All of the user's text stands in code spans or blocks. */
export function renderTriageMarkdown({ report, reproducers }: TriageSummary): string {
  const { bugs, version } = report;
  const apart = apartOf(report);
  return [
    `## ${headline(report)}`,
    statusSentence(report),
    codeBlock(commandOf(report), "sh"),
    ...bugs.length ? [overview(bugs)] : [],
    ...bugs.flatMap((bug, at) => [
      `### ${codeSpan(bug.name)}`,
      codeBlock(safeText(bug.failure.join("\n")), "text"),
      ...reproducers[at] ? reducedFile(reproducers[at], roomForEach(report)) : [],
      [
        ...bug.count ? [`It shows in ${counted(bug.count, "input")}.`] : [],
        ...remarksOn(bug, codeSpan),
        ...bug.status ? [`[Its own report](${bug.name}/report.md) is ready to file.`] : [],
      ].join(" "),
    ]),
    ...apart.length ? ["### Inputs that show no bug"] : [],
    ...apart.map((kind) => `${kind.label}: ${codeSpans(kind.examples)}${moreThanListed(kind)}`),
    "---",
    `Triaged by mbr ${version} in ${costOf(report)}. \`inputs.ndjson\` lists every input.`,
  ].join("\n\n") + "\n";
}

/** A title stays out of it: a cell ends at any `|`, and no escape for that is safe in every parser. */
function overview(bugs: readonly ReportedBug[]): string {
  const rows = bugs.map((bug) => [codeSpan(bug.name), formatCount(bug.count), resultSize(bug)]);
  return [["Bug", "Inputs", "Reproducer"], ["---", "--:", "--:"], ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
