import type { FileSet, SourceFile } from "../source/file_set.ts";
import { isLockFile, isManifest } from "./markdown/install_steps.ts";
import type { Report } from "./report.ts";
import type { Evidence } from "./run_summary.ts";
import { shownOutput } from "./run_text.ts";

/** The result's files: what the command names, what its output does, the rest, and what installs. */
export function inReadingOrder(evidence: Evidence & { report?: Report }): FileSet {
  const { final, reproduction, observation, failureLines } = evidence;
  const wordsOf = (text: string) => new Set(text.split(/[\s'"=:,;()<>]+(?:\.\/)?/));
  const { command, stdin = "" } = reproduction;
  const typed = wordsOf(` ${command.join(" ")} ${stdin}`);
  for (const word of command) typed.add(word);
  const order = evidence.report?.testOrder;
  for (const { path } of order ? [order.victim, ...order.polluters] : []) typed.add(path);
  const printed = wordsOf(` ${observation ? shownOutput(observation, failureLines) : ""}`);
  const rank = ({ path }: SourceFile): number => {
    if (isLockFile(path)) return 4;
    if (isManifest(path)) return 3;
    if (typed.has(path)) return 0;
    return printed.has(path) || printed.has(path.replace(/.*\//, "")) ? 1 : 2;
  };
  return final.toSorted((a, b) => rank(a) - rank(b));
}
