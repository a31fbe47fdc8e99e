import { fromByteString, toByteString } from "../../source/byte_string.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { bodyOf, type Definition, definitionsOf } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { parsed } from "../cause/project_files.ts";

const WORD = /[A-Za-z_]\w*/g;
/** The start of a block whose declarations are as global as those around it. */
const SCOPE = /^(?:(?:inline )?namespace\b[^;={]*|extern "C(?:\+\+)?"\s*)\{/;
const OPERATOR = /^[^({]*\boperator\b/;
/** Functions and aliases. A class keeps its other members, since they make up its layout. */
const OPTIONAL_MEMBER = /^(?:typedef|using)\b|^[^=]*\([^]*\}$/;

/** What a cut keeps besides the declarations that are named. */
interface Keeps {
  /** Operators, whose uses show no name. */
  readonly operators: boolean;
  /** All the members of each class that stays. */
  readonly members: boolean;
}

interface Declaration {
  readonly node: Node;
  readonly names: readonly string[];
  readonly members: readonly Declaration[];
}

/**
 * Cuts a preprocessed file down to the declarations that the words of its source lead to, by name.
 * That does in one step what a search peels off in a hundred. It is a guess that needs a test, so
 * there are several, the boldest first.
 */
export function* reachableCode(
  preprocessed: SourceFile,
  source: SourceFile,
): Generator<SourceFile> {
  const file = parsed(preprocessed);
  const seen = new Set([file.text]);
  for (const members of [false, true]) {
    for (const operators of [false, true]) {
      const text = reachableText(file, source, { members, operators });
      if (!seen.has(text)) yield { path: file.path, bytes: fromByteString(text) };
      seen.add(text);
    }
  }
}

function reachableText(file: ParsedFile, source: SourceFile, keeps: Keeps): string {
  const definitions = Map.groupBy(definitionsOf(file), ({ node }) => node);
  const declared = (node: Node): Declaration => {
    const own = definitions.get(node) ?? [];
    const body = own[0]?.role === "type" && !keeps.members ? bodyOf(own[0]) : undefined;
    const members = body?.items.filter(({ text }) => OPTIONAL_MEMBER.test(text)) ?? [];
    // A constructor has no name of its own.
    const named = members.map(declared).filter(({ names, node }) =>
      names.length > 0 || OPERATOR.test(node.text)
    );
    return { node, names: namesOf(node, own), members: named };
  };
  const own = new Set(wordsOf(toByteString(source.bytes)));
  const used = new Set(own);
  const isNeeded = ({ node: { text }, names }: Declaration) =>
    names.some((name) => used.has(name)) || keeps.operators && OPERATOR.test(text) ||
    !names.length && wordsOf(text).every((word) => own.has(word));

  const unused = new Set((file.nodes[0]?.items ?? []).flatMap(declarationsIn).map(declared));
  for (let needed; (needed = [...unused].filter(isNeeded)).length > 0;) {
    for (const one of needed) {
      unused.delete(one);
      for (const member of one.members) unused.add(member);
      for (const word of wordsOf(without(one.node, one.members))) used.add(word);
    }
  }
  const gone = [...unused].sort((a, b) => a.node.start - b.node.start);
  return without({ file, start: 0, end: file.size }, gone).replace(/^\s*\n/gm, "");
}

function declarationsIn(node: Node): Node[] {
  if (!SCOPE.test(node.text)) return [node];
  const [body] = node.nearest(({ shape, head }) => shape === "group" && head === "{");
  return body?.items.flatMap(declarationsIn) ?? [];
}

/** `using std::a;` is needed for `a`, and an enum for any of its constants. */
function namesOf({ text }: Node, definitions: readonly Definition[]): string[] {
  if (/^using [\w:]*::/.test(text)) return wordsOf(text).slice(-1);
  if (/^(?:typedef )?enum\b/.test(text)) return wordsOf(text.replace(/^.*?enum/, ""));
  return OPERATOR.test(text) ? [] : definitions.map(({ name }) => name);
}

/** The text of a place without these declarations, which lie in it in order. */
function without(
  { file, start, end }: Pick<Node, "file" | "start" | "end">,
  gone: readonly Declaration[],
): string {
  return [...gone.map(({ node }) => node.start), end]
    .map((next, at) => file.text.slice(gone[at - 1]?.node.end ?? start, next)).join("");
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}
