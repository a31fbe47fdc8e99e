// Values that fit where something else stood.

import { type Definition, definitionsOf } from "../syntax/names/definitions.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { typeOf } from "../syntax/terms/declarations.ts";
import type { Node } from "../syntax/tree/node.ts";
import { cutItems, replace } from "./changes.ts";
import { type Change, point } from "./pass.ts";
import type { TokenRun } from "./places.ts";
import { literalOf } from "./trace.ts";

/** Types nest deeper than this only by holding themselves. */
const DEEPEST = 3;

/** A value in the parentheses that it needs to stand for these tokens. */
export function placed(
  { file: { tokens, language }, first, last }: TokenRun,
  value: string,
): string {
  const [before, after] = [tokens.text(first - 1), tokens.text(last)];
  const isReceiver = language.links.has(after) || (after === "[" && !tokens.isSpaced(last));
  const isOperand = [before, after].some((text) => /^([-+*/%<>&|^!]|\*\*|<<)$/.test(text));
  const outside = value.replace(/"(?:\\[^]|[^"\\])*"|\([^()]*\)|\[[^[\]]*\]/g, "");
  const isTight = isReceiver
    ? /^([a-z_@$][\w.]*)?$/i.test(outside) && value[0] !== '"'
    : /^[\w.]*$/.test(outside);
  // The commas of `for a = 0, b = 0 {…}` would seem to part the items of a list.
  const splitsList = (before === "," || after === ",") && /^\w+ [^{]*,/.test(outside) &&
    language.words.loops.has(value.split(" ", 1).join());
  return splitsList || (isReceiver || isOperand) && !isTight ? `(${value})` : value;
}

/** Cuts some of the arms of a match, and gives it a last arm for all else if it needs one. */
export function withoutArms(arms: readonly Node[], cut: readonly Node[]): Change[] {
  const last = arms.at(-1);
  if (!last) return [];
  const { file, file: { tokens, language: { style, profile: { anyValue, wildcard } } } } = last;
  const filler = `${wildcard}=>${anyValue}`;
  if (cut.includes(last)) return [...cutItems(cut.slice(0, -1)), replace(last, filler)];
  if (last.head === wildcard) return cutItems(cut);
  const separator = style.terminator && tokens.text(last.last - 1) !== "," ? "," : file.newline;
  return [...cutItems(cut), replace(point(file, last.end), separator + filler)];
}

/** The least value of a definition's type. Where it has none or is a number, `preferred` will do. */
export function leastLike(
  file: ParsedFile,
  like: Definition | undefined,
  preferred?: string,
): string {
  const type = like && typeOf(like);
  return type
    ? leastOfType(file, type, preferred, 0)
    : preferred ?? file.language.profile.values?.[0] ?? "0";
}

function leastOfType(
  file: ParsedFile,
  type: string,
  preferred: string | undefined,
  depth: number,
): string {
  const { typedValues, profile: { runtime, values = ["0"], anyValue } } = file.language;
  const own = definitionsOf(file).find(({ name, role }) =>
    name === type && /^(type|enum)$/.test(role)
  );
  if (own && runtime?.record) {
    if (depth === DEEPEST) return anyValue ?? "0";
    const members = definitionsOf(file).filter(({ parent, role }) =>
      parent === own && role === "member"
    );
    const [variant] = members.filter(({ node }) => node.last === node.first + 1);
    if (own.role === "enum") return variant ? `${type}::${variant.name}` : anyValue ?? "0";
    const fields = members.map((field) =>
      `${field.name}:${leastOfType(file, typeOf(field) ?? "", undefined, depth + 1)}`
    );
    return runtime.record.replace("$type", type).replace("$value", () => fields.join(","));
  }
  if (own && runtime?.zero) return runtime.zero;
  const [typed] = type.replace(/ ?\*/, "*").split(/[^\w*]+/).flatMap((word) =>
    typedValues.get(word) ?? []
  );
  const least = typed ?? (/^-?\d+$/.test(preferred ?? "") ? preferred : undefined) ?? values[0] ??
    "0";
  return runtime ? literalOf(runtime, type, "") || typed || literalOf(runtime, type, least) : least;
}
