import { isDiagnostic } from "../contrast/anchor.ts";
import { withoutLead } from "../contrast/line_patterns.ts";
import { type Line, readLines, STAMP } from "../contrast/lines.ts";
import { readRoles } from "../contrast/roles.ts";
import { general } from "../formats/general.ts";
import { escapeRegex, maskClue } from "../masking/mask.ts";
import { varyingWordsOf } from "../masking/varying_words.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { findErrors } from "../output/find_errors.ts";
import type { Finding } from "../output/finding.ts";
import { shorten, type Transcript } from "../output/transcript.ts";
import { compileClue, type Signature } from "./signature.ts";

/** A masked message, and how many errors of the original have it. */
export interface ErrorKind {
  readonly pattern: string;
  readonly count: number;
}

/** Among more errors than this, a kind is known by its first word, such as a linter's code. */
const MANY = 100;
const ANY = "[^]*";

/**
 * The errors of a run, less closing lines such as `Elaboration failed`, which come and go, and JSON
 * of which no format knows how many errors it holds.
 */
export function countedErrors(transcript: Transcript): Finding[] {
  const records = placesOf(readLines(transcript).filter(({ record }) => record));
  return findErrors(transcript).filter(({ family, rank, stream, line, clues: [{ text }] }) =>
    !(family === general.name && records.has(`${stream} ${line}`)) &&
    (rank !== "vague" || !/^(?:\w+ ){1,2}failed\W*$/i.test(text) || /assert/i.test(text))
  );
}

function placesOf(lines: readonly Line[]): Set<string> {
  return new Set(lines.map(({ stream, at }) => `${stream} ${at}`));
}

/** The kinds of error in some runs of the original, each with its highest count. */
export function errorKinds(
  transcripts: readonly Transcript[],
  vocabulary: Vocabulary,
  signature?: Signature,
): ErrorKind[] {
  const runs = transcripts.map(countedErrors);
  const most = new Map<string, number>();
  for (const [run, findings] of runs.entries()) {
    const messages = placesOf(
      readRoles(transcripts[run], vocabulary, []).filter(({ role }) => role === "message"),
    );
    const counts = new Map<string, number>();
    for (const [index, finding] of findings.entries()) {
      const { clues: [message], rank, stream, line } = finding;
      // A heading such as `FAIL a > b` sounds like an error too, but changes with the names in it.
      const isLoose = findings.length > MANY ||
        rank === "vague" &&
          (!messages.has(`${stream} ${line}`) || vocabulary.hasLine(message.text));
      const varying = varyingWordsOf(finding, runs.flatMap((other) => other[index] ?? []));
      const text = withoutLead(message.text.replace(STAMP, ""), vocabulary);
      const lead = text === message.text ? "" : ".*";
      const masked = isLoose
        ? undefined
        : lead + maskClue({ ...message, text }, finding, vocabulary, varying).pattern;
      const pattern = masked && compileClue(masked)(message.text)
        ? masked
        : byFirstWord(message.text, vocabulary);
      counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
      most.set(pattern, Math.max(most.get(pattern) ?? 0, counts.get(pattern)!));
    }
  }
  // Each error is tried against each kind, so too many kinds become one.
  if (most.size > MANY) {
    return [{ pattern: ANY, count: Math.max(...runs.map(({ length }) => length)) }];
  }
  // The line that is kept may be read as an error only once what wraps it has gone.
  const [kept] = signature?.report ? [] : signature?.passage ?? [];
  const isRead = kept && runs[0].some(({ clues }) => compileClue(kept.pattern)(clues[0].text));
  if (kept && !isRead && !most.has(kept.pattern)) most.set(kept.pattern, 1);
  return [...most].map(([pattern, count]) => ({ pattern, count }));
}

function byFirstWord(message: string, vocabulary: Vocabulary): string {
  const [start, word] = /^\W*([A-Za-z]\w*)(?![\w./])/.exec(message) ?? [];
  return word && !vocabulary.mayChange(word) ? `${escapeRegex(start!)}\\b${ANY}` : ANY;
}

/** Whether a run has diagnostics about the input beside its crash. */
export function isInvalid(transcript: Transcript, vocabulary: Vocabulary): boolean {
  const findings = findErrors(transcript);
  if (findings.length > MANY) return true;
  const errors = new Set(
    findings.filter(({ rank, isAssertion }) => rank === "error" && !isAssertion)
      .map(({ stream, line }) => `${stream} ${line}`),
  );
  const said = readRoles(transcript, vocabulary, []);
  return said.some(({ stream, at, text }, index) =>
    errors.has(`${stream} ${at}`) && !/internal/i.test(text) &&
    isDiagnostic(said, index, vocabulary)
  );
}

/** Compiles known kinds into a function that names an error of another kind, or one too many. */
export function compileNewErrors(
  known: readonly ErrorKind[],
): (findings: readonly Finding[]) => string | undefined {
  // Making room is slow, and seldom needed if the kind that fits anything is tried last.
  const kinds = known.toSorted((a, b) => Number(a.pattern === ANY) - Number(b.pattern === ANY));
  const tests = kinds.map(({ pattern }) => compileClue(pattern));
  return (findings) => {
    /** The messages that each kind has been given. */
    const given = kinds.map((): string[] => []);
    // A message may fit several kinds, so one that took the wrong kind must be able to make room.
    const place = (text: string, seen: Set<number>): boolean => {
      const free = given.findIndex((texts, at) =>
        texts.length < kinds[at].count && tests[at](text)
      );
      if (free >= 0) return given[free].push(text) > 0;
      return given.some((texts, at) => {
        if (seen.has(at) || !tests[at](text)) return false;
        seen.add(at);
        const moved = [...new Set(texts)].find((other) => place(other, seen));
        if (moved !== undefined) texts[texts.indexOf(moved)] = text;
        return moved !== undefined;
      });
    };
    const extra = findings.find(({ clues }) => !place(clues[0].text, new Set()));
    return extra && `it has a new error: ${shorten(extra.clues[0].text.split("\n")[0])}`;
  };
}
