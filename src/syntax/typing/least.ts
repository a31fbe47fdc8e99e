import type { Declarations } from "./declarations.ts";
import { infer, NEVER, substituted, type Type, unbound } from "./type.ts";

/** Types nest deeper than this only by holding themselves. */
const DEEPEST = 3;

/** The least expression of a type, if it has a literal or is an enum: `true`, `None`, `Ok((0,""))`. */
export function leastOf(
  type: Type | undefined,
  declarations: Declarations,
  depth = 0,
): string | undefined {
  if (!type || type === NEVER || depth > DEEPEST) return undefined;
  const { file, truth, rules } = declarations;
  const listOf = (types: Type["parts"]): string | undefined => {
    const values = types.map((each) => leastOf(each, declarations, depth + 1));
    return values.includes(undefined) ? undefined : `(${values.join(",")})`;
  };
  if (type.sort === "number") return "0";
  if (type.name === truth.name) return "true";
  if (type.name === "()") return listOf(type.parts);
  const definition = declarations.typeNamed(type.name);
  if (definition?.role !== "enum") {
    return type.sort === "library" ? file.language.typedValues.get(type.name) : undefined;
  }
  const isBare = rules.isExplicit || definition.node.file !== file;
  for (const { name } of declarations.childrenOf(definition, "member")) {
    const variant = declarations.find(name, type.name);
    if (!variant) continue;
    const bindings = unbound(variant.generics);
    infer(variant.result, type, bindings);
    const values = variant.slots.length
      ? listOf(variant.slots.map((slot) => substituted(slot.type, bindings)))
      : "";
    if (values !== undefined) return (isBare ? "" : `${type.name}::`) + name + values;
  }
}
