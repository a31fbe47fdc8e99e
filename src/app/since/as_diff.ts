import { renderDiff } from "../../report/diff.ts";
import type { RunSummary } from "../../report/run_summary.ts";
import { treeOf } from "../../source/change_list.ts";
import { joinChunks } from "../../source/edit.ts";
import type { FileSet } from "../../source/file_set.ts";

/** Lists of changes as the diff that people read and `git apply` takes. */
function asDiff(before: FileSet, lists: FileSet): Uint8Array {
  return joinChunks([...renderDiff(before, treeOf({ before }, lists))]);
}

/** The files that lists of changes write, and the diff. */
export function resultOfChange(
  before: FileSet,
  lists: FileSet,
): { files: FileSet; diff: Uint8Array } {
  const changed = new Set(lists.map(({ path }) => path));
  const files = treeOf({ before }, lists).filter(({ path }) => changed.has(path));
  return { files, diff: asDiff(before, lists) };
}

/** What the reports of `--since` show: the whole change, and what is left of it. */
export function withDiffs(summary: RunSummary, before: FileSet): RunSummary {
  const shown = (lists: FileSet) => [{ path: "reduction.diff", bytes: asDiff(before, lists) }];
  return {
    ...summary,
    original: shown(summary.original),
    final: shown(summary.final),
    commit: summary.report.since?.commit,
    folderInCommit: summary.report.since?.folder,
    culprit: summary.report.since?.culprit,
    companions: summary.companions?.filter(({ isOutside }) => isOutside),
    survivors: [],
  };
}
