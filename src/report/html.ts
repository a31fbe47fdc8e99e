import { describeConfinement } from "../model/confinement.ts";
import type { TestId } from "../model/test_order.ts";
import { describeTiming } from "../model/timing.ts";
import type { FileSet } from "../source/file_set.ts";
import { abbreviated, describeCulprit } from "./culprit.ts";
import { excerpt } from "./excerpt.ts";
import { sizeChart } from "./html/chart.ts";
import { markedOriginal } from "./html/original.ts";
import { figure, fileCard, page, row, section } from "./html/page.ts";
import { otherFailureTable, passTable, workerTable } from "./html/tables.ts";
import { type Markup, markup } from "./html/markup.ts";
import { counted, formatBytes, formatCount, formatDuration, formatRemoved } from "./quantities.ts";
import { inReadingOrder } from "./reading_order.ts";
import type { Report } from "./report.ts";
import type { RunSummary } from "./run_summary.ts";
import { rateSentence } from "./rate_text.ts";
import {
  outcomeSentence,
  shownCommand,
  shownCommands,
  shownOutput,
  STATUS_SENTENCES,
} from "./run_text.ts";
import { safeLine } from "./safe_text.ts";

const RESULT_ROOM = 100_000;
const RESULT_FILES = 100;

/** `report.html`: one file of bounded size, with no script and nothing to fetch. */
export function renderHtml(summary: RunSummary): string {
  const { report, original, survivors } = summary;
  const { origins = [] } = report;
  return page({
    title: titleOf(original),
    status: report.status,
    sentence: [STATUS_SENTENCES[report.status], rateSentence(report)].join(" ").trim(),
    figures: figures(report),
    sections: [
      section("order", "Test order", testOrder(report)),
      section("result", "Result", resultFiles(summary)),
      section("decoded", "Decoded", decodedFiles(summary)),
      section("failure", "The failure", failure(summary)),
      section(
        "original",
        "Where it is in the original",
        survivors.length + origins.length > 0 && markedOriginal(original, survivors, origins),
      ),
      section("size", "Size against tests", sizeChart(report)),
      section("passes", "Gain and cost by pass", passTable(report.passes)),
      section("workers", "Workers", workerTable(report.workers)),
      section("others", "Other failures found on the way", otherFailureTable(report.otherFailures)),
    ],
    footer:
      `mbr ${report.version} · original ${report.original.fnv1a} · result ${report.final.fnv1a}`,
  });
}

function titleOf(files: FileSet): string {
  if (files.length === 1) return safeLine(files[0].path);
  const top = `${files[0].path.split("/")[0]}/`;
  const together = files.every(({ path }) => path.startsWith(top));
  return counted(files.length, "file") + (together ? ` in ${safeLine(top)}` : "");
}

function figures({ original, final, tests, seconds }: Report): (Markup | false)[] {
  const several = original.files > 1;
  return [
    figure(formatBytes(final.bytes), `from ${formatBytes(original.bytes)}`),
    several && figure(counted(final.files, "file"), `from ${formatCount(original.files)}`),
    figure(formatRemoved(original.bytes, final.bytes), "removed"),
    figure(formatCount(tests.executed), `tests, and ${formatCount(tests.cached)} cached`),
    figure(formatDuration(seconds), "in all"),
  ];
}

function testOrder({ testOrder }: Report): Markup | false {
  if (!testOrder) return false;
  const { victim, polluters, command } = testOrder;
  const tests = (ids: readonly TestId[]) =>
    ids.map(({ path, name }) => safeLine(`${name} (${path})`)).join("\n");
  return markup`<dl class="card">${[
    row("Command", command && shownCommand(command)),
    row("Passes alone", tests([victim])),
    row("Fails after", tests(polluters)),
  ]}</dl>`;
}

function resultFiles(summary: RunSummary): Markup {
  const { original, report } = summary;
  const files = inReadingOrder(summary);
  const origins = Map.groupBy(report.origins ?? [], ({ file }) => file);
  let room = RESULT_ROOM;
  const cards = files.slice(0, RESULT_FILES).map(({ path, bytes }) => {
    const part = excerpt(bytes, summary.withheld?.has(path) ? 0 : room);
    room -= part.text.length;
    const notes = new Map(
      origins.get(path)?.map(({ line, originalFile, originalLine }) => [
        line,
        original.length > 1 ? `${safeLine(originalFile)}:${originalLine}` : `line ${originalLine}`,
      ]),
    );
    return fileCard({ path, bytes }, part, notes);
  });
  const more = files.length - RESULT_FILES;
  const { since } = report;
  const history = since?.culprit &&
    markup`<p>The fault is in ${safeLine(describeCulprit(since.culprit))}. This applies to commit ${
      abbreviated(since.commit)
    }:</p>`;
  const build = report.build &&
    markup`<p>From the compiler call that fails in <code>${shownCommand(report.build)}</code>:</p>`;
  return markup`${history ?? build ?? false}${cards}${
    more > 0 && markup`<p>And ${counted(more, "more file")} in reduced/.</p>`
  }`;
}

function decodedFiles({ decoded = [] }: RunSummary): Markup | false {
  let room = RESULT_ROOM;
  const cards = decoded.slice(0, RESULT_FILES).map((file) => {
    const part = excerpt(file.bytes, room);
    room -= part.text.length;
    return fileCard(file, part);
  });
  return cards.length > 0 && markup`${cards}`;
}

function failure(summary: RunSummary): Markup {
  const { report, observation, stack, environment } = summary;
  const { test, differsFrom, requires } = shownCommands(summary);
  return markup`<dl class="card">${[
    row("Command", test),
    row("Differs from", differsFrom),
    row("Time", report.timing && describeTiming(report.timing)),
    row("Requires", requires.join("\n")),
    row("Signature", report.signature),
    observation && markup`<dt>Outcome</dt><dd>${outcomeSentence(observation.outcome)}.</dd>`,
    observation && row("Output", shownOutput(observation, summary.failureLines)),
    stack && row("Stack", shownOutput(stack)),
    row("Tools", environment?.tools.map(({ version }) => version).join("\n")),
    row("System", environment?.system),
    row("Tests", report.confinement && describeConfinement(report.confinement)),
  ]}</dl>`;
}
