import type { SourceFile } from "../../source/file_set.ts";
import { excerpt } from "../excerpt.ts";
import { type Markup, markup } from "../html/markup.ts";
import { figure, fileCard, page, row, section } from "../html/page.ts";
import { numberCell, table } from "../html/tables.ts";
import { formatCount, formatDuration } from "../quantities.ts";
import { safeLine } from "../safe_text.ts";
import type { ListedInputs, ReportedBug, TriageSummary } from "./report.ts";
import {
  apartOf,
  commandOf,
  headline,
  moreThanListed,
  remarksOn,
  resultSize,
  roomForEach,
  statusSentence,
} from "./text.ts";

/** A triage's `report.html`. */
export function renderTriageHtml({ report, reproducers }: TriageSummary): string {
  const { bugs, status, inputs, tests, seconds, version } = report;
  const apart = apartOf(report).map((kind) => row(kind.label, listing(kind)));
  return page({
    title: headline(report),
    status,
    sentence: statusSentence(report),
    figures: [
      figure(formatCount(bugs.length), bugs.length === 1 ? "bug" : "bugs"),
      figure(formatCount(inputs), "inputs"),
      figure(formatCount(tests), "tests"),
      figure(formatDuration(seconds), "in all"),
    ],
    sections: [
      section("command", "Command", markup`<pre class="card">\n${commandOf(report)}</pre>`),
      section("bugs", "Bugs", overview(bugs)),
      ...bugs.map((bug, at) =>
        section(`bug-${bug.name}`, bug.name, details(bug, reproducers[at], roomForEach(report)))
      ),
      section(
        "apart",
        "Inputs that show no bug",
        apart.length > 0 && markup`<dl class="card">${apart}</dl>`,
      ),
    ],
    footer: `mbr ${version} · inputs.ndjson lists every input`,
  });
}

function overview(bugs: readonly ReportedBug[]): Markup | false {
  return table(
    markup`<th>Failure</th><th class="number">Inputs</th><th class="number">Reproducer</th>`,
    bugs.map((bug) => [
      markup`<td><a href="#bug-${bug.name}"><code>${safeLine(bug.title)}</code></a></td>`,
      numberCell(formatCount(bug.count)),
      numberCell(resultSize(bug)),
    ]),
  );
}

function details(bug: ReportedBug, reproducer: SourceFile | undefined, room: number): Markup {
  const link = bug.status && markup` <a href="${bug.name}/report.html">Its own report</a>`;
  return markup`<p>${remarksOn(bug, safeLine).join(" ")}${link}</p>${
    reproducer && fileCard(reproducer, excerpt(reproducer.bytes, room))
  }<dl class="card">${[
    row("Failure", bug.failure.join("\n")),
    row("Signature", bug.signature),
    row("Inputs", listing(bug)),
  ]}</dl>`;
}

function listing(inputs: ListedInputs): string {
  return inputs.examples.map(safeLine).join("\n") + moreThanListed(inputs).replace(" ", "\n");
}
