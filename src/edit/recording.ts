// How a probe, which is a copy of a program that reports on its own run, is put together.

import { RAN_MARK } from "../model/hints.ts";
import { firstIndex } from "../source/first_index.ts";
import { bodyOf, definitionsOf, holdsMembers } from "../syntax/names/definitions.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { fill, type Recorder } from "../syntax/runtime.ts";
import { routinesOf } from "../syntax/terms/routines.ts";
import { standsInBlock, testBodyAround } from "../syntax/terms/statements.ts";
import type { Node } from "../syntax/tree/node.ts";
import { replace } from "./changes.ts";
import type { Document } from "./document.ts";
import { type Change, type Place, point } from "./pass.ts";
import { isArm } from "./roles.ts";

/** A recorder tells about so many keys apart, and its reports fit in what is kept of an output. */
const MOST_WATCHED = 40_000;
/** The keys below this one mark a start and a difference. */
const FIRST_KEY = 2;

const known = new WeakMap<ParsedFile, Node[]>();
const withArms = new WeakMap<ParsedFile, Node[]>();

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
export function coverageProbe(file: ParsedFile, isPlain = false): Change[] {
  const { profile: { runtime }, style } = file.language;
  if (!runtime) return [];
  const { recorder, recorder: { peek, visit = peek.replace(/,$/, ";") } } = runtime;
  const calls = watched(file).flatMap(({ start, end, first, shape }, index) => {
    const call = fill(visit, { key: `${index + FIRST_KEY}`, value: "0" });
    if (shape !== "statement") {
      return [replace(point(file, start), `{${call}`), replace(point(file, end), "}")];
    }
    const needsLine = style.hasIndentedBlocks && file.tokens.startsLine[first];
    return replace(
      point(file, start),
      needsLine ? call + file.newline + file.indentAt(start) : call,
    );
  });
  const own = isPlain ? { ...recorder, tail: recorder.plainTail } : recorder;
  return withRecorder(file, own, { mark: RAN_MARK, most: "1" }, calls);
}

/** The watched statements and arms that never ran, given the `ran` of the probe's hints. */
export function unrunStatements(file: ParsedFile, ran: readonly number[]): Node[] {
  const keys = new Set(ran);
  return watched(file).filter((_, index) => !keys.has(index + FIRST_KEY));
}

/**
 * Whether the last coverage probe saw any of this code run, or else the code around it. Without a
 * probe that is unknown.
 */
export function hasRun(document: Document, place: Place): boolean | undefined {
  const { file, start, end } = place;
  const { unrun } = document.clues;
  if (!unrun?.size) return undefined;
  const all = watched(file);
  const ran = (node: Node): boolean =>
    node.text !== file.language.profile.anyValue && !unrun.has(document.originOf(node));
  const from = (offset: number) =>
    firstIndex(all.length, (at) => (all[at]?.start ?? offset) >= offset);
  const inside = all.slice(from(start), from(end));
  const around = inside.length
    ? undefined
    : all.slice(0, from(start)).findLast((node) => node.end >= end);
  return around ? ran(around) : inside.some(ran);
}

/** The watched statements, and in them the arms that have no block but could be given one. */
function watched(file: ParsedFile): readonly Node[] {
  const statements = watchedStatements(file);
  if (!file.language.profile.anyValue) return statements;
  if (!withArms.has(file)) {
    const outer = new Set(statements);
    const arms = file.nodes.flatMap((node) => {
      const [, body, more] = isArm(node) && node.shape === "statement"
        ? node.children[0]?.children ?? []
        : [];
      const isCode = body && !more && body.head !== "{" &&
        node.parent?.parent?.parent?.shape === "clauses" && node.closest((up) => outer.has(up));
      return isCode ? body : [];
    });
    withArms.set(file, [...statements, ...arms].sort((a, b) => a.start - b.start));
  }
  return withArms.get(file) ?? statements;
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
