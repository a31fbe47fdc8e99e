import { bodyOf, type Definition, definitionsOf, groupsAfterName } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Node } from "../tree/node.ts";

/** A function or a method, with its body. */
export interface Routine {
  readonly definition: Definition;
  /** The name that its calls use. */
  readonly name: string;
  readonly parameters: readonly Node[];
  readonly body: Node;
}

const known = new WeakMap<ParsedFile, Map<Node, Routine>>();

/** By the statements that define them. */
export function routinesOf(file: ParsedFile): ReadonlyMap<Node, Routine> {
  let routines = known.get(file);
  if (routines) return routines;
  known.set(file, routines = new Map());
  for (const definition of definitionsOf(file)) {
    const { role, node, name } = definition;
    const body = /function|member/.test(role) && bodyOf(definition);
    if (!body) continue;
    const list = groupsAfterName(definition).find(({ head }) => head === "(");
    const hasList = list && list.first < body.first && file.tokens.text(list.first - 1) !== "=";
    if (role !== "function" && !hasList) continue;
    routines.set(node, { definition, name, parameters: hasList ? list.items : [], body });
  }
  return routines;
}

/** The innermost routine that holds a token. */
export function routineAt(file: ParsedFile, token: number): Routine | undefined {
  const routines = routinesOf(file);
  const statement = file.nodeAt(token).closest((node) => routines.has(node));
  return statement && routines.get(statement);
}

/** The argument lists of what look like calls of a routine, outside it. */
export function callsOf({ name, definition: { node, parent } }: Routine): Node[] {
  const { file, file: { tokens, language } } = node;
  const definitions = new Set(definitionsOf(file).map(({ token }) => token));
  const isConstructor = language.words.constructors.has(name);
  const calls: Node[] = [];
  for (let token = 0; token < tokens.count; token++) {
    if (tokens.text(token) !== (isConstructor ? parent?.name : name)) continue;
    const open = isConstructor && tokens.text(token + 2) === "new" ? token + 3 : token + 1;
    const isOutside = token < node.first || token >= node.last;
    const isCall = tokens.text(open) === "(" && tokens.opens(open) && !definitions.has(token);
    if (isCall && isOutside) calls.push(file.nodeAt(open));
  }
  return calls;
}

/** Whether a routine's first parameter is the object that it is called on. */
export function namesReceiver({ parameters: [first], definition: { parent } }: Routine): boolean {
  if (!first) return false;
  const { words, style } = first.file.language;
  // Python's first parameter is the receiver whatever its name.
  const isImplied = parent?.role === "type" && style.hasIndentedBlocks && words.receivers.size > 1;
  return isImplied || first.text.split(/\W+/).some((word) => words.receivers.has(word));
}

/** What a call passes for the parameter with this name. */
export function argumentFor(
  routine: Routine,
  name: string,
  call: Node,
): Pick<Node, "file" | "first" | "last"> | undefined {
  const { file, file: { tokens } } = call;
  const labelled = call.items.find(({ head, first, last }) =>
    head === name && /^[=:]$/.test(tokens.text(first + 1)) && first + 2 < last
  );
  if (labelled) return { file, first: labelled.first + 2, last: labelled.last };
  const index = routine.parameters.findIndex(({ first, last }) =>
    tokens.texts.slice(first, last).includes(name)
  );
  const isOmitted = namesReceiver(routine) && call.items.length < routine.parameters.length;
  return index < 0 ? undefined : call.items[index - Number(isOmitted)];
}
