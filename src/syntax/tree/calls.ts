import type { ParsedFile } from "../parsed_file.ts";
import type { Node } from "./node.ts";

/** The arguments after a name: in parentheses or, where blanks part lists, beside it. */
export function argumentsAfter(file: ParsedFile, name: number): readonly Node[] {
  const { tokens, language } = file;
  const { spacedLists } = language.profile;
  if (tokens.text(name + 1) === "(" && tokens.opens(name + 1)) {
    if (!spacedLists || !tokens.isSpaced(name + 1)) return file.nodeAt(name + 1).items;
  }
  const item = file.itemAt(name);
  const isListed = spacedLists && item.parent?.shape === "commas" && item.last === name + 1 &&
    item.after !== ",";
  return isListed ? item.parent.children.slice(item.index + 1) : [];
}

/** The same after the name in a definition, where they may also be in braces: `proc f {a b} {…}`. */
export function parametersAfter(file: ParsedFile, name: number): readonly Node[] {
  if (file.tokens.text(name + 1) !== "{") return argumentsAfter(file, name);
  const hasBody = file.tokens.text(file.tokens.skip(name + 1)) === "{";
  const items = hasBody ? file.nodeAt(name + 1).items : [];
  return items.flatMap((item) => item.shape === "statement" ? item.children : item);
}
