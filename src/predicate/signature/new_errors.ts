import type { Finding } from "../output/finding.ts";
import { maskClue } from "../masking/mask.ts";
import { compileClue } from "./signature.ts";
import { shorten } from "../output/transcript.ts";
import { varyingWordsOf } from "../masking/varying_words.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";

/** A masked message, and how many errors of the original have it. */
export interface ErrorKind {
  readonly pattern: string;
  readonly count: number;
}

/** The kinds of error in some runs of the original, each with its highest count. */
export function errorKinds(
  runs: readonly (readonly Finding[])[],
  vocabulary: Vocabulary,
): ErrorKind[] {
  const most = new Map<string, number>();
  for (const findings of runs) {
    const counts = new Map<string, number>();
    for (const [index, finding] of findings.entries()) {
      const twins = runs.flatMap((run) => run[index] ?? []);
      const varying = varyingWordsOf(finding, twins);
      const { pattern } = maskClue(finding.clues[0], finding, vocabulary, varying);
      counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
      most.set(pattern, Math.max(most.get(pattern) ?? 0, counts.get(pattern)!));
    }
  }
  return [...most].map(([pattern, count]) => ({ pattern, count }));
}

/** Compiles known kinds into a function that names an error of another kind, or one too many. */
export function compileNewErrors(
  kinds: readonly ErrorKind[],
): (findings: readonly Finding[]) => string | undefined {
  const tests = kinds.map(({ pattern }) => compileClue(pattern));
  return (findings) => {
    const left = kinds.map(({ count }) => count);
    // Errors mostly keep their order, so each search starts where the last one ended.
    let at = 0;
    for (const { clues: [{ text }] } of findings) {
      let tried = 0;
      for (; tried < kinds.length && !(left[at] > 0 && tests[at](text)); tried++) {
        at = (at + 1) % kinds.length;
      }
      if (tried === kinds.length) return `it has a new error: ${shorten(text.split("\n")[0])}`;
      left[at]--;
    }
  };
}
