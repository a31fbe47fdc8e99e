import { renderDiff } from "../../report/diff.ts";
import { renderHtml } from "../../report/html.ts";
import { renderJson } from "../../report/json.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import { renderBatchForwarder, renderReproduceBatch } from "../../report/reproduce_batch.ts";
import { renderForwarder, renderReproduceScript } from "../../report/reproduce_script.ts";
import type { Reproduction, RunSummary } from "../../report/run_summary.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { redactSummary, secretOriginals } from "../secrets/redact_summary.ts";
import { redactorWith } from "../secrets/redactor.ts";
import { withDiffs } from "../since/as_diff.ts";
import { replaceFile } from "./durable.ts";

export interface ReportFile {
  /** From the top of the result folder. */
  readonly name: string;
  readonly content: string | readonly Uint8Array[];
  readonly isScript?: boolean;
}

export function writeReportFile(
  path: string,
  { content, isScript }: ReportFile,
  umask: number,
): void {
  replaceFile(path, content, { mode: (isScript ? 0o755 : 0o644) & ~umask });
}

/** What a run writes when it stops. */
export function* reportFiles(ofFiles: RunSummary, snapshot: Snapshot): Generator<ReportFile> {
  const { before } = snapshot;
  const redact = redactorWith(snapshot, ofFiles);
  const summary = before ? withDiffs(ofFiles, before) : ofFiles;
  const { reproduction, report, original, final } = summary;
  const { command, differsFrom = [], env = {} } = reproduction;
  const words = [...command, ...differsFrom, ...Object.values(env)];
  yield* scriptFiles(reproduction, words.some((word) => redact(word) !== word));
  yield { name: "report.json", content: renderJson(report) };
  const shown = redactSummary(summary, redact);
  yield { name: "report.md", content: renderMarkdown(shown) };
  yield { name: "report.html", content: renderHtml(shown) };
  const secret = secretOriginals(summary);
  const others = (files: FileSet) => files.filter(({ path }) => !secret.has(path));
  const content = before ? [final[0].bytes] : [...renderDiff(others(original), others(final))];
  yield { name: "reduction.diff", content };
}

/** The scripts that run the command. Those with a secret are in `state/`, and others start them. */
export function* scriptFiles(reproduction: Reproduction, hasSecret = false): Generator<ReportFile> {
  const kinds = [
    ["reproduce.sh", renderReproduceScript, renderForwarder],
    ["reproduce.cmd", renderReproduceBatch, renderBatchForwarder],
  ] as const;
  for (const [name, render, forwarder] of kinds.slice(0, Deno.build.os === "windows" ? 2 : 1)) {
    if (hasSecret) {
      yield { name: `state/${name}`, content: render(reproduction, "../"), isScript: true };
    }
    const content = hasSecret ? forwarder(`state/${name}`) : render(reproduction);
    yield { name, content, isScript: true };
  }
}
