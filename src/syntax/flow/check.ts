import { definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { FlowGraph } from "./graph.ts";
import type { Node } from "../tree/node.ts";
import { graphsOf, isInGraph } from "./read_graphs.ts";

const verdicts = new WeakMap<ParsedFile, boolean>();

/** Whether each body of a file is a list of blocks, and defines the local names that it uses. */
export function isWellFormed(file: ParsedFile): boolean {
  return !!file.language.profile.flow && file.tokens.balanced && keepsRules(file);
}

/** Whether a file keeps the rules by more than having nothing that they speak of. */
export function isSoundModule(file: ParsedFile): boolean {
  const { nameMarks } = file.language.words;
  const verdict = verdicts.get(file) ??
    (isWellFormed(file) && definitionsOf(file).some(({ name }) => nameMarks.has(name.charAt(0))));
  verdicts.set(file, verdict);
  return verdict;
}

/**
 * Whether the edits of the tree would only break a node. Of a well-formed module they get just the
 * lists outside its functions, such as the fields of a type or of metadata.
 */
export function isRigid(node: Node): boolean {
  if (!node.file.language.profile.flow) return false;
  if (isInGraph(node)) return true;
  // An item that stands alone is a statement. A type that is left without any field is seldom valid.
  const isOfType = node.statement?.head.startsWith(node.file.language.profile.labelSigil ?? "");
  const isList = (node.shape === "commas" || node.shape === "statements" && !isOfType) &&
    !!node.closest(({ shape }) => shape === "group");
  return !isList && isSoundModule(node.file);
}

function keepsRules(file: ParsedFile): boolean {
  const { tokens } = file;
  const graphs = graphsOf(file);
  const bodies = tokens.atoms(0, tokens.count)
    .filter((at) => tokens.text(at) === "{" && tokens.startsLine[tokens.partner(at)]);
  return graphs.length >= bodies.length && graphs.every(definesItsNames);
}

/** Whether a module still names a function, global, type or piece of metadata that it has lost. */
export function namesWhatItLost(before: ParsedFile, after: ParsedFile): boolean {
  const namesIn = (file: ParsedFile) =>
    new Set(definitionsOf(file).filter(({ node }) => !node.statement).map(({ name }) => name));
  const lost = namesIn(before).difference(namesIn(after));
  return after.tokens.texts.some((text) => lost.has(text));
}

/**
 * Whether what is left may still parse without these tokens. They must be whole lines, or words that
 * could be flags: all that has a fixed place in an instruction is a keyword, a type or an operand.
 */
export function mayLack({ tokens, language }: ParsedFile, first: number, last: number): boolean {
  const startsStatement = (at: number): boolean =>
    at === tokens.count || !!tokens.startsLine[at] && !language.continuations.has(tokens.text(at));
  const isFlag = (at: number): boolean =>
    tokens.kinds[at] === Kind.word && tokens.isName(at) && /^[a-z]/i.test(tokens.text(at)) &&
    !language.profile.flow?.typeWord.test(tokens.text(at)) && !startsStatement(at) &&
    tokens.text(at - 1) !== ":" && !/^[:(]$/.test(tokens.text(at + 1));
  return startsStatement(first) && startsStatement(last) ||
    tokens.texts.slice(first, last).every((_, at) => isFlag(first + at));
}

function definesItsNames({ parameters, blocks }: FlowGraph): boolean {
  const instructions = blocks.flatMap((block) => block.instructions);
  const defined = new Set([...parameters, ...instructions].map(({ name }) => name));
  return instructions.every(({ values }) => values.every(({ name }) => defined.has(name)));
}
