import type { Status } from "../../model/status.ts";
import { safeJson } from "../../report/json.ts";
import { renderTriageHtml } from "../../report/triage/html.ts";
import { renderTriageMarkdown } from "../../report/triage/markdown.ts";
import {
  APART,
  type Apart,
  type ReportedBug,
  TRIAGE_FORMAT,
  type TriageSummary,
} from "../../report/triage/report.ts";
import { exportUmask } from "../../workspace/export_view.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { VERSION } from "../api/version.ts";
import { Log } from "../store/log.ts";
import { replaceKeepingEdits } from "../store/own_files.ts";
import { writeReportFile } from "../store/report_files.ts";
import type { Context } from "./context.ts";
import { named } from "./options.ts";
import { type Result, resultOf } from "./results.ts";
import type { Group, Verdict } from "./triage_folder.ts";

/** `inputs.ndjson` has them all. */
const MOST_LISTED = 10;

/** All that the reports say. `notRun` counts the inputs that wait. */
export function summarize(status: Status, notRun: number, context: Context): TriageSummary {
  const { folder, plan: { options }, meter, redact } = context;
  const tallies = new Map<Verdict, { count: number; examples: string[] }>();
  const tallyOf = (verdict: Verdict) => tallies.get(verdict) ?? { count: 0, examples: [] };
  let inputs = notRun;
  for (const [{ path, isFound }, verdict] of folder.members()) {
    if (isFound) continue;
    const { count, examples } = tallyOf(verdict);
    const first = [...examples, path].sort().slice(0, MOST_LISTED);
    tallies.set(verdict, { count: count + 1, examples: first });
    inputs++;
  }
  const listed = (verdict: Verdict) => {
    const { count, examples } = tallyOf(verdict);
    return { count, examples: examples.map(redact) };
  };
  const bugs = folder.bugs.map((group) => {
    const result = resultOf(folder, group);
    return { bug: { ...describeBug(group, result, context), ...listed(group.id) }, result };
  }).sort(({ bug: a }, { bug: b }) => b.count - a.count || (a.name < b.name ? -1 : 1));
  const kinds = (Object.keys(APART) as Apart[]).filter((kind) => tallies.has(kind));
  return {
    report: {
      format: TRIAGE_FORMAT,
      kind: "triage",
      version: VERSION,
      status,
      command: named(options.command, "{}").map(redact),
      stdin: Boolean(options.stdin),
      inputs,
      notRun,
      tests: meter.tests,
      seconds: meter.seconds,
      bugs: bugs.map(({ bug }) => bug),
      apart: Object.fromEntries(kinds.map((kind) => [kind, listed(kind)])),
    },
    reproducers: bugs.map(({ result }) => result?.report?.withheld ? undefined : result?.file),
  };
}

export function describeBug(
  group: Group,
  result: Result | undefined,
  { folder, redact }: Context,
): Omit<ReportedBug, "count" | "examples"> {
  const { id, parent = id, name = `bug-${id + 1}`, symptom, seed, problem } = group;
  const earlier = folder.bugs.find((other) =>
    other.id < id && (other.parent ?? other.id) === parent
  );
  return {
    name,
    title: redact(symptom.title),
    failure: symptom.lines.map(redact),
    signature: result?.report?.signature ? redact(result.report.signature) : undefined,
    status: result?.report?.status,
    problem: problem && redact(problem),
    sameSymptomAs: earlier?.name,
    original: seed && { path: seed.isFound ? undefined : redact(seed.path), bytes: seed.bytes },
    reproducer: result &&
      { path: `${name}/reduced/${result.file.path}`, bytes: result.file.bytes.length },
    tests: result?.report?.tests.executed ?? 0,
  };
}

export function writeReports(summary: TriageSummary, { folder, meter, redact }: Context): void {
  const umask = folder.stored.umask | exportUmask(folder.snapshot);
  const staging = folder.state("report.new");
  const publish = (name: string) => {
    const { notice } = replaceKeepingEdits(
      folder.path,
      name,
      staging,
      folder.state("written.json"),
    );
    if (notice) meter.notice(notice);
  };
  const pages = {
    "report.json": safeJson(summary.report),
    "report.md": renderTriageMarkdown(summary),
    "report.html": renderTriageHtml(summary),
  };
  for (const [name, content] of Object.entries(pages)) {
    writeReportFile(staging, { name, content }, umask);
    publish(name);
  }
  removeTree(staging);
  const list = new Log(staging, 0o644 & ~umask);
  try {
    for (const [{ path, isFound }, verdict] of folder.members()) {
      const place = typeof verdict === "number"
        ? { bug: folder.groups[verdict].name }
        : { apart: verdict };
      if (!isFound) list.add(safeJson({ path: redact(path), ...place }, 0).trimEnd());
    }
  } finally {
    list.close();
  }
  publish("inputs.ndjson");
}
