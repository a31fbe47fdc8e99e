import { placesIn } from "./under_test.ts";
import { COMPARISON } from "../masking/mask.ts";
import type { File } from "../masking/vocabulary.ts";
import { shorten, type Transcript } from "../output/transcript.ts";
import type { Signature } from "./signature.ts";

const ASSERT = /(?:^|[:;{] *)((?:\w+\.)?assert\w*\b.*)/is;
const COMMENT = /\s(?:#|\/\/) [^"'\n]*$/gm;
/** The text that an assertion prints, which the output holds already. */
const MESSAGE = /,\s*\(?\s*f?["'].*$/s;
const MOST_LINES = 12;

/**
 * Adds the source of a failed assertion of which the output shows neither the values nor all of the
 * condition. Without it, `assert (x > 3 and x < 2)` over several lines would become `assert 0`.
 */
export function withCondition(
  signature: Signature,
  transcript: Transcript,
  inputs: readonly File[],
): Signature {
  const [message = ""] = signature.shown;
  const hasValues = signature.shown.some((line) =>
    !/^(?:assertion|condition): /.test(line) && COMPARISON.test(line.replace(/^\W+/, ""))
  );
  if (!/assert/i.test(message) || hasValues) return signature;
  const [condition] = conditionsAt(transcript, inputs);
  const printed = squeezed(signature.shown.join("\n"));
  if (!condition || printed.includes(squeezed(condition).replace(/^[\w.]*?assert!?/i, ""))) {
    return signature;
  }
  const shown = [...signature.shown, `of ${shorten(condition.replace(/\s+/g, " "))}`];
  return { ...signature, condition, shown };
}

/** Whether a run on these files names a place that has this assertion, however it is laid out. */
export function failsAt(condition: string, run: Transcript, files: readonly File[]): boolean {
  return conditionsAt(run, files).some((other) => squeezed(other) === squeezed(condition));
}

function conditionsAt(transcript: Transcript, files: readonly File[]): string[] {
  return placesIn(transcript, files).flatMap(({ text, line }) => {
    const lines = text.split("\n");
    // A tool may name any line of a statement.
    for (let start = line - 1; start >= 0 && start >= line - MOST_LINES; start--) {
      const statement = statementFrom(lines, start);
      const condition = start + statement.length >= line &&
        ASSERT.exec(statement.join("\n").trim())?.[1];
      if (condition && ASSERT.test(statement[0].trim())) return condition.replace(MESSAGE, "");
    }
    return [];
  });
}

/** The lines from `start` on that brackets or backslashes join. */
function statementFrom(lines: readonly string[], start: number): string[] {
  const statement: string[] = [];
  let depth = 0;
  for (const line of lines.slice(start, start + MOST_LINES)) {
    const code = line.replace(COMMENT, "").trimEnd();
    statement.push(code);
    depth += code.split(/[([]/).length - code.split(/[)\]]/).length;
    if (depth <= 0 && !code.endsWith("\\")) break;
  }
  return statement;
}

function squeezed(source: string): string {
  return source.replace(/[\s()\\;]/g, "");
}
