import { linesOf } from "./find_errors.ts";
import { STREAMS, type Transcript } from "./transcript.ts";

/** As in `a.c:1:1: warning: …`, `warning[E01]: …` and `a.py:1: SyntaxWarning: …`. */
const WARNING = /(?:^|[\s:])(?:warning|\w*Warning)(?: ?[[(]\w+[\])])?: (.+)/;
/** These ask for a removal. Each cut leaves some behind, and the next cuts take them away. */
const PASSING =
  /unused|unreachable|unnecessary|redundant|useless|dead.code|never (?:used|read|constructed)|not used|does not need|empty declaration/i;
const FLAG = /(?<=\[)-W[\w+-]+/;
/** A count of the others, or a mere code above the message. */
const SUMMARY = /\b\d+ warnings?\b|^\[\d+\]$/;

/** However long a type is, three bytes can take its place. */
const COUNTS_AS = new Map([["-Wimplicit-int", 5]]);

/** The kind of each lasting warning in a run's output, without the names and numbers in it. */
export function warningKinds(transcript: Transcript): string[] {
  return STREAMS.filter((stream) => /warning/i.test(transcript[stream]))
    .flatMap((stream) => linesOf(transcript[stream]))
    .flatMap((line) => WARNING.exec(line)?.[1] ?? [])
    .filter((message) => !PASSING.test(message.replace(FLAG, "")) && !SUMMARY.test(message))
    .map((message) =>
      FLAG.exec(message)?.[0] ??
        message.replace(/‘[^’]*’|`[^`']*[`']|'[^']*'|"[^"]*"|\d+/g, "_")
    );
}

/** How many warnings of a run are of none of these kinds. */
export function countNewWarnings(transcript: Transcript, known: readonly string[]): number {
  return warningKinds(transcript).filter((kind) => !known.includes(kind))
    .reduce((sum, kind) => sum + (COUNTS_AS.get(kind) ?? 1), 0);
}
