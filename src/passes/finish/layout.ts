import { ASSIGNMENT_LEVEL, COLON_LEVEL } from "../../syntax/language.ts";
import type { Node } from "../../syntax/tree/node.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Document } from "../../edit/document.ts";
import { gapChanges, needsLineBreak } from "../../edit/gaps.ts";
import type { Change } from "../../edit/pass.ts";

const INDENT = "  ";
const DEEPEST_INDENT = 20;
/** A list in brackets stays on one line up to this many bytes. */
const WIDTH = 72;

/** Whitespace changes that give one statement a line, indented, in the file's own line endings. */
export function layoutChanges({ files }: Document): Change[] {
  return files.filter((file) => !file.isBinary).flatMap((file) => {
    const { statements } = file.language.profile;
    const depths = statements === "lines" ? new Map<number, number>() : lineDepths(file);
    return gapChanges(file, (token, gap) => {
      const { count, startsLine, starts } = file.tokens;
      if (token === count) return count || gap.hasComment ? file.newline : "";
      const lineBreak = token === 0 && !gap.hasComment ? "" : file.newline;
      const depth = depths.get(token);
      if (depth !== undefined) return lineBreak + INDENT.repeat(Math.min(depth, DEEPEST_INDENT));
      const keepsLine = startsLine[token] && (gap.hasComment || needsLineBreak(file, token));
      if (keepsLine) return lineBreak + file.indentAt(starts[token]);
      if (file.language.profile.keepsSpaces) return startsLine[token] ? " " : gap.text;
      return wantsSpace(file, token) ? " " : "";
    });
  });
}

/** The depth of each token that starts a line. */
function lineDepths(file: ParsedFile): Map<number, number> {
  const lines = new Map<number, number>();
  const depths = new Map<Node | undefined, number>([[undefined, -1]]);
  const { statements, directive } = file.language.profile;
  const { startsLine } = file.tokens;
  for (const node of file.nodes) {
    const breaks = breaksLines(node);
    const outer = depths.get(node.parent)!;
    depths.set(node, breaks ? outer + 1 : outer);
    if (
      node.parent?.shape === "clauses" && statements === "indentation" && startsLine[node.first]
    ) {
      lines.set(node.first, outer);
    }
    if (!breaks) continue;
    for (const item of node.children) {
      // After `if a: b;` or in running text, a line break would change the meaning.
      const mustStay = (statements === "indentation" || statements === "markup") &&
        !startsLine[item.first] && !(statements === "markup" && holdsOnlyTags(node));
      if (!mustStay) lines.set(item.first, item.head === directive ? 0 : outer + 1);
    }
    const isClosed = node.parent && node.parent.shape !== "clauses" && statements !== "forms";
    if (isClosed && lines.has(node.first)) lines.set(node.last, outer);
  }
  return lines;
}

function holdsOnlyTags(list: Node): boolean {
  return list.children.every((item) => item.head[0] === "<");
}

function breaksLines(list: Node): boolean {
  const { shape, parent, file, children } = list;
  if (shape !== "statements" && shape !== "commas") return false;
  if (!parent || parent.shape === "clauses") return shape === "statements";
  const { statements, directive } = file.language.profile;
  if (statements === "markup") {
    return parent.head !== "<" || parent.shape === "element" ? holdsOnlyTags(list) : false;
  }
  if (statements === "forms") return false;
  const statement = parent.shape === "statement" ? parent : undefined;
  const group = statement ? statement.parent?.parent : parent;
  if (group?.shape !== "group" || isInDirective(list, directive)) return false;
  const isLong = file.tokens.texts.slice(list.first, Math.min(list.last, list.first + WIDTH))
    .join("").length >= WIDTH;
  if (shape === "commas") {
    return !statement && isLong && children.some((item) => item.shape !== "token");
  }
  if (group.head !== "{") return file.tokens.startsLine[list.first] && children.length > 1;
  const only = children.length === 1 ? children[0].children[0] : undefined;
  const isValue = only?.last === list.last &&
    (only.shape === "commas" || only.operator === ":" || only.shape === "token");
  return !isValue || (isLong && only.shape !== "commas");
}

function isInDirective(node: Node, directive: string | undefined): boolean {
  const { file } = node;
  return directive !== undefined &&
    file.text.startsWith(directive, file.lineStart(node.start) + file.indentAt(node.start).length);
}

function wantsSpace(file: ParsedFile, token: number): boolean {
  const { tokens, language } = file;
  const { texts, kinds } = tokens;
  const [left, right] = [texts[token - 1], texts[token]];
  if (right === "," || right === ";" || right === ")" || right === "]") return false;
  if (left === "(" || left === "[" || (left === "{" && right === "}")) return false;
  if (left === "{" || right === "}") {
    const open = left === "{" ? token - 1 : tokens.partners[token];
    return open >= 0 && tokens.isSpaced(open + 1) && tokens.isSpaced(tokens.partners[open]);
  }
  if (tokens.isSpaced(token) || left === "," || left === ";") return true;
  if (language.profile.statements === "forms") return kinds[token - 1] === Kind.close;
  if (right === "{") return left === ")" || kinds[token - 1] === Kind.word;
  if (left === "}") return kinds[token] === Kind.word;
  if (right === "(" && language.conditions.has(left)) return true;
  const level = (at: number): number | undefined =>
    file.nodeAt(at).shape === "chain" ? language.precedence.get(texts[at]) : undefined;
  const isLoose = (at: number): boolean => {
    const isLabel = file.nodeAt(at).parent?.shape === "commas" || file.nodeAt(at).isItem;
    return (level(at) ?? Infinity) <= ASSIGNMENT_LEVEL && (!isLabel || tokens.isSpaced(at));
  };
  return isLoose(token) || isLoose(token - 1) || (left === ":" && level(token - 1) === COLON_LEVEL);
}
