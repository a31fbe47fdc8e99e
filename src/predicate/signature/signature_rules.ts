import { MAX_LINE } from "../output/find_errors.ts";
import type { Frame, Stack } from "../output/finding.ts";
import { escapeRegex } from "../masking/mask.ts";
import type { Stream, TextRule } from "../rules/rules.ts";
import { functionOf } from "./signature.ts";
import type { Transcript } from "../output/transcript.ts";
import { baseName } from "../masking/vocabulary.ts";

/** The strictest `--regex` that finds a masked text in the original's output, if any does. */
export function textRule(
  before: string,
  pattern: string,
  stream: Stream,
  transcript: Transcript,
): TextRule[] {
  const inJson = pattern.replaceAll("\\s+", "(?:\\s|\\\\t)+");
  const regexes = [`${before}${pattern}$`, `${before}${pattern}`, pattern, inJson];
  return firstRule(regexes, stream, transcript);
}

/** A `--regex` for each frame. */
export function stackRules(
  { frames, heading }: Stack,
  stream: Stream,
  transcript: Transcript,
): TextRule[] {
  return frames.flatMap((frame, index) =>
    firstRule(frameRegexes(frame, index === 0, heading), stream, transcript)
  );
}

function frameRegexes(frame: Frame, isTop: boolean, heading: string | undefined): string[] {
  const hasLine = frame.line && (isTop || !frame.name);
  const regex = hasLine
    ? `\\b${escapeRegex(baseName(frame.file))}\\D{1,9}${frame.line}\\b`
    : escapeRegex(functionOf(frame) || baseName(frame.file));
  return isTop && heading ? [`${heading}.*\\n.*\\n?.*${regex}`, regex] : [regex];
}

function firstRule(regexes: string[], stream: Stream, transcript: Transcript): TextRule[] {
  // The mark keeps `$` from matching where a long line was cut.
  const output = transcript[stream].split("\n")
    .map((line) => line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line).join("\n");
  // A wildcard at either end adds nothing, and at the start it would be tried from every character.
  const text = regexes
    .map((source) => source.replace(/^(?:(?:\.|\\S)[*+])+(?=.)|(?<=[^\\])\.\*\$?$/g, ""))
    .find((source) => new RegExp(source, "m").test(output));
  return text === undefined ? [] : [{ kind: "regex", stream, text }];
}
