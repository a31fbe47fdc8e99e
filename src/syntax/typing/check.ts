import { Names } from "../names/names.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Node } from "../tree/node.ts";
import { checkDeclarators } from "./declarators.ts";
import { Facts } from "./facts.ts";
import { checkTypes } from "./functions.ts";
import { checkMentions } from "./mentions.ts";

/** The checks recurse, so they leave a deeper tree alone. */
const DEEPEST = 200;
/** A larger file takes too long to check for each candidate. */
const MOST = { bytes: 64 * 1024, tokens: 6000 };

const known = new WeakMap<ParsedFile, Facts | undefined>();

/** Whether a file is compiled as a whole, so that a fault anywhere in it is an error. */
export function isCheckable({ language: { profile } }: ParsedFile): boolean {
  return !!(profile.typing || profile.declarators && profile.runtime);
}

export function factsOf(file: ParsedFile): Facts | undefined {
  if (file.size > MOST.bytes || file.tokens.count > MOST.tokens) return undefined;
  if (!known.has(file)) known.set(file, isTooDeep(file) ? undefined : check(file));
  return known.get(file);
}

function check(file: ParsedFile): Facts {
  const [facts, names] = [new Facts(), new Names([file])];
  const { typing } = file.language.profile;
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
