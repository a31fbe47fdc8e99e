/** A type, without its references. `undefined` stands for one that the text does not show. */
export interface Type {
  /** A name, or one of the symbols below. */
  readonly name: string;
  /** Its type arguments, a tuple's items, or a function's parameters and then its result. */
  readonly parts: readonly (Type | undefined)[];
  /**
   * - `exact`: it is declared here or built in, and no other type will do for it.
   * - `number`: the same, but a literal will do.
   * - `library`: a text or a container, which may well take another such type.
   * - `opaque`: the same, or else an alias of a number.
   */
  readonly sort: "exact" | "number" | "library" | "opaque";
}

/** What is known of some type parameters, by name. */
export type Bindings = Map<string, Type | undefined>;

export const UNIT: Type = tupleOf([]);
/** The type of what does not return, such as `panic()`. */
export const NEVER: Type = { name: "!", parts: [], sort: "exact" };
export const NUMBER: Type = { name: "0", parts: [], sort: "number" };
export const TEXT: Type = { name: '""', parts: [], sort: "library" };

export function tupleOf(parts: Type["parts"]): Type {
  return { name: "()", parts, sort: "exact" };
}

export function functionOf(parameters: Type["parts"], result: Type | undefined): Type {
  return { name: "->", parts: [...parameters, result], sort: "exact" };
}

export function listOf(item: Type | undefined): Type {
  return { name: "[]", parts: [item], sort: "library" };
}

/** False only if a value of one type surely cannot stand where the other is expected. */
export function fits(actual: Type | undefined, expected: Type | undefined): boolean {
  if (!actual || !expected || actual === NEVER || expected === NEVER) return true;
  if (actual.name === expected.name) {
    const isCounted = actual.name === "()" || actual.name === "->";
    return (!isCounted || actual.parts.length === expected.parts.length) &&
      actual.parts.every((part, at) => fits(part, expected.parts[at]));
  }
  if (isList(actual) && isList(expected)) return fits(actual.parts[0], expected.parts[0]);
  if (actual === TEXT && isList(expected) && expected.parts[0]?.sort === "exact") return false;
  const sorts = [actual.sort, expected.sort];
  if (sorts.includes("exact")) return false;
  if (!sorts.includes("number")) return true;
  return sorts.includes("opaque") ||
    (actual.sort === expected.sort && (actual === NUMBER || expected === NUMBER));
}

/** A list literal, or a library's container of one type, such as `Array[T]`. */
function isList({ parts, sort }: Type): boolean {
  return sort === "library" && parts.length === 1;
}

/** What two types of one value say together. */
export function merged(one: Type | undefined, other: Type | undefined): Type | undefined {
  if (!one || one.name !== other?.name) return one === NUMBER ? other ?? one : one ?? other;
  return one.parts.length
    ? { ...one, parts: one.parts.map((part, at) => merged(part, other.parts[at])) }
    : one;
}

/** Puts what is known of the type parameters in their place. */
export function substituted(type: Type | undefined, bindings: Bindings): Type | undefined {
  if (!type || !bindings.size) return type;
  if (bindings.has(type.name)) return bindings.get(type.name);
  return type.parts.length
    ? { ...type, parts: type.parts.map((part) => substituted(part, bindings)) }
    : type;
}

/** Learns the type parameters in a declared type from the type of a value for it. */
export function infer(
  declared: Type | undefined,
  actual: Type | undefined,
  bindings: Bindings,
): void {
  if (!declared || !actual || actual === NEVER) return;
  if (bindings.has(declared.name)) {
    bindings.set(declared.name, merged(bindings.get(declared.name), actual));
  } else if (declared.name === actual.name || isList(declared) && isList(actual)) {
    declared.parts.forEach((part, at) => infer(part, actual.parts[at], bindings));
  }
}

/** Bindings in which nothing is known yet. */
export function unbound(parameters: readonly string[]): Bindings {
  return new Map(parameters.map((name) => [name, undefined]));
}
