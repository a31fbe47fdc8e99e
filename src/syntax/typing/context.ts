import type { Node } from "../tree/node.ts";
import type { Declarations, Signature, TypeScope } from "./declarations.ts";
import type { Facts } from "./facts.ts";
import { fits, type Type } from "./type.ts";

export interface Variable {
  readonly type: Type | undefined;
  /** It has its value, and may get no other. */
  readonly isFixed?: boolean;
}

/** The types of a loop's own variables, and of its value. */
export interface Loop {
  readonly state: readonly (Type | undefined)[];
  readonly result: Type | undefined;
}

/** What is known at a place in a function. */
export interface Context extends TypeScope {
  readonly declarations: Declarations;
  readonly facts: Facts;
  /** Each scope has the one around it as its prototype. */
  readonly variables: Record<string, Variable | undefined>;
  /** What a `return` must give. */
  readonly result: Type | undefined;
  readonly loop: Loop | undefined;
  /** How many calls of macros have led to this code. */
  readonly expansions?: number;
  /** Checks an expression or a statement, and gives its type. */
  typeOf(node: Node | undefined, context: Context, expected?: Type): Type | undefined;
}

/** A new scope inside another. */
export function inner(context: Context, changes: Partial<Context> = {}): Context {
  return { ...context, variables: Object.create(context.variables), ...changes };
}

export function expect(
  { facts }: Context,
  actual: Type | undefined,
  expected: Type | undefined,
): void {
  if (!fits(actual, expected)) facts.fault("type", `${actual?.name} ${expected?.name}`);
}

/** What `f`, `T::f` or `a::f` means, if that is sure. A variant may go by the type that is expected. */
export function signatureAt(
  path: readonly Node[],
  context: Context,
  expected?: Type,
): Signature | undefined {
  const { declarations } = context;
  const [name, qualifier] = path.filter(({ shape, head }) => shape === "token" && head !== "::")
    .map(({ head }) => head).reverse();
  const { ownTypes } = declarations.file.language.words;
  if (ownTypes.has(name)) return declarations.find(context.owner ?? "", undefined);
  if (qualifier) {
    const owner = ownTypes.has(qualifier) ? context.owner : qualifier;
    const subject = `method ${owner}::${name}`;
    if (declarations.signatures.get(name)?.some((each) => each.owner === owner)) {
      context.facts.sound(subject);
    } else context.facts.form("name", subject, "");
    return declarations.find(name, owner);
  }
  const all = declarations.signatures.get(name) ?? [];
  const { freeMethod } = declarations.rules;
  const isFree = ({ owner, definition: { parent, node } }: Signature): boolean =>
    !owner || parent?.role === "enum" || (!!freeMethod && node.text.includes(freeMethod));
  const free = all.filter(isFree);
  return free.length === 1 ? free[0] : free.find(({ owner }) => owner && owner === expected?.name);
}

/** The item of a list of statements, without its `;`. */
export function contentOf(item: Node): Node {
  return item.shape === "statement" ? item.children[0] ?? item : item;
}
