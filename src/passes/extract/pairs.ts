import { replace } from "../../edit/changes.ts";
import { best, neighbours } from "../../edit/limits.ts";
import type { Edit } from "../../edit/pass.ts";
import { together } from "../../edit/proposals.ts";
import { bodiesIn } from "../../edit/roles.ts";
import { textAfter } from "../../edit/substitution.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import { isDefined, type Names, type Occurrence } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_STATEMENTS = 10;
const MOST_PAIRS = 20;

/**
 * In a script that no probe has seen run, a value may reach the statement that fails through calls
 * and aliases that no edit can undo one by one. This keeps only two statements, under one name:
 * `f() { a = []; g(a) }  g(b) { b.x }  f()` → `a = []  a.x`.
 */
export const extractPairs: Edit = {
  isolates: true,
  stage: "fine",
  invents: true,
  *propose({ files, names, clues }) {
    for (const file of clues.probed?.length ? [] : files) {
      const top = file.nodes[0]?.children ?? [];
      const [first, last] = [top.find(hasBody), top.at(-1)];
      if (!first || !last || !startsScript(names, last)) continue;
      const script = { file, start: first.start, end: last.end };
      const leaves = file.nodes.filter((node) => node.first >= first.first && isLeaf(names, node));
      const pairs = leaves.flatMap((source, index) =>
        neighbours(leaves, index, FEW_STATEMENTS).filter((sink) => sink !== source)
          .map((sink) => ({ source, sink, rank: Number(source.first > sink.first) }))
      );
      for (const { source, sink, rank } of best(pairs, MOST_PAIRS, ({ rank }) => -rank)) {
        const name = variablesIn(names, source)[0]?.name.text ?? "";
        const renamed = textAfter(sink, variablesIn(names, sink).map((use) => replace(use, name)));
        const change = replace(script, source.text + file.newline + renamed);
        yield together({ kind: "pair", rank }, [source, sink], [change]);
      }
    }
  },
};

function hasBody(statement: Node): boolean {
  return bodiesIn(statement).length > 0;
}

/** Whether a statement runs something from above, be it a function, a namespace or an object. */
function startsScript(names: Names, statement: Node): boolean {
  const isEarlier = ({ name }: Occurrence): boolean =>
    [...name.definitions, ...name.uses].some(({ token }) => token < statement.first);
  return !hasBody(statement) && !names.definedBy(statement) &&
    occurrencesIn(names, statement).some(isEarlier);
}

/**
 * Whether a node is a simple statement that has variables and calls none of the script's
 * functions.
 */
function isLeaf(names: Names, node: Node): boolean {
  const own = node.shape === "statement" && !hasBody(node) ? variablesIn(names, node) : [];
  return own.length > 0 && own.every(({ name }) => name.definitions[0]?.role !== "function");
}

/** The names in a statement that it shares with others, but for a command at its head. */
function variablesIn(names: Names, statement: Node): Occurrence[] {
  return occurrencesIn(names, statement).filter(({ file, token, name }) =>
    file.tokens.isName(token) &&
    (isDefined(name) || (token > statement.first && name.uses.length > 1))
  );
}
