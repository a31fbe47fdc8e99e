import type { Failure } from "../failure.ts";
import { findErrors, linesOf, mainFinding } from "../output/find_errors.ts";
import type { Finding } from "../output/finding.ts";
import { compileClue, findPassageLine } from "../signature/signature.ts";
import { compileTextRules } from "../rules/text_rules.ts";
import { STREAMS, type Transcript } from "../output/transcript.ts";

/** The lines of the output that tell of one error. */
export interface Passage {
  /** Absent where the output has no known form. */
  readonly finding?: Finding;
  /** The few lines above it, where some tools name the file, function or test. */
  readonly before: readonly string[];
  /** Its own lines, and the notes and frames that follow. */
  readonly lines: readonly string[];
}

const MOST = { findings: 50, passages: 4, linesBefore: 6, linesAfter: 40, lines: 300 };
const WARNING = /\bwarning(?:\[\S+\])?:|^=+ warnings summary/i;

/**
 * The passages of the failure that is kept. Where only a script knows which error that is, the
 * first few stand for it, and where none has a known form, the whole output does.
 */
export function keptPassages(transcript: Transcript, failure: Failure): Passage[] {
  const lines = { stderr: linesOf(transcript.stderr), stdout: linesOf(transcript.stdout) };
  const findings = findErrors(transcript);
  const { report, passage: [first] = [] } = failure.signature ?? {};
  const anchor = !report && first && findPassageLine(first, transcript);
  if (anchor) {
    const { stream, at } = anchor;
    const own = findings.find((finding) => finding.stream === stream && finding.line === at);
    return [{
      ...passage({ stream, line: at, end: at + 1 }, findings, lines[stream]),
      finding: own,
    }];
  }
  if (findings.length === 0) {
    return STREAMS.map((stream) => ({
      before: [],
      lines: bothEnds(lines[stream].filter((line) => !WARNING.test(line))),
    }));
  }
  const main = mainFinding(findings)!;
  const passageOf = (finding: Finding): Passage => ({
    ...passage(finding, findings, lines[finding.stream]),
    finding,
  });
  const all = [...new Set([main, ...findings.slice(0, MOST.findings)])].map(passageOf);
  const kept = all.filter(compileIsKept(failure, transcript));
  if (failure.signature && kept.length > 0) return kept.slice(0, 1);
  return (kept.length > 0 ? kept : all.filter(({ finding }) => finding!.rank === main.rank))
    .slice(0, MOST.passages);
}

function passage(
  { stream, line, end }: Pick<Finding, "stream" | "line" | "end">,
  all: readonly Finding[],
  lines: readonly string[],
): Passage {
  const siblings = all.filter((other) => other.stream === stream);
  const previous = siblings.findLast((other) => other.end <= line);
  const next = siblings.find((other) => other.line >= end);
  const start = Math.max(previous?.end ?? 0, line - MOST.linesBefore);
  const after = lines.slice(end, Math.min(next?.line ?? Infinity, end + MOST.linesAfter));
  const warning = after.findIndex((text) => WARNING.test(text));
  return {
    before: lines.slice(start, line).filter((text) => !WARNING.test(text)),
    lines: [...bothEnds(lines.slice(line, end)), ...warning < 0 ? after : after.slice(0, warning)],
  };
}

function bothEnds(lines: readonly string[]): readonly string[] {
  const half = MOST.lines / 2;
  return lines.length <= MOST.lines ? lines : [...lines.slice(0, half), ...lines.slice(-half)];
}

function compileIsKept(
  { signature, rules }: Failure,
  transcript: Transcript,
): (passage: Passage) => boolean {
  if (signature?.report) {
    const { family, clues } = signature.report;
    const fits = compileClue(clues[0].pattern);
    return ({ finding }) => finding?.family === family && fits(finding.clues[0].text);
  }
  const searches = (signature?.rules ?? rules.text ?? [])
    .filter(({ kind }) => kind !== "not-contains")
    .map((rule) => compileTextRules({ ...rules, text: [rule] }));
  const { outcome, truncated } = transcript;
  return ({ lines }) => {
    const text = lines.join("\n");
    return searches.some((whyNot) => !whyNot({ outcome, truncated, stdout: text, stderr: text }));
  };
}
