import { COMPARISON } from "../masking/mask.ts";
import type { File } from "../masking/vocabulary.ts";
import { shorten, type Transcript } from "../output/transcript.ts";
import { placesIn } from "./under_test.ts";

const ASSERT = /(?<=(?:^|[:;{)])\s*)(?:\w+\.)?assert\w*/gi;
const COMMENT = /\s(?:#|\/\/) [^"'\n]*$/gm;
/** Strings are single tokens, so that their brackets and commas do not count. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\\n|\w+|[^]/g;
const PRINTED_SOURCE = /^(?:assertion|condition): /;
const MOST = { lines: 12, lineLength: 400 };

/**
 * Adds the source of a failed assertion of which the output shows neither the values nor all of the
 * condition. Without it, `assert (x > 3 and x < 2)` over several lines would become `assert 0`.
 */
export function withCondition<Signature extends { shown: readonly string[]; condition?: string }>(
  signature: Signature,
  transcript: Transcript,
  inputs: readonly File[],
): Signature {
  const { shown } = signature;
  const hasValues = shown.some((line) =>
    !PRINTED_SOURCE.test(line) && COMPARISON.test(line.replace(/^\W+/, ""))
  );
  if (!/assert/i.test(shown[0] ?? "") || hasValues) return signature;
  const [[condition, another] = []] = conditionsAt(transcript, inputs);
  // Of several on one line, nothing says which has failed.
  if (!condition || another) return signature;
  const bare = squeezed(condition).replace(/^[\w.]*?assert!?/i, "");
  if (squeezed(shown.join("\n")).includes(bare)) return signature;
  const line = `of ${shorten(condition.replace(/\s+/g, " "))}`;
  return { ...signature, condition, shown: [...shown, line] };
}

/** Whether a run on these files names a place that has this assertion, however it is laid out. */
export function failsAt<Signature extends { shown: readonly string[]; condition?: string }>(
  condition: string,
  run: Transcript,
  files: readonly File[],
): boolean {
  return conditionsAt(run, files).flat().some((other) => squeezed(other) === squeezed(condition));
}

/** The assertions at each place that a run names and that has any. */
function conditionsAt(transcript: Transcript, files: readonly File[]): string[][] {
  return placesIn(transcript, files).map(({ text, line }) => {
    // A tool may name any line of a statement.
    const first = Math.max(0, line - MOST.lines);
    const lines = text.split("\n").slice(first, line + MOST.lines)
      .map((source) => source.slice(0, MOST.lineLength).replace(COMMENT, "").trimEnd());
    const named = line - 1 - first;
    return lines.slice(0, named + 1).flatMap((source, at) =>
      Array.from(
        source.matchAll(ASSERT),
        ({ index }) => conditionOf(lines.slice(at).join("\n").slice(index)),
      )
        .filter((condition) => at + condition.split("\n").length > named)
    );
  }).filter(({ length }) => length > 0);
}

/** The assertion with which some code starts, without any message after a comma. */
function conditionOf(code: string): string {
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth--;
    if (depth < 0 || depth === 0 && /^(?:[\n;,]|end)$/.test(token)) {
      return code.slice(0, index).trim();
    }
  }
  return code;
}

function squeezed(source: string): string {
  return source.replace(/[\s()\\]/g, "");
}
