// Slices that are chosen from the text alone, in any language.

import { cutItems, replace } from "../../edit/changes.ts";
import { coreOf } from "../../edit/clues.ts";
import type { Document } from "../../edit/document.ts";
import { best, neighbours, priority } from "../../edit/limits.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Edit, type Proposal, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { bodiesIn } from "../../edit/roles.ts";
import { leastLike } from "../../edit/stand_ins.ts";
import { parametersOf, textAfter } from "../../edit/substitution.ts";
import { definitionWeight, nameSpan, occurrencesIn } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import type { Entity } from "../../syntax/names/dependencies.ts";
import { isDefined, isInside, type Occurrence } from "../../syntax/names/names.ts";
import { isSetting } from "../../syntax/terms/statements.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_FUNCTIONS = 100;
const FEW_STATEMENTS = 10;
const MOST_PAIRS = 20;
/** Deeper nesting is hoisted first. */
const DEEPEST_PATH = 64;

/**
 * Keeps only the statement on the line that the failure names and those that enclose it, with or
 * without the definitions that they use: `a; f() { b; bug; c; } d;` → `f() { bug; }`.
 */
export const extractPath: Edit = {
  *propose(document) {
    const { names, clues: { spots: [spot, caller] } } = document;
    // Under a stack of calls, the line does not fail without its callers.
    const token = spot?.hasLine && !caller ? spot.file.tokenAt(coreOf(spot).start) : Infinity;
    if (!spot || token >= spot.file.tokens.count) return;
    const { file } = spot;
    const path: Node[] = [];
    for (let at: Node | undefined = file.statementAt(token); at; at = at.statement) path.push(at);
    const [failing, top] = [path[0], path.at(-1)];
    if (!failing || !top || path.length > DEEPEST_PATH) return;
    const siblings = path.flatMap(({ parent }) => parent?.children ?? []);
    const kept = new Set(path);
    const cuts = (): Node[] => siblings.filter((statement) => !kept.has(statement));
    const offer = (kind: string, gone: readonly Node[]): Proposal =>
      single(kind, [failing], totalWeight(document, gone), () => cutItems(gone));
    const bare = cuts();
    if (bare.length > 1) yield offer("path", bare);
    for (const user of kept) {
      const inner = path[path.indexOf(user) - 1]?.parent;
      for (
        const use of occurrencesIn(names, user).filter((use) => !inner || !isInside(use, inner))
      ) {
        for (const { node } of use.name.definitions) {
          const sibling = node.closest(({ parent }) => path.some((at) => at.parent === parent));
          if (sibling) kept.add(sibling);
        }
      }
    }
    const { importers } = file.language.words;
    const needless = cuts().filter((statement) =>
      statement.parent !== top.parent || names.definedBy(statement) ||
      !(importers.has(statement.head) || isSetting(statement, false))
    );
    if (needless.length > 1 && needless.length < bare.length) {
      yield offer("path with definitions", needless);
    }
  },
};

/**
 * Skips the chain of calls that leads to a failure at run time, which no one cut can shorten:
 * `void bug(int a) {…} void f() {… bug(x); …} int main() { f(); }` → `… int main() { bug(0); }`.
 */
export const callDirectly: Edit = {
  invents: true,
  *propose(document) {
    const { names, dependencies } = document;
    const functions = names.defined.filter(({ definitions: [own] }) =>
      own.role === "function" && !own.parent
    );
    const share = priority(document, functions.length, FEW_FUNCTIONS);
    const entry = share ? entryPoint(document) : undefined;
    const target = entry?.definitions[0] ? blockOf(entry.definitions[0]) : entry?.node;
    if (!entry || !target) return;
    const { style, profile: { discard = "", print } } = target.file.language;
    const total = document.weight(entry.node);
    for (const name of functions) {
      const gain = total - definitionWeight(document, name);
      if (gain < total / 2 || names.outsideUses(name).every((use) => isInside(use, entry.node))) {
        continue;
      }
      const parameters = parametersOf(
        names,
        name.definitions.at(-1) ?? name.definitions[0],
        "parameter",
      );
      const call = `${name.text}(${parameters.flatMap(leastArgument).join(",")})`;
      for (
        const [rank, text] of [discard + call].concat(print?.replace("_", () => call) ?? [])
          .entries()
      ) {
        yield single({ kind: "call", rank }, [nameSpan(name.definitions[0])], share * gain, () => [
          replace(target, text + style.terminator),
          ...cutItems(dependencies.orphansOfCall(entry, name)),
        ]);
      }
    }
  },
};

/**
 * In a script that no probe has seen run, a value may reach the statement that fails through calls
 * and aliases that no edit can undo one by one. This keeps only two statements, under one name:
 * `f() { a = []; g(a) }  g(b) { b.x }  f()` → `a = []  a.x`.
 */
export const extractPairs: Edit = {
  stage: "fine",
  invents: true,
  *propose({ files, names, clues }) {
    const hasBody = (statement: Node): boolean => bodiesIn(statement).length > 0;
    // The names that a statement shares with others, but for a command at its head.
    const variablesIn = (statement: Node): Occurrence[] =>
      occurrencesIn(names, statement).filter(({ file, token, name }) =>
        file.tokens.isName(token) &&
        (isDefined(name) || (token > statement.first && name.uses.length > 1))
      );
    for (const file of clues.probed?.length ? [] : files) {
      const top = file.nodes[0]?.children ?? [];
      const [first, last] = [top.find(hasBody), top.at(-1)];
      const startsScript = last && !hasBody(last) && !names.definedBy(last) &&
        occurrencesIn(names, last)
          .some(({ name }) =>
            [...name.definitions, ...name.uses].some(({ token }) => token < last.first)
          );
      if (!first || !startsScript) continue;
      const script = { file, start: first.start, end: last.end };
      const leaves = file.nodes.filter((node) => {
        const own = node.shape === "statement" && node.first >= first.first && !hasBody(node)
          ? variablesIn(node)
          : [];
        return own.length && own.every(({ name }) => name.definitions[0]?.role !== "function");
      });
      const pairs = leaves.flatMap((source, index) =>
        neighbours(leaves, index, FEW_STATEMENTS).filter((sink) => sink !== source)
          .map((sink) => ({ source, sink, rank: Number(source.first > sink.first) }))
      );
      for (const { source, sink, rank } of best(pairs, MOST_PAIRS, ({ rank }) => -rank)) {
        const name = variablesIn(source)[0]?.name.text ?? "";
        const text = source.text + file.newline +
          textAfter(sink, variablesIn(sink).map((use) => replace(use, name)));
        yield single(
          { kind: "pair", rank },
          [source, sink],
          sizeOf(script) - text.length,
          () => [replace(script, text)],
        );
      }
    }
  },
};

/** The function that the program starts in, or else the heaviest statement that runs by itself. */
function entryPoint(document: Document): Entity | undefined {
  const roots = document.dependencies.roots.filter(({ depth }) => depth === 0);
  const isMain = ({ definitions: [own], node }: Entity): boolean =>
    !!own && node.file.language.words.entryPoints.has(own.name);
  // Where types are declared, a statement at the top of a file declares something and does not run.
  const runs = ({ definitions, node }: Entity): boolean =>
    !definitions.length && !node.file.language.profile.minimalTypes;
  return roots.find(isMain) ?? best(roots.filter(runs), 1, ({ node }) => document.weight(node))[0];
}

/** Nothing for a parameter that may be left out. */
function leastArgument(parameter: Definition): string[] {
  const { node: { file, first, last }, name } = parameter;
  const texts = file.tokens.texts.slice(first, last);
  const { optionalMarks, labelMarks } = file.language.words;
  if (texts.includes("=") || optionalMarks.has(texts[1] ?? "")) return [];
  return [(labelMarks.has(texts[1] ?? "") ? `${name}=` : "") + leastLike(file, parameter)];
}
