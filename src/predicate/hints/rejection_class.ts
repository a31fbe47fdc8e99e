import type { RejectionClass } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import { normalise, STREAMS, transcribe } from "../output/transcript.ts";
import { linesAtEnds, missingIn } from "./missing_names.ts";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map((p) => p.source).join("|"), "im");

/** These accompany runs that went well too. */
const REMARK = /\b(?:warning|note|help|info|hint)\b(?:\[\w+\])?:|^\s*\d*\s+\|/i;
const SYNTAX = anyOf(
  /syntax.?(?:error|invalid)|invalid.syntax|pars(?:e|er|ing).?(?:error|fail)|IndentationError|TabError/,
  /(?:cannot|could ?n.t|failed to|unable to) parse|lex(?:ical|ing|er) error|not well-formed|\bTS1\d{3}\b/,
  /\bunexpected (?:token|end|eof|char|symbol|indent|keyword|closing|['"`‘])|unrecognized token/,
  /(?:error[^:]*|:\d+): expected (?!.*(?:but got|\barguments?\b))|\bexpected (?:near|before)\b/,
  /\b(?:unterminated|unclosed|unmatched|unbalanced|unfinished|mismatched closing|incomplete input)\b/,
  /\bmissing (?:terminating|separator|close|closing|right|['"`‘]\W)|\bstray ['‘]|\bextraneous closing/,
  /['"’] expected\b|illegal start of|extra characters after/,
);
const OTHER_ERROR =
  /\berror(?: ?\[?\w*\d\]?)?:|\w(?:Error|Exception)\b|\b(?:mismatch|incompatible|cannot use|and not used)/i;
/** The exit code by which a script tells `git bisect run` that it could not build what it was given. */
const UNTESTABLE = 125;

/**
 * How far a rejected candidate got, by the earliest kind of error that its run reports. If the run
 * printed nothing, the logs that it left are read instead. With neither, only its exit code can tell.
 */
export function rejectionClass(observation: Observation): RejectionClass | undefined {
  const { outcome, logs } = observation;
  const transcript = transcribe(observation);
  const texts = logs ? logs.map((log) => normalise(log)) : STREAMS.map((name) => transcript[name]);
  const lines = texts.flatMap(linesAtEnds).filter((line) => !REMARK.test(line));
  const code = outcome.kind === "exit" ? outcome.code : undefined;
  if (lines.some((line) => SYNTAX.test(line))) return "syntax";
  if (lines.some(missingIn)) return "name";
  if (code === 0) return "valid";
  if (code === UNTESTABLE || lines.some((line) => OTHER_ERROR.test(line))) return "type";
  return logs || texts.some(Boolean) ? "valid" : undefined;
}
