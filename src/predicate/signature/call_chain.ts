import type { Vocabulary } from "../masking/vocabulary.ts";
import type { Finding, Frame } from "../output/finding.ts";
import { functionOf } from "./signature.ts";

/** A frame's function without its owner. An anonymous one has none. */
export function plainName(frame: Frame): string | undefined {
  return /(?:^|[.:# ])([\p{L}_$][\p{L}\p{N}_$]*[?!]?)$/u.exec(functionOf(frame))?.[1];
}

/** The functions of the reducible files that a failure went through, innermost first. */
export function callChain(finding: Finding, vocabulary: Vocabulary): string[] {
  const names = finding.stacks.flatMap(({ frames }) => frames)
    .filter(({ file }) => !file || vocabulary.isInput(file))
    .flatMap((frame) => plainName(frame) ?? [])
    .filter((name) => vocabulary.spells(name));
  return [...new Set(names)];
}

/** Says which function of a chain no report of a run goes through. */
export function lostCall(
  chain: readonly string[],
  findings: readonly Finding[],
): string | undefined {
  const lost = findings.map(({ stacks }) => {
    const names = stacks.flatMap(({ frames }) => frames.map(plainName));
    return chain.find((name) => !names.includes(name));
  });
  if (lost.includes(undefined) || chain.length === 0) return undefined;
  return `it does not fail through ${lost[0] ?? chain[0]}`;
}
