import { cutItems } from "../../edit/changes.ts";
import type { Change, Place } from "../../edit/pass.ts";
import { encloses } from "../../edit/places.ts";
import type { Hints } from "../../model/hints.ts";
import type { Node } from "../../syntax/tree/node.ts";
import type { Draft } from "../revision.ts";
import type { Attempt } from "./attempts.ts";
import type { Proposals } from "./proposals.ts";

/** A second try of an attempt whose candidate drew errors. */
export interface Mend {
  /**
   * It spares the units that the errors point to, or also deletes the statements that they are in,
   * or trims only the list items: a type parameter that has lost its use, a value of a lost field.
   */
  readonly way: "spare" | "delete" | "trim";
  /** How many mends have led to it, with itself. */
  readonly count: number;
  readonly spared: readonly number[];
  readonly deletions: readonly Change[];
}

export const UNMENDED: Mend = { way: "spare", count: 0, spared: [], deletions: [] };

/** The ways to go on from one try of an attempt, given the tokens at which it drew errors. */
export function mendsOf(
  { document, toolkit }: Proposals,
  { tracked: { pass, proposal: { units } }, group: [from, to] }: Attempt,
  tried: Mend,
  draft: Draft,
  broken: readonly Place[],
  { missing = [] }: Hints,
): Mend[] {
  const statements = broken.map(statementOrImport);
  const lacking = missing.length
    ? [
      ...document.names.definitions.filter(({ name }) => missing.includes(name)),
      ...document.dependencies.entities.filter(({ trait }) => trait && missing.includes(trait)),
    ]
    : [];
  const blamed: number[] = [];
  for (let at = from; at < to && to - from > 1; at++) {
    const unit = units[at];
    const isBlamed = statements.some((statement) => encloses(statement, unit)) ||
      lacking.some(({ node }) => encloses(unit, node));
    if (isBlamed && !tried.spared.includes(at)) blamed.push(at);
  }
  const isUntouched = (statement: Place) =>
    !draft.changes.some((change) => encloses(statement, change) || encloses(change, statement));
  // The user may have chosen passes that only reword.
  const mayDelete = !pass.isCosmetic && toolkit.passes.some(({ discards }) => discards);
  const mends: Mend[] = [];
  const count = tried.count + 1;
  if (blamed.length && blamed.length + tried.spared.length < to - from) {
    mends.push({ ...tried, count, way: "spare", spared: [...tried.spared, ...blamed] });
  }
  const items = broken.map(({ file, start }) => file.itemAt(file.tokenAt(start)));
  const isCuttable = (item: Node): boolean => item.isItem && isUntouched(item);
  const [way, cut] = statements.every(isCuttable)
    ? ["delete", statements] as const
    : ["trim", items] as const;
  if (mayDelete && cut.length && cut.every(isCuttable)) {
    mends.push({ ...tried, count, way, deletions: [...tried.deletions, ...cutItems(cut)] });
  }
  return mends;
}

export function changesOf(
  { tracked: { proposal }, group: [from, to] }: Attempt,
  { spared, deletions }: Mend,
): Change[] {
  const changes = [...deletions];
  for (const stop of [...spared.toSorted((a, b) => a - b), to]) {
    if (from < stop) { for (const change of proposal.change(from, stop)) changes.push(change); }
    from = stop + 1;
  }
  return changes;
}

/** Of an import that lists several names, only one is broken. */
function statementOrImport({ file, start }: Place): Node {
  const token = file.tokenAt(start);
  const statement = file.statementAt(token);
  const words = file.tokens.texts.slice(statement.first, statement.first + 2);
  return words.some((word) => file.language.words.importers.has(word))
    ? file.itemAt(token)
    : statement;
}
