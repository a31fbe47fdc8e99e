import { bytesSaved, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best } from "../../edit/limits.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { type Site, sizeOf, textOf } from "../../edit/places.ts";
import { expressionAt, isExpression, isLink, isValue } from "../../edit/roles.ts";
import { placed } from "../../edit/stand_ins.ts";
import { putFor } from "../../edit/substitution.ts";
import { isValueName, occurrencesIn, useSpan } from "../../edit/uses.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { argumentsAfter } from "../../syntax/tree/calls.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LONGEST_VALUE = 80;
const FEW_MENTIONS = 12;
const MOST_COPIES = 12;

/**
 * Copies a value to where it may end up, past the variables, fields and calls that carry it there,
 * so that those can go: `coin = mint(); … box.coin.spend()` → `… mint().spend()`. It follows
 * spellings, and so needs no definitions.
 */
export const copiedValues: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    const { names } = document;
    yield* fromElsewhere(document);
    const words = names.occurrences.filter((use) =>
      isInCode(use) && use.file.tokens.isName(use.token)
    );
    const mentions = Map.groupBy(words, ({ name }) => name.text);
    const copies = [...mentions].flatMap(([text, all]) =>
      all.length > FEW_MENTIONS ? [] : all.flatMap((site) => {
        const reads = all.filter((use) => use !== site && !use.defines && !valueSetAt(use));
        return [valueSetAt(site) ?? [], matchedWith(site, mentions)].flat().filter((value) =>
          reads.length && sizeOf(value) <= LONGEST_VALUE &&
          occurrencesIn(names, value).every(({ name }) => name.text !== text)
        ).map((value) => ({ site, value, reads }));
      })
    );
    for (const { site, value, reads } of best(copies, MOST_COPIES, ({ value }) => -sizeOf(value))) {
      const direct = reads.map((use) => putFor(use, value.text));
      const assigned = reads.slice(-1).flatMap((use) => throughVariable(use, value));
      for (const [kind, changes] of Object.entries({ copy: direct, "assigned copy": assigned })) {
        const proposal = single(kind, [site, value], sizeOf(value) + 2, () => changes);
        if (changes.length) yield { ...proposal, isDetour: bytesSaved(changes) <= 0 };
      }
    }
  },
};

/** Where no spelling leads from a value to a variable, any value that needs no variable may do. */
function* fromElsewhere(document: Document): Generator<Proposal> {
  const { names, nodes } = document;
  const isVariable = ({ name }: Occurrence): boolean =>
    name.definitions.some((own) => isValueName(own) && own.role !== "function");
  const values = nodes.filter((node) =>
    isValue(node) && node.shape === "phrase" && node.parent?.shape !== "statement" &&
    sizeOf(node) <= LONGEST_VALUE &&
    !occurrencesIn(names, node).some(isVariable)
  );
  const reads = values.length
    ? names.occurrences.filter((use) => !use.defines && isVariable(use))
    : [];
  // The code that fails tends to come last.
  const copies = reads.slice(-MOST_COPIES).flatMap(({ file, token }) => {
    const read = file.nodeAt(token).closest(({ next, parent }) =>
      parent?.shape !== "phrase" || next?.head !== "["
    );
    return read && isExpression(read)
      ? values.filter((value) => value.file === file && value.statement !== read.statement).slice(
        0,
        MOST_COPIES,
      ).map((value) => ({ read, value }))
      : [];
  });
  for (
    const { read, value } of best(copies.reverse(), MOST_COPIES, ({ value }) => -sizeOf(value))
  ) {
    const change = () => [replace(read, placed(read, value.text))];
    yield {
      ...single("elsewhere", [read, value], document.weight(read), change),
      isDetour: sizeOf(value) >= sizeOf(read),
    };
  }
}

/** The other side of an `=`, whether that sets or compares. */
function valueSetAt({ file, token }: Site): Node | undefined {
  if (!/^([:+?=]?=|<-)$/.test(file.tokens.text(token + 1))) return undefined;
  return expressionAt(file, token + 2);
}

/** The arguments that stand in a word's place in other calls of the same name or its class. */
function matchedWith(
  { file, token }: Site,
  mentions: ReadonlyMap<string, readonly Occurrence[]>,
): Node[] {
  const item = file.itemAt(token);
  const list = item.parent;
  const callee = list?.isSpacedList && list.before !== "(" ? list.first : item.enclosure - 1;
  const index = callee < 0 || item.last > token + 1
    ? -1
    : argumentsAfter(file, callee).indexOf(item);
  if (index < 0) return [];
  const text = file.tokens.text(callee);
  const owner = mentions.get(text)?.[0]?.name.definitions[0]?.parent;
  const calls = mentions.get(
    owner && file.language.words.constructors.has(text) ? owner.name : text,
  );
  return (calls ?? []).slice(0, FEW_MENTIONS)
    .flatMap((call) => argumentsAfter(call.file, call.token)[index] ?? []);
}

/**
 * Not every value may stand where a field does: `box0 = mint(); box0.spend()`. The name is a new
 * one, since the statement may be a loop that binds the old one.
 */
function throughVariable(use: Occurrence, value: Node): Change[] {
  const { file, token } = use;
  const path = useSpan(use, false);
  if (!isLink(file, token - 1) || !file.language.assigners.has("=")) return [];
  const { start } = file.nodeAt(token).closest(({ parent }) => parent?.shape === "statements") ??
    path;
  const end = file.language.style.terminator + file.newline + file.indentAt(start);
  const name = `${/^\W*\w+/.exec(textOf(path))?.[0]}0`;
  return [replace(point(file, start), `${name} = ${value.text}${end}`), replace(path, name)];
}
