import type { Failure } from "../failure.ts";
import { findErrors, linesOf, mainFinding } from "../output/find_errors.ts";
import type { Finding } from "../output/finding.ts";
import { compileClue } from "../signature/signature.ts";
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
  if (findings.length === 0) {
    return STREAMS.map((stream) => ({
      before: [],
      lines: bothEnds(lines[stream].filter((line) => !WARNING.test(line))),
    }));
  }
  const main = mainFinding(findings)!;
  const passageOf = (finding: Finding) => passage(finding, findings, lines[finding.stream]);
  const all = [...new Set([main, ...findings.slice(0, MOST.findings)])].map(passageOf);
  const kept = all.filter(compileIsKept(failure, transcript));
  if (failure.signature && kept.length > 0) return kept.slice(0, 1);
  return (kept.length > 0 ? kept : all.filter(({ finding }) => finding!.rank === main.rank))
    .slice(0, MOST.passages);
}

function passage(finding: Finding, all: readonly Finding[], lines: readonly string[]): Passage {
  const { stream, line, end } = finding;
  const siblings = all.filter((other) => other.stream === stream);
  const at = siblings.indexOf(finding);
  const start = Math.max(siblings[at - 1]?.end ?? 0, line - MOST.linesBefore);
  const after = lines.slice(
    end,
    Math.min(siblings[at + 1]?.line ?? Infinity, end + MOST.linesAfter),
  );
  const warning = after.findIndex((text) => WARNING.test(text));
  return {
    finding,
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
