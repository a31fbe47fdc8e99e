import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { neighbours } from "../../edit/limits.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { textAfter } from "../../edit/substitution.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import type { Occurrence } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { likeliest } from "./likeliest.ts";

const FEW_STATEMENTS = 10;
const MOST_PAIRS = 30;

/**
 * In a script, a value may reach the statement that fails through calls and aliases that no edit
 * can undo one by one. This keeps only where it is made and where it fails, under one name:
 * `f() { a = []; g(a) }  g(b) { b.x }  f()` → `a = []  a.x`.
 */
export const gather: Pass = {
  name: "gather",
  description: "keep only two statements of a script, with one name for their variables",
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const file of document.files.filter(({ language }) => language.profile.isSketch)) {
      const top = file.nodes[0]?.children ?? [];
      const [first, last] = [top.find(hasBody), top.at(-1)];
      if (!first || !last || !usesEarlierName(document, last) || hasBody(last)) continue;
      const script = { file, start: first.start, end: last.end };
      const leaves = file.nodes.filter((node) =>
        node.shape === "statement" && node.first >= first.first && !hasBody(node) &&
        !namesFunction(document, node) && variablesIn(document, node).length
      );
      const pairs = leaves.flatMap((source, index) =>
        neighbours(leaves, index, FEW_STATEMENTS).filter((sink) => sink !== source)
          .map((sink) => ({ source, sink, chance: source.first < sink.first ? 0.04 : 0.02 }))
      );
      for (const { source, sink, chance } of likeliest(pairs, ({ chance }) => chance, MOST_PAIRS)) {
        const name = variablesIn(document, source)[0]?.name.text ?? "";
        const renamed = variablesIn(document, sink).map((use) => replace(use, name));
        const text = source.text + file.newline + textAfter(sink, renamed);
        const gain = sizeOf(script) - text.length;
        yield single("", chance, [source, sink], gain, () => [replace(script, text)]);
      }
    }
  },
};

function hasBody(statement: Node): boolean {
  return statement.nearest(({ shape }) => shape === "statements").length > 0;
}

/** A call may go through a namespace or an object, so any name from above can start the script. */
function usesEarlierName({ names }: Document, node: Node): boolean {
  return occurrencesIn(names, node).some(({ name }) =>
    [...name.definitions, ...name.uses].some(({ token }) => token < node.first)
  );
}

function namesFunction({ names }: Document, node: Node): boolean {
  return occurrencesIn(names, node).some(({ name }) => name.definitions[0]?.role === "function");
}

/** The names in a statement that it shares with others, but for a command at its head. */
function variablesIn({ names }: Document, statement: Node): Occurrence[] {
  return occurrencesIn(names, statement).filter(({ file, token, name }) =>
    file.tokens.isName(token) &&
    (name.definitions.length > 0 || (token > statement.first && name.uses.length > 1))
  );
}
