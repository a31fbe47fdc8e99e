import type { Document } from "../../edit/document.ts";
import { gapChanges, keepsLineBreak } from "../../edit/gaps.ts";
import type { Change } from "../../edit/pass.ts";
import { ASSIGNMENT_LEVEL, COLON_LEVEL } from "../../syntax/language.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { isForm, isMarkup, isTag } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const INDENT = "  ";
const DEEPEST_INDENT = 20;
/** A list in brackets stays on one line up to this many bytes. */
const WIDTH = 72;

/** Whitespace changes that give one statement a line, indented, in the file's own line endings. */
export function layoutChanges({ files }: Document): Change[] {
  return files.filter((file) => !file.isBinary).flatMap((file) => {
    const depths = file.language.keepsLines ? new Map<number, number>() : lineDepths(file);
    return gapChanges(file, (token, gap) => {
      const { count, startsLine } = file.tokens;
      if (token === count) return count || gap.hasComment ? file.newline : "";
      const lineBreak = token === 0 && !gap.hasComment ? "" : file.newline;
      const depth = depths.get(token);
      if (depth !== undefined) return lineBreak + INDENT.repeat(Math.min(depth, DEEPEST_INDENT));
      // To a reader, a line at the margin starts something, even if a rough profile cannot tell what.
      const isAtMargin = file.language.profile.isApproximate && file.indentOf(token) === 0;
      if (isAtMargin || keepsLineBreak(file, token, gap)) {
        return lineBreak + file.indentAt(file.tokens.start(token));
      }
      if (file.language.profile.keepsSpaces) return startsLine[token] ? " " : gap.text;
      return wantsSpace(file, token) ? " " : "";
    });
  });
}

/** The depth of each token that starts a line. */
function lineDepths(file: ParsedFile): Map<number, number> {
  const lines = new Map<number, number>();
  const depths = new Map<Node | undefined, number>();
  const { style, profile: { directive } } = file.language;
  const { startsLine } = file.tokens;
  for (const node of file.nodes) {
    const breaks = breaksLines(node);
    const outer = depths.get(node.parent) ?? -1;
    depths.set(node, breaks ? outer + 1 : outer);
    if (
      node.parent?.shape === "clauses" && (style.hasIndentedBlocks || node.parent.block) &&
      startsLine[node.first]
    ) {
      lines.set(node.first, outer);
    }
    if (!breaks) continue;
    // After `if a: b;` or in running text, a line break would change the meaning.
    const mayMove = (style.breaksAnywhere && !node.parent?.block) || holdsOnlyTags(node);
    for (const item of node.children) {
      if (!mayMove && !startsLine[item.first]) continue;
      lines.set(item.first, item.head === directive ? 0 : outer + 1);
    }
    const isClosed = node.parent && node.parent.shape !== "clauses";
    if (isClosed && lines.has(node.first)) lines.set(node.last, outer);
  }
  return lines;
}

function holdsOnlyTags(list: Node): boolean {
  return isMarkup(list) && list.children.every((item) => item.head[0] === "<");
}

function breaksLines(list: Node): boolean {
  const { shape, parent, file, children } = list;
  if (shape !== "statements" && shape !== "commas") return false;
  if (!parent || parent.shape === "clauses") return shape === "statements";
  if (isMarkup(list)) return !(isTag(parent) && parent.head === "<") && holdsOnlyTags(list);
  if (isForm(children[0])) return false;
  const statement = parent.shape === "statement" ? parent : undefined;
  const group = statement ? statement.parent?.parent : parent;
  if (group?.shape !== "group" || isInDirective(list)) return false;
  const isLong = file.tokens.texts.slice(list.first, Math.min(list.last, list.first + WIDTH))
    .join("").length >= WIDTH;
  if (shape === "commas") {
    return !statement && isLong && children.some((item) => item.shape !== "token");
  }
  if (group.head !== "{") return children.length > 1 && !!file.tokens.startsLine[list.first];
  const only = children.length === 1 ? children[0]?.children[0] : undefined;
  const isValue = only?.last === list.last &&
    (only.shape === "commas" || only.operator === ":" || only.shape === "token");
  return !isValue || (isLong && only.shape !== "commas");
}

function isInDirective({ file, start }: Node): boolean {
  const { directive } = file.language.profile;
  return directive !== undefined &&
    file.text.startsWith(directive, file.lineStart(start) + file.indentAt(start).length);
}

function wantsSpace(file: ParsedFile, token: number): boolean {
  const { tokens, language } = file;
  const { kinds } = tokens;
  const [left, right] = [tokens.text(token - 1), tokens.text(token)];
  if (right === "," || right === ";" || right === ")" || right === "]") return false;
  if (left === "(" || left === "[" || (left === "{" && right === "}")) return false;
  if (left === "{" || right === "}") {
    const open = left === "{" ? token - 1 : tokens.partner(token);
    return open >= 0 && tokens.isSpaced(open + 1) && tokens.isSpaced(tokens.partner(open));
  }
  if (tokens.isSpaced(token) || left === "," || left === ";") return true;
  if (isForm(file.statementAt(token))) return kinds[token - 1] === Kind.close;
  if (right === "{" && (left === ")" || kinds[token - 1] === Kind.word)) return true;
  if (left === "}") return kinds[token] === Kind.word;
  if (right === "(" && language.conditions.has(left)) return true;
  const level = (at: number): number | undefined =>
    file.nodeAt(at).shape === "chain" ? language.precedence.get(tokens.text(at)) : undefined;
  const isLoose = (at: number): boolean => {
    const isLabel = file.nodeAt(at).parent?.shape === "commas" || file.nodeAt(at).isItem;
    return (level(at) ?? Infinity) <= ASSIGNMENT_LEVEL && (!isLabel || tokens.isSpaced(at));
  };
  return isLoose(token) || isLoose(token - 1) || (left === ":" && level(token - 1) === COLON_LEVEL);
}
