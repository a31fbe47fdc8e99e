// The bodies that no brackets enclose: between keywords, under a header line, after an arrow.

import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import { type Part, splitBefore } from "./parts.ts";
import type { KeywordBlock } from "./keyword_blocks.ts";

/** What may stand between a header and its indented block. */
const HEADER_ENDS = new Set([":", "=", ":="]);
const ARM_LEADS = new Set(["with", "of", "function"]);

/** Keywords, headers and bodies. A lead such as `then` is no part, like a comma in a list. */
export function splitKeywordBlock(
  { tokens }: ParsedFile,
  { branches, closer, last }: KeywordBlock,
): Part[] {
  // The number of a line stays with the keyword on it.
  const before = (keyword: number): number =>
    keyword -
    Number(
      tokens.startsLine[keyword - 1] && tokens.kinds[keyword - 1] === Kind.number &&
        !tokens.startsLine[keyword] && tokens.kinds[0] === Kind.number,
    );
  const parts = branches.flatMap(({ keyword, headerEnd, body }, index): Part[] => [
    { first: keyword, last: keyword + 1 },
    { first: keyword + 1, last: headerEnd },
    { first: body, last: before(branches[index + 1]?.keyword ?? closer), list: "statements" },
  ]);
  return [...parts, { first: closer, last }].filter((part) => part.first < part.last);
}

/** Header lines, the `:` or arrow that ends each, and the indented blocks or arms under them. */
export function splitIndented(file: ParsedFile, atoms: number[], last: number): Part[] | undefined {
  const { tokens: { startsLine, texts }, language } = file;
  if (language.profile.statements !== "indentation") return undefined;
  const [first] = atoms;
  const indent = file.indentOf(first);
  const cuts = [first];
  const blocks = new Set<number>();
  const arrow = arrowOf(file, atoms);
  let inBlock = false;
  for (const at of atoms.slice(1)) {
    const followsArrow = at - 1 === arrow;
    if (!followsArrow && (!startsLine[at] || (!inBlock && lineRunsOn(file, at)))) continue;
    const deeper = followsArrow || file.indentOf(at) > indent || startsArm(file, first, at);
    if (deeper && inBlock) continue;
    if (followsArrow || (deeper && HEADER_ENDS.has(texts[at - 1]))) cuts.push(at - 1);
    if (deeper) blocks.add(at);
    cuts.push(at);
    inBlock = deeper;
  }
  return splitBefore(cuts, last)?.map((part) =>
    blocks.has(part.first) ? { ...part, list: "statements" } : part
  );
}

/** Whether the line before this token ends in the middle of a list or an expression. */
export function lineRunsOn({ tokens, language }: ParsedFile, token: number): boolean {
  const end = tokens.texts[token - 1];
  if (!language.awaitsOperand(end)) return false;
  // In YAML's `a: |` and Vim's `catch /a/` the symbol is no operator.
  return end === "," || (tokens.isSpaced(token - 1) && tokens.texts[token - 2] !== ":");
}

/** Arms often stand at the indentation of the line that they belong to. The first may lack its mark. */
export function startsArm(file: ParsedFile, first: number, token: number): boolean {
  const { tokens: { texts }, language: { arms } } = file;
  const isArm = arms.has(texts[token]) || (arms.size > 0 && ARM_LEADS.has(texts[token - 1]));
  return isArm && !arms.has(texts[first]) &&
    file.indentOf(token) === file.indentOf(first);
}

/** Whether the line before this token is a header, and not a first arm that goes without its mark. */
export function awaitsArms({ tokens, language }: ParsedFile, token: number): boolean {
  const end = tokens.texts[token - 1];
  return HEADER_ENDS.has(end) ||
    (language.keywords.has(end) && !language.types.has(end) && !language.words.constants.has(end));
}

/** The arrow on a statement's first line. Several make a type, which has no body. */
function arrowOf({ tokens, language }: ParsedFile, atoms: number[]): number | undefined {
  const found: number[] = [];
  for (let index = 1; language.arrows.size && index < atoms.length; index++) {
    if (tokens.startsLine[atoms[index]]) break;
    if (language.arrows.has(tokens.texts[atoms[index]])) found.push(atoms[index]);
  }
  return found.length === 1 ? found[0] : undefined;
}
