import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";

/** Whether the line break before this token means something. */
export function needsLineBreak(file: ParsedFile, token: number): boolean {
  const { kinds, texts, starts } = file.tokens;
  const { statements, directive } = file.language.profile;
  if (file.language.keepsLines || texts[token] === directive) return true;
  if (kinds[token - 1] === Kind.line || kinds[token - 1] === Kind.attribute) return true;
  if (directive && token > 0) {
    let first = token - 1;
    while (!file.tokens.startsLine[first]) first--;
    if (texts[first] === directive) return true;
  }
  if (statements !== "newline" && statements !== "indentation") return false;
  if (statements === "newline" && texts[token - 1] === ";") return false;
  for (let node = file.nodeAt(token); node.parent && node.start === starts[token];) {
    const { shape } = node.parent;
    if (shape === "statements" && (node.index > 0 || statements === "indentation")) return true;
    if (shape === "clauses" && node.index > 0 && statements === "indentation") return true;
    node = node.parent;
  }
  return statements === "indentation" && file.nodeAt(token).enclosure < 0;
}
