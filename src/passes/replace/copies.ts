import { keepOnly, placeFor, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best } from "../../edit/limits.ts";
import { type Change, type Edit, point, type Proposal } from "../../edit/pass.ts";
import { type Site, sizeOf, textOf } from "../../edit/places.ts";
import { detour } from "../../edit/proposals.ts";
import { expressionAt, isLink } from "../../edit/roles.ts";
import { putFor } from "../../edit/substitution.ts";
import { spellings, useSpan } from "../../edit/uses.ts";
import { isInside, type Names, type Occurrence } from "../../syntax/names/names.ts";
import { argumentsAfter } from "../../syntax/tree/calls.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LONGEST_VALUE = 80;
const FEW_MENTIONS = 12;
const MOST_COPIES = 12;
const SHORTEST_END = 3;

/**
 * Copies a value to where it may end up, past the variables, fields and calls that carry it there,
 * so that those can go: `coin = mint(); … box.coin.spend()` → `… mint().spend()`.
 */
export const copiedValues: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    // An operand of an instruction cannot be another instruction.
    if (document.files.every(({ language }) => language.profile.flow)) return;
    yield* bySpelling(document);
    yield* byPartOfName(document);
  },
};

/** Puts what a word is set to, or matched with, for the other words that are spelt like it. */
function* bySpelling({ names, size }: Document): Generator<Proposal> {
  const mentions = spellings(names);
  const copies = [...mentions.values()].filter(({ length }) => length <= FEW_MENTIONS).flatMap((
    all,
  ) =>
    all.flatMap((site) => {
      const reads = all.filter((use) => use !== site && !use.defines && !valueSetAt(use));
      const values = reads.length
        ? [valueSetAt(site) ?? [], matchedWith(names, site, mentions)].flat()
        : [];
      return values.filter((value) =>
        sizeOf(value) <= LONGEST_VALUE && !all.some((use) => isInside(use, value))
      )
        .map((value) => ({ site, value, reads }));
    })
  );
  for (const { site, value, reads } of best(copies, MOST_COPIES, ({ value }) => -sizeOf(value))) {
    // An object may have come a long way, all of which can then go.
    const gain = value.shape === "token" ? sizeOf(value) + 2 : size / 4;
    yield detour("copy", [site, value], gain, reads.map((use) => putFor(use, value.text)));
    for (
      const [rank, changes] of reads.slice(-1).flatMap((use) => throughVariable(use, value))
        .entries()
    ) {
      yield detour({ kind: "assigned copy", rank }, [site, value], gain, changes);
    }
  }
}

/**
 * A variable that nothing names may be read under a name that is put together at run time, of which
 * one end is then in the text: `a_size = 1; … $($(x)_size)` → `… 1`.
 */
function* byPartOfName(document: Document): Generator<Proposal> {
  const mentions = spellings(document.names);
  const unread = [...mentions].flatMap(([name, [site, ...others]]) => {
    const value = site && others.length === 0 ? valueSetAt(site) : undefined;
    return site && value ? [{ name, site, value }] : [];
  });
  for (const { name, site, value } of unread.slice(-MOST_COPIES)) {
    const isEnd = (word: string): boolean =>
      word !== name && word.length >= SHORTEST_END &&
      (name.startsWith(word) || name.endsWith(word));
    for (const [word, [mention]] of mentions) {
      if (!mention || !isEnd(word)) continue;
      const group = mention.file.nodeAt(mention.token).closest(({ shape }) => shape === "group");
      const read = group && (group.parent?.shape === "phrase" ? group.parent : group);
      if (!read || sizeOf(value) > LONGEST_VALUE) continue;
      yield detour("copy", [site, read], document.size / 4, [replace(read, value.text)]);
    }
  }
}

/** The other side of an `=`, whether that sets or compares. */
function valueSetAt({ file, token }: Site): Node | undefined {
  if (!/^([:+?=]?=|<-)$/.test(file.tokens.text(token + 1))) return undefined;
  return expressionAt(file, token + 2);
}

/** The arguments that stand in a word's place in other calls of the same name or its class. */
function matchedWith(
  names: Names,
  { file, token }: Site,
  mentions: ReadonlyMap<string, readonly Occurrence[]>,
): Node[] {
  const item = file.itemAt(token);
  const list = item.parent;
  const callee = list?.isSpacedList && list.before !== "(" ? list.first : item.enclosure - 1;
  if (callee < 0 || item.last > token + 1) return [];
  const index = argumentsAfter(file, callee).indexOf(item);
  const text = file.tokens.text(callee);
  const owner = names.definedBy(item.statement)?.[0].parent;
  const called = owner && file.language.words.constructors.has(text) ? owner.name : text;
  return (mentions.get(called) ?? []).slice(0, FEW_MENTIONS)
    .flatMap((call) => argumentsAfter(call.file, call.token)[index] ?? []);
}

/**
 * Not every value may stand where a field does: `box0 = mint(); box0.spend()`. The name is a new
 * one, since the statement may be a loop that binds the old one. It is tried without that loop too.
 */
function throughVariable(use: Occurrence, value: Node): Change[][] {
  const { file, token } = use;
  const path = useSpan(use, false);
  if (!isLink(file, token - 1) || !file.language.assigners.has("=")) return [];
  const inner = file.statementAt(token);
  const outer = inner.closest(({ parent }) => parent?.shape === "statements") ?? inner;
  const { start } = outer;
  const end = file.language.style.terminator + file.newline + file.indentAt(start);
  const name = `${/^\W*\w+/.exec(textOf(path))?.[0]}0`;
  const changes = [
    replace(point(file, start), `${name} = ${value.text}${end}`),
    replace(path, name),
  ];
  return outer === inner
    ? [changes]
    : [[...changes, ...keepOnly(placeFor(outer, inner), inner)], changes];
}
