import type { Hints, RejectionClass } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import { errorPositions } from "./error_positions.ts";
import { errorLines, missingIn } from "./missing_names.ts";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map((p) => p.source).join("|"), "im");

/** These accompany runs that went well too. */
const REMARK = /(?<!\()\b(?:warning|note|help|info|hint)\b(?:\[\w+\])?:|^\s*\d*\s+\|/i;
const SYNTAX = anyOf(
  /syntax.?(?:error|invalid)|invalid.syntax|pars(?:e|er|ing).?(?:error|fail)|IndentationError|TabError/,
  /(?:cannot|could ?n.t|failed to|unable to) parse|lex(?:ical|ing|er) error|not well-formed|\bTS1\d{3}\b/,
  /\bunexpected (?:token|end|eof|char|symbol|indent|keyword|closing|['"`‘])|unrecognized token/,
  /(?:error(?!\[E\d)[^:]*|:\d+): expected (?!.*(?:but got|\barguments?\b))|\bexpected (?:near|before)\b/,
  /\b(?:unterminated|unclosed|unmatched|unbalanced|unfinished|mismatched closing|incomplete input)\b/,
  /\bmissing (?:terminating|separator|close|closing|right|['"`‘]\W)|\bstray ['‘]|\bextraneous closing/,
  /['"’] expected\b|illegal start of|extra characters after/,
);
/** An error that is taken for a valid run would make its code seem needed, so this casts wide. */
const OTHER_ERROR = anyOf(
  /(?<!\b(?:no|0) )\berror\b|\w(?:Error|Exception)\b|^E\d+:|: \*\*\* /,
  /\b(?:fatal|illegal|mismatch|incompatible|cannot use|and not used)/,
);
const CLASSES: readonly [RejectionClass, (line: string) => unknown][] = [
  ["syntax", (line) => SYNTAX.test(line)],
  ["name", missingIn],
  ["type", (line) => OTHER_ERROR.test(line)],
];
/** The exit code by which a script tells `git bisect run` that it could not build what it was given. */
const UNTESTABLE = 125;

/**
 * How far a rejected candidate got, by the earliest kind of error that its run reports, and where
 * those errors are. With no output and no log, only its exit code can tell.
 */
export function readErrors(observation: Observation): Pick<Hints, "rejection" | "errors"> {
  const { outcome, logs } = observation;
  const lines = errorLines(observation);
  const code = outcome.kind === "exit" ? outcome.code : undefined;
  for (const [rejection, isError] of CLASSES) {
    if (rejection === "type" && code === 0) break;
    const at = [...lines.keys()].filter((at) => !REMARK.test(lines[at]) && isError(lines[at]));
    if (at.length) return { rejection, errors: errorPositions(lines, at) };
  }
  if (code === UNTESTABLE) return { rejection: "type" };
  return code === 0 || logs || lines.some(Boolean) ? { rejection: "valid" } : {};
}

export function hasSyntaxError(observation: Observation): boolean {
  return errorLines(observation).some((line) => !REMARK.test(line) && SYNTAX.test(line));
}
