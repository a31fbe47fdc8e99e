import { type Edit, editedChunks, joinChunks } from "../../source/edit.ts";
import { Names } from "../names/names.ts";
import { ParsedFile } from "../parsed_file.ts";
import { type Routine, routinesOf } from "../terms/routines.ts";
import type { Node } from "../tree/node.ts";
import { Declarations } from "./declarations.ts";
import { checkDeclarators } from "./declarators.ts";
import { Facts } from "./facts.ts";
import { checkBody, checkTypes } from "./functions.ts";
import { checkMacros } from "./macros.ts";
import { checkMentions } from "./mentions.ts";
import { checkNeighbours } from "./neighbours.ts";

/** The checks recurse, so they leave a deeper tree alone. */
const DEEPEST = 200;
/** The bytes of a file that is checked once, and the tokens of each candidate. */
const MOST = { bytes: 128 * 1024, tokens: 12_000 };

/** In a file of up to so many tokens, it costs little to check all and not just one function. */
const SMALL_TOKENS = 500;

const declared = new WeakMap<ParsedFile, Declarations | undefined>();
const bodies = new WeakMap<Node, Facts | undefined>();
const known = new WeakMap<ParsedFile, Facts | undefined>();

/** Whether a file is compiled as a whole, so that a fault anywhere in it is an error. */
export function isCheckable({ language: { profile } }: ParsedFile): boolean {
  return !!(profile.typing || profile.declarators && profile.runtime);
}

/** Whether this much of a file is quick enough to check. */
export function isQuickToCheck(file: ParsedFile, bytes: number = file.size): boolean {
  return file.size <= MOST.bytes && file.tokens.count * bytes <= MOST.tokens * file.size;
}

export function factsOf(file: ParsedFile): Facts | undefined {
  if (!known.has(file)) known.set(file, isTooDeep(file) ? undefined : check(file));
  return known.get(file);
}

/** The facts before and after some edits, of the file or of the one function that they change. */
export function factsAround(file: ParsedFile, edits: readonly Edit[]): [Facts, Facts] | undefined {
  const parse = (bytes: Uint8Array) =>
    new ParsedFile({ path: file.path, bytes }, file.language, file.newline);
  const { typing } = file.language.profile;
  const routine = typing && file.tokens.count > SMALL_TOKENS
    ? routineAround(file, edits)
    : undefined;
  const edited = joinChunks(editedChunks(file.source.bytes, edits));
  if (!typing || !routine) {
    const before = isQuickToCheck(file, edited.length) ? factsOf(file) : undefined;
    const after = before && factsOf(parse(edited));
    return before && after && [before, after];
  }
  if (!declared.has(file)) {
    declared.set(file, isTooDeep(file) ? undefined : new Declarations(file, typing, new Facts()));
  }
  const declarations = declared.get(file);
  if (!declarations) return undefined;
  const { definition, body, definition: { node: { start, end } } } = routine;
  const factsIn = (bytes: Uint8Array): Facts | undefined => {
    const [part, facts] = [parse(bytes), new Facts()];
    const [own] = routinesOf(part).values();
    if (own?.definition.node.last !== part.tokens.count || isTooDeep(part)) return undefined;
    checkNeighbours(part, facts);
    checkMacros(part, file, facts);
    checkBody(declarations, definition, own.body, facts);
    return facts;
  };
  if (!bodies.has(body)) bodies.set(body, factsIn(file.source.bytes.subarray(start, end)));
  const before = bodies.get(body);
  const after = before && factsIn(edited.subarray(start, end + edited.length - file.size));
  return before && after && [before, after];
}

/** The function whose body holds all of these edits, if that is small enough to check. */
function routineAround(file: ParsedFile, edits: readonly Edit[]): Routine | undefined {
  const [start, end] = [edits[0].start, edits[edits.length - 1].end];
  const routines = routinesOf(file);
  let found: Routine | undefined;
  for (
    let node = file.nodeAt(Math.min(file.tokenAt(start), file.tokens.count - 1)) as
      | Node
      | undefined;
    node;
    node = node.statement
  ) {
    found = routines.get(node) ?? found;
    // Where a function sees no variables around it, it can be checked alone.
    const isInner = found && found.body.start <= start && end <= found.body.end;
    if (isInner && !file.language.profile.typing?.isExplicit) break;
  }
  const { body } = found ?? {};
  const isInside = body && body.start <= start && end <= body.end &&
    body.last - body.first <= MOST.tokens;
  return isInside ? found : undefined;
}

function check(file: ParsedFile): Facts {
  const [facts, names] = [new Facts(), new Names([file])];
  const { typing } = file.language.profile;
  checkNeighbours(file, facts);
  checkMacros(file, file, facts);
  checkMentions(file, names, facts);
  if (typing) checkTypes(file, names, typing, facts);
  else checkDeclarators(file, names, facts);
  return facts;
}

function isTooDeep({ nodes }: ParsedFile): boolean {
  const path: Node[] = [];
  return nodes.some((node) => {
    while (path.length && path.at(-1) !== node.parent) path.pop();
    return path.push(node) > DEEPEST;
  });
}
