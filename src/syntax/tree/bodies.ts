// The bodies that no brackets enclose: under a header line, or after an arrow.

import type { Tokens } from "../scan/tokens.ts";
import { type Run, splitBefore } from "./parts.ts";

/** What may stand between a header and its indented block. */
const HEADER_ENDS = new Set([":", "=", ":="]);
export const ARM_LEADS = new Set(["with", "of", "function"]);

/** Header lines, the `:` or arrow that ends each, and the indented blocks or arms under them. */
export function splitIndented(
  tokens: Tokens,
  atoms: readonly number[],
  last: number,
): (Run & { isBody: boolean })[] | undefined {
  const { startsLine, texts, language } = tokens;
  if (language.profile.statements !== "indentation") return undefined;
  const [first] = atoms;
  const indent = tokens.indentOf(first);
  const cuts = [first];
  const bodies = new Set<number>();
  const arrow = arrowOf(tokens, atoms);
  let inBody = false;
  let line = first;
  for (const at of atoms.slice(1)) {
    const followsMark: boolean = at - 1 === arrow || (!inBody && endsHeader(tokens, line, at - 1));
    if (!followsMark && (!startsLine[at] || (!inBody && tokens.lineRunsOn(at)))) continue;
    const deeper: boolean = followsMark || tokens.indentOf(at) > indent ||
      startsArm(tokens, first, at);
    if (deeper && inBody) continue;
    if (followsMark || (deeper && HEADER_ENDS.has(texts[at - 1]))) cuts.push(at - 1);
    if (deeper) bodies.add(at);
    else line = at;
    cuts.push(at);
    inBody = deeper;
  }
  return splitBefore(cuts, last)?.map((run) => ({ ...run, isBody: bodies.has(run.first) }));
}

/** Whether a token is the `:` of `if a: b`, in the line that starts at `line`. */
export function endsHeader(tokens: Tokens, line: number, token: number): boolean {
  const { texts, language } = tokens;
  return texts[token] === language.profile.bodyMark && tokens.partners[token] < 0 &&
    (language.keywords.has(texts[line]) || language.words.labels.has(texts[line]));
}

/** Arms often stand at the indentation of the line that they belong to. The first may lack its mark. */
export function startsArm(tokens: Tokens, first: number, token: number): boolean {
  const { texts, language: { arms } } = tokens;
  const isArm = arms.has(texts[token]) || (arms.size > 0 && ARM_LEADS.has(texts[token - 1]));
  return isArm && !arms.has(texts[first]) && tokens.indentOf(token) === tokens.indentOf(first);
}

/** Whether the line before this token is a header, and not a first arm that goes without its mark. */
export function awaitsArms({ texts, language }: Tokens, token: number): boolean {
  const end = texts[token - 1];
  return HEADER_ENDS.has(end) ||
    (language.keywords.has(end) && !language.types.has(end) && !language.words.constants.has(end));
}

/** The arrow on a statement's first line. Several make a type, which has no body. */
function arrowOf(
  { texts, startsLine, language }: Tokens,
  atoms: readonly number[],
): number | undefined {
  const found: number[] = [];
  for (let index = 1; language.arrows.size && index < atoms.length; index++) {
    if (startsLine[atoms[index]]) break;
    if (language.arrows.has(texts[atoms[index]])) found.push(atoms[index]);
  }
  return found.length === 1 ? found[0] : undefined;
}
