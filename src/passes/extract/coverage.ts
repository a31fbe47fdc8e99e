import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { orphansOf } from "../../edit/orphans.ts";
import { type Change, type Edit, point, single, unit } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { coverageProbe, unrunStatements, watchedStatements } from "../../edit/recording.ts";
import { failingFile } from "../../edit/trace.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import type { Names, Occurrence } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { returnsIn } from "../../syntax/terms/statements.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { idleBranches } from "./branches.ts";
import { canStart } from "./entry.ts";
import { inputsOf } from "./inputs.ts";

/** Fewer statements are sooner deleted without a probe, unless an old report keeps stubs from them. */
const FEWEST_STATEMENTS = { first: 60, again: 20 };

/** The origin of no statement. With it, a report that all has run is not empty, as a lost one is. */
const NOWHERE = -Number.MAX_SAFE_INTEGER;

/** Statements that follow one another. */
type Run = [Node, ...Node[]];

/** Runs a copy that reports which of its statements run. */
export const probeCoverage: Edit = {
  stage: "whole",
  *propose(document) {
    const { isUnheard, unrun, probed } = document.clues;
    const file = failingFile(document);
    if (!file) return;
    const isPlain = !!unrun && !probed?.length &&
      !!file.language.profile.runtime?.recorder.plainTail;
    // A probe that has found nothing would hardly find more in less.
    if (!isPlain && (isUnheard || unrun?.size === 0)) return;
    const isRenewed = unrun?.size && file.language.profile.anyValue;
    const fewest = FEWEST_STATEMENTS[isRenewed ? "again" : "first"];
    if (watchedStatements(file).length < fewest || !canStart(document, file)) return;
    const gain = file.size * (unrun?.size ? 1 / 8 : 2);
    yield {
      ...single("coverage", [point(file, 0)], gain, () => coverageProbe(file, isPlain)),
      // With another input, other code runs.
      label: `${isPlain && !unrun?.size} ${inputsOf(document).map(sizeOf)}`,
      isProbe: true,
      unrun: (
        ran,
      ) => [NOWHERE, ...unrunStatements(file, ran).map((node) => document.originOf(node))],
    };
  },
};

/**
 * Deletes the code that never ran, with the declarations that only it uses:
 * `int f() {…} … if (0) { f(); }` → `if (0) {}`.
 */
export const deleteUnrun: Edit = {
  stage: "whole",
  isolates: true,
  discards: true,
  *propose(document) {
    const { unrun } = document.clues;
    const file = unrun?.size ? failingFile(document) : undefined;
    if (!file) return;
    const runs = adjacent(
      removable(document, file, (node) => !!unrun?.has(document.originOf(node))),
    ).filter(([only, other]) => other || only.text !== file.language.profile.anyValue);
    yield {
      kind: "unrun",
      key: [],
      units: runs.map((run) => {
        const [{ start, first }, { end, last }] = [run[0], lastOf(run)];
        return unit({ file, start, end }, document.weight({ file, first, last }));
      }),
      change(from, to) {
        const chosen = runs.slice(from, to);
        const stubbed = new Set(chosen.filter(needsValue));
        const cut = chosen.filter((run) => !stubbed.has(run)).flat();
        return [
          ...cutItems([...cut, ...orphansOf(document, chosen.flat())]),
          ...[...stubbed].map(stub),
        ];
      },
    };
    if (file.language.profile.anyValue) yield* idleBranches(document, file);
  },
};

/** The outermost statements of which nothing ran, and which the rest does not need to compile. */
export function removable(
  document: Document,
  file: ParsedFile,
  isUnrun: (statement: Node) => boolean,
): Node[] {
  const watched = watchedStatements(file);
  const kept = new Set<Node>();
  const keep = (node: Node | undefined): void => {
    for (; node && !kept.has(node); node = node.statement) kept.add(node);
  };
  for (const node of watched) if (!isUnrun(node)) keep(node);
  // A function must still return a value on every path.
  if (!file.language.profile.anyValue && file.language.profile.runtime?.entry) {
    const all = new Set(watched);
    for (const node of watched) {
      const endsFunction = !node.next && !node.statement?.closest((around) => all.has(around));
      for (const token of endsFunction ? returnsIn(node) : []) keep(file.statementAt(token));
    }
  }
  while (true) {
    const dead = new Set<Node>();
    for (const node of watched) if (!kept.has(node) && !isIn(node, dead)) dead.add(node);
    const { size } = kept;
    for (const node of dead) mentioned(document.names, node, dead).forEach(keep);
    if (size === kept.size) return [...dead];
  }
}

function isIn(node: Node, statements: ReadonlySet<Node>): boolean {
  return !!node.closest((around) => statements.has(around));
}

/** The parts of a dead statement that hold a definition or a label which other code names. */
function mentioned(names: Names, statement: Node, dead: ReadonlySet<Node>): Node[] {
  const { file } = statement;
  const isLabel = ({ token }: Occurrence): boolean =>
    file.tokens.text(token + 1) === ":" && file.statementAt(token).first === token &&
    file.tokens.isName(token);
  return occurrencesIn(names, statement)
    .filter((own) => own.defines || isLabel(own))
    .filter(({ name }) => name.uses.some((use) => !isIn(use.file.nodeAt(use.token), dead)))
    .map(({ token }) => file.statementAt(token));
}

function adjacent(statements: readonly Node[]): Run[] {
  const runs: Run[] = [];
  for (const statement of statements) {
    const run = runs.at(-1);
    if (run && lastOf(run).next === statement) run.push(statement);
    else runs.push([statement]);
  }
  return runs;
}

function lastOf(run: Run): Node {
  return run.at(-1) ?? run[0];
}

/** The end of a block may give its value, or be what keeps it from having to. */
function needsValue(run: Run): boolean {
  return !!run[0].file.language.profile.anyValue && !lastOf(run).next;
}

function stub(run: Run): Change {
  const { file, start } = run[0];
  return replace({ file, start, end: lastOf(run).end }, file.language.profile.anyValue ?? "");
}
