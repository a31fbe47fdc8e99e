import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Failure } from "../../predicate/failure.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import { STREAMS, transcribe, type Transcript } from "../../predicate/output/transcript.ts";
import type { Rules, Stream } from "../../predicate/rules/rules.ts";
import { compileTextRules } from "../../predicate/rules/text_rules.ts";
import type { OutputLines } from "../../report/run_summary.ts";
import { firstIndex } from "../../source/first_index.ts";

/** Where a run shows the failure: the lines that its rules ask for, and the errors that hold them. */
export function failureLines({ rules, signature }: Failure, run: Observation): OutputLines[] {
  const transcript = transcribe(run);
  const findings = findErrors(transcript);
  const wanted = [...signature?.rules ?? [], ...rules.text ?? []]
    .filter(({ kind }) => kind !== "not-contains");
  const found = STREAMS.flatMap((stream) => {
    return wanted.flatMap((rule) => {
      const stripLocations = rules.stripLocations && !signature;
      const line = lineThatMeets({ ...rules, stripLocations, text: [rule] }, transcript, stream);
      if (line === undefined) return [];
      return findings.find((one) => one.stream === stream && one.line <= line && line < one.end) ??
        { stream, line, end: line + 1 };
    });
  });
  return (found.length ? found : [mainFinding(findings) ?? []].flat())
    .map(({ stream, line, end }) => ({ stream, line, end }));
}

/** The line that ends the shortest start of a stream for which the rules hold. */
function lineThatMeets(rules: Rules, transcript: Transcript, stream: Stream): number | undefined {
  const broken = compileTextRules(rules);
  const lines = transcript[stream].split("\n");
  const holdsUpTo = (line: number) =>
    !broken({
      ...transcript,
      stdout: "",
      stderr: "",
      [stream]: lines.slice(0, line + 1).join("\n"),
    });
  try {
    return holdsUpTo(lines.length) ? firstIndex(lines.length, holdsUpTo) : undefined;
  } catch (error) {
    // A regex that is quick where it matches may not finish where it does not.
    if (!(error instanceof Refusal)) throw error;
  }
}
