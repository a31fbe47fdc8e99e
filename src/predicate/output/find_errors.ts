import {
  type Clue,
  type Finding,
  type Frame,
  type Keep,
  type Rank,
  RANKS,
  type Stack,
} from "./finding.ts";
import type { Family, LayoutPart, ReportLayout, StackLayout } from "./format.ts";
import { POINTER } from "./pointers.ts";
import { ASSERTION } from "../contrast/words.ts";
import { FAMILIES } from "../formats/families.ts";
import type { Stream } from "../rules/rules.ts";
import { formatsOf, STREAMS, type Transcript } from "./transcript.ts";

// Every regex of a format sees a bounded text, which keeps the whole search linear.
export const MAX_LINE = 2000;
const MAX_REPORT_LINES = 400;

const HEADS = FAMILIES.flatMap(({ reports }) => reports.map(({ head }) => head));
/** Advice and context, which come and go with the rest of the input. */
const ADVICE =
  /[;,.]? \(?(?:[Dd]id you (?:mean|forget)|[Pp]erhaps you|[Mm]aybe you meant|first use in|here \(not in)\b[^]*/;

const found = new WeakMap<Transcript, readonly Finding[]>();

/** The errors that a run reported, in order, stderr first. Warnings and summaries are left out. */
export function findErrors(transcript: Transcript): readonly Finding[] {
  if (formatsOf(transcript).length === 0) return [];
  const findings = found.get(transcript) ??
    STREAMS.flatMap((stream) => [...findIn(linesOf(transcript[stream]), stream)]);
  found.set(transcript, findings);
  return findings;
}

/** The one that stands for the run: the crash, else the exception that ended it, else the first. */
export function mainFinding(findings: readonly Finding[]): Finding | undefined {
  for (const rank of RANKS) {
    const ranked = findings.filter((finding) => finding.rank === rank);
    if (ranked.length === 0) continue;
    // Earlier exceptions were caught and logged, or the program would have ended there.
    if (rank !== "exception") return ranked[0];
    return ranked.findLast(({ stream }) => stream === ranked[0].stream);
  }
}

export function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.slice(0, MAX_LINE).trimEnd());
}

/** Whether a line is blank, a warning, a summary, quoted source or a pointer into it. */
function isNoise(lines: readonly string[], at: number): boolean {
  return lines[at] === "" || FAMILIES.some(({ noise }) => noise?.test(lines[at])) ||
    POINTER.test(lines[at]) || POINTER.test(lines[at + 1] ?? "");
}

export function withoutAdvice(message: string): string {
  return message.replace(ADVICE, "").trim();
}

function* findIn(lines: readonly string[], stream: Stream): Generator<Finding> {
  for (let at = 0; at < lines.length; at++) {
    if (lines[at].length < 4 || !HEADS.some((head) => head.test(lines[at]))) continue;
    if (isNoise(lines, at)) continue;
    const read = readAnyReport(lines, at, stream);
    if (!read) continue;
    if (read.finding) yield read.finding;
    at = read.end - 1;
  }
}

function readAnyReport(
  lines: readonly string[],
  start: number,
  stream: Stream,
): { finding?: Finding; end: number } | undefined {
  for (const family of FAMILIES) {
    for (const report of family.reports) {
      const head = report.head.exec(lines[start]);
      if (!head) continue;
      const end = endOf(report, lines, start);
      const block = blockOf(lines, start, end);
      if (report.confirm && !report.confirm.test(block)) continue;
      if (report.rank === "ignored") return { end };
      const finding = readReport(family, { ...report, rank: report.rank }, head[1], block, {
        stream,
        line: start,
        end,
      });
      if (finding.clues.length > 0) return { finding: withDetail(finding, lines), end };
    }
  }
}

/** A message that ends in a colon says the rest on the next line. */
function withDetail(finding: Finding, lines: readonly string[]): Finding {
  const { clues, line } = finding;
  const [{ text: message }] = clues;
  const isCut = clues.length === 1 && message.endsWith(":") && lines[line].endsWith(message);
  const text = lines[line + 1]?.trim() ?? "";
  if (!isCut || !text || text.startsWith("at ") || isNoise(lines, line + 1)) return finding;
  const detail: Clue = { role: "detail", text, keep: "masked", before: "" };
  return { ...finding, clues: [...clues, detail] };
}

function endOf(report: ReportLayout, lines: readonly string[], start: number): number {
  const { head, until, last, indentedAfter } = report;
  if (!until && !last && !indentedAfter) return start + 1;
  let onlyIndented = false;
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at];
    if (until?.test(line) || (onlyIndented && !/^\s/.test(line))) return at;
    // A report that never got its end must not swallow the next, but Python's has two heads.
    if (head.test(line) && !(last && /^\s/.test(line))) return at;
    if (last?.test(line)) return at + 1;
    onlyIndented ||= indentedAfter?.test(line) ?? false;
  }
  return lines.length;
}

/** A long report is read at both ends, since stacks are printed in either order. */
function blockOf(lines: readonly string[], start: number, end: number): string {
  if (end - start <= MAX_REPORT_LINES) return lines.slice(start, end).join("\n");
  const half = MAX_REPORT_LINES / 2;
  return [...lines.slice(start, start + half), ...lines.slice(end - half, end)].join("\n");
}

function readReport(
  family: Family,
  report: ReportLayout & { rank: Rank },
  message: string | undefined,
  block: string,
  where: Pick<Finding, "stream" | "line" | "end">,
): Finding {
  const clues: Clue[] = [];
  const lacks: LayoutPart[] = [];
  const add = (role: string, raw: string, given: Keep | undefined, before: string) => {
    const text = withoutAdvice(raw.slice(0, MAX_LINE));
    const keep = given ?? (ASSERTION.test(text) ? "exact" : "masked");
    if (text !== "") clues.push({ role, text, keep, before });
  };
  if (message) add("message", message, report.keep, "");
  for (const part of report.parts ?? []) {
    const text = regexOf(part).exec(block)?.[1];
    if (text !== undefined) add(part.role, text, part.keep, part.before?.source ?? "");
    else if (part.telling) lacks.push(part);
  }
  let stacks: Stack[] | undefined;
  return {
    family: family.name,
    rank: report.rank,
    ...where,
    clues,
    lacks,
    isAssertion: report.isAssertion ??
      clues.some(({ role, text }) => ASSERTION.test(`${role} ${text}`)),
    code: family.code ?? [],
    get stacks() {
      return stacks ??= (report.stacks ?? []).map((layout) => readStack(layout, block));
    },
  };
}

const partRegexes = new Map<LayoutPart, RegExp>();

function regexOf(part: LayoutPart): RegExp {
  if (!partRegexes.has(part)) {
    partRegexes.set(
      part,
      new RegExp(`${part.before?.source ?? ""}(${part.text?.source ?? ".+"})`, "m"),
    );
  }
  return partRegexes.get(part)!;
}

function readStack(layout: StackLayout, block: string): Stack {
  const { role = "at", heading, frame, outermostFirst, spaced, skip } = layout;
  const start = heading ? block.search(new RegExp(heading, "m")) : 0;
  const text = start < 0 ? "" : block.slice(start);
  const frames: Frame[] = [];
  let end: number | undefined;
  for (const match of text.matchAll(frame)) {
    // A blank line or a cause starts another stack.
    if (
      end !== undefined && !spaced &&
      /\n\n|\n\s*(?:Caused by|\[cause\])/.test(text.slice(end, match.index))
    ) break;
    end = match.index + match[0].length;
    const { name = "", file = "", line = "" } = match.groups!;
    if (!skip?.test(match[0])) frames.push({ name, file, line, text: match[0].trim() });
  }
  return { role, frames: outermostFirst ? frames.reverse() : frames, heading: heading?.source };
}
