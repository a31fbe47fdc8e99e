// How a probe, which is a copy of a program that reports on its own run, is put together.

import { RAN_MARK } from "../model/hints.ts";
import { bodyOf, definitionsOf, holdsMembers } from "../syntax/names/definitions.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { fill, type Recorder } from "../syntax/runtime.ts";
import { routinesOf } from "../syntax/terms/routines.ts";
import { standsInBlock, testBodyAround } from "../syntax/terms/statements.ts";
import type { Node } from "../syntax/tree/node.ts";
import { replace } from "./changes.ts";
import { type Change, point } from "./pass.ts";

/** A recorder tells about so many keys apart, and its reports fit in what is kept of an output. */
const MOST_WATCHED = 40_000;
/** The keys below this one mark a start and a difference. */
const FIRST_KEY = 2;

const known = new WeakMap<ParsedFile, Node[]>();

/** Adds the recorder's own code to the changes that call it. Insertions at one offset keep their order. */
export function withRecorder(
  file: ParsedFile,
  recorder: Recorder,
  holes: { mark: string; most: string },
  calls: readonly Change[],
): Change[] {
  const { head = "", tail = "", namespaceTail = "" } = recorder;
  const namespaces = namespaceTail
    ? definitionsOf(file).filter(({ role }) => role === "namespace").flatMap((own) =>
      bodyOf(own) ?? []
    )
    : [];
  const own = (offset: number, code: string): Change => (
    { ...replace(point(file, offset), fill(code, holes)), exact: true }
  );
  return [
    own(startOfCode(file, recorder), head),
    ...calls,
    ...namespaces.map(({ end }) => own(end - 1, namespaceTail)),
    own(file.size, tail),
  ];
}

/** The statements whose running a coverage probe reports, in the order of the text. */
export function watchedStatements(file: ParsedFile): readonly Node[] {
  const { runtime } = file.language.profile;
  if (!runtime) return [];
  const cached = known.get(file);
  if (cached) return cached;
  const start = startOfCode(file, runtime.recorder);
  const isCode = compileIsCode(file, runtime.recorder, !runtime.entry);
  const watched = file.nodes.filter((node) =>
    node.shape === "statement" && node.start >= start && standsInBlock(node) && isCode(node)
  ).slice(0, MOST_WATCHED);
  known.set(file, watched);
  return watched;
}

/** A copy that reports which of the watched statements start to run: `a; b;` → `ran(2); a; ran(3); b;`. */
export function coverageProbe(file: ParsedFile): Change[] {
  const { profile: { runtime }, style } = file.language;
  if (!runtime) return [];
  const { recorder, recorder: { peek, visit = peek.replace(/,$/, ";") } } = runtime;
  const calls = watchedStatements(file).map(({ start, first }, index) => {
    const call = fill(visit, { key: `${index + FIRST_KEY}`, value: "0" });
    const needsLine = style.hasIndentedBlocks && file.tokens.startsLine[first];
    return replace(
      point(file, start),
      needsLine ? call + file.newline + file.indentAt(start) : call,
    );
  });
  return withRecorder(file, recorder, { mark: RAN_MARK, most: "1" }, calls);
}

/** The watched statements that never ran, given the `ran` of the probe's hints. */
export function unrunStatements(file: ParsedFile, ran: readonly number[]): Node[] {
  const keys = new Set(ran);
  return watchedStatements(file).filter((_, index) => !keys.has(index + FIRST_KEY));
}

function startOfCode(file: ParsedFile, { opening }: Recorder): number {
  return file.nodes[0]?.children.find(({ text }) => !opening?.test(text))?.start ?? file.size;
}

/** Tells the statements that run from those that declare a member, or that the compiler works out. */
function compileIsCode(
  file: ParsedFile,
  { constants }: Recorder,
  isScript: boolean,
): (statement: Node) => boolean {
  const routines = routinesOf(file);
  const types = new Set(definitionsOf(file).filter(holdsMembers).map(({ node }) => node));
  const { directive, declarators } = file.language.profile;
  // A constructor or an operator defines no name, and so is not among the routines.
  const isFunction = (node: Node): boolean =>
    routines.has(node) ||
    !!declarators && node.shape === "statement" && !types.has(node) &&
      (!node.statement || types.has(node.statement)) && headerOf(node).includes("(");
  return (statement) => {
    const isLiteral = !isScript && statement.children[0]?.shape === "commas";
    if (statement.head === directive || isLiteral || isLabelled(statement)) return false;
    const owner = statement.statement?.closest((node) => types.has(node) || isFunction(node));
    if (!owner) return isScript || !!statement.statement && !!testBodyAround(statement);
    return !types.has(owner) && !constants?.test(headerOf(owner));
  };
}

function headerOf({ file: { text }, start, end }: Node): string {
  const brace = text.indexOf("{", start);
  return text.slice(start, brace < 0 ? end : Math.min(end, brace));
}

/** A label must stay right before its loop. */
function isLabelled({ file, first, before, parent, index }: Node): boolean {
  return before === ":" && parent?.children[index - 1]?.first === first - 2 &&
    file.tokens.isName(first - 2);
}
