import { bytesSaved, replace, tokenSpan } from "../../edit/changes.ts";
import { isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Place, point, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { childrenOf, parametersOf } from "../../edit/substitution.ts";
import { assignmentTo, occurrencesIn, useSpan } from "../../edit/uses.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { likeliest } from "./likeliest.ts";

const LONGEST_VALUE = 80;
const MOST_GRAFTS = 16;
/** The chance where the value is known to be given to a name of the same spelling. */
const LIKELY = 0.3;
const HOLDERS: ReadonlySet<string> = new Set(["variable", "parameter", "member"]);

/**
 * Puts a value where it ends up, past the variables, fields and calls that carry it there:
 * `add(Box(Coin())) … box.coin.spend()` → `… Coin().spend()`. The carriers can then go.
 */
export const graft: Pass = {
  name: "graft",
  description: "replace a variable or a field with a value that is made elsewhere",
  stage: "fine",
  invents: true,
  *propose(document) {
    const values = likeliest(
      document.nodes.filter((node) => isSelfContained(document, node)),
      (value) => -sizeOf(value),
      MOST_GRAFTS,
    ).map((value) => ({ value, bound: boundName(document, value) }));
    const grafts = (values.length ? document.names.occurrences : []).filter(isRead).flatMap((use) =>
      values.filter(({ value }) =>
        value.file === use.file && value.statement !== use.file.statementAt(use.token)
      )
        .map(({ value, bound }) => ({
          use,
          value,
          chance: bound === use.name.text ? LIKELY : LIKELY / 10,
        }))
    );
    for (const { use, value, chance } of likeliest(grafts, ({ chance }) => chance, MOST_GRAFTS)) {
      const key = [tokenSpan(use.file, use.token, use.token + 1), value];
      const ways = {
        direct: direct(use, value),
        assigned: chance === LIKELY && assigned(use, value),
      };
      for (const [kind, changes] of Object.entries(ways)) {
        if (!changes) continue;
        const proposal = single(`${kind} ${chance}`, chance, key, sizeOf(value), () => changes);
        yield { ...proposal, isDetour: bytesSaved(changes) <= 0 };
      }
    }
  },
};

/** A use with all that leads to it: the `box.coin` of `box.coin.spend()`. */
function pathOf(use: Occurrence): Place {
  return { ...useSpan(use, false), end: use.file.nodeAt(use.token).end };
}

function direct(use: Occurrence, value: Node): Change[] {
  const { parent, next } = use.file.nodeAt(use.token);
  const mayComeApart = (parent?.isSpacedList || next) && /\s/.test(value.text) &&
    value.shape !== "group";
  return [replace(pathOf(use), mayComeApart ? `(${value.text})` : value.text)];
}

/**
 * Not every value may stand where a variable does: `box0 = Coin(); box0.spend()`. The name is a new
 * one, since the statement may be a loop that binds the old one.
 */
function assigned(use: Occurrence, value: Node): Change[] | undefined {
  const { file, token } = use;
  const path = pathOf(use);
  const root = file.nodeAt(file.tokenAt(path.start));
  if (root.end === path.end || !file.language.assigners.has("=")) return undefined;
  const { start } = file.statementAt(token);
  const end = file.language.style.terminator + file.newline + file.indentAt(start);
  const name = `${root.text}0`;
  return [replace(point(file, start), `${name} = ${value.text}${end}`), replace(path, name)];
}

/** Whether a node is a value of several tokens that mentions no variable. */
function isSelfContained(document: Document, node: Node): boolean {
  const { file, shape, parent } = node;
  return !!file.language.profile.isSketch && shape !== "token" && sizeOf(node) <= LONGEST_VALUE &&
    parent?.shape !== "statement" && parent?.shape !== "clauses" && isValue(document, node) &&
    occurrencesIn(document.names, node).every((use) =>
      !isHolder(use) && !file.language.words.constants.has(use.name.text)
    );
}

function isHolder({ name, file, token }: Occurrence): boolean {
  const { links, words } = file.language;
  const before = file.tokens.text(token - 1);
  return name.definitions.length
    ? name.definitions.some(({ role }) => HOLDERS.has(role))
    : words.sigils.has(before) || (links.has(before) && !file.tokens.opens(token + 1));
}

function isRead(use: Occurrence): boolean {
  if (use.defines || !isInCode(use) || !use.file.tokens.isName(use.token)) return false;
  return isHolder(use) && !(assignmentTo(use) && !use.file.nodeAt(use.token).next);
}

/** The name that a value is assigned to, or the parameter that it is passed for. */
function boundName({ names }: Document, value: Node): string | undefined {
  const { file, parent, first, index } = value;
  if (parent?.shape === "chain" && index === 1) return file.tokens.text(first - 2);
  const group = value.closest((node) => node !== value && node.shape === "group");
  const [callee] = group
    ? occurrencesIn(names, { file, first: group.first - 1, last: group.first })
    : [];
  const [definition] = callee?.name.definitions ?? [];
  if (!group || !definition) return undefined;
  const constructor = childrenOf(names, definition).find(({ name }) =>
    file.language.words.constructors.has(name)
  );
  return parametersOf(names, constructor ?? definition, "parameter")[group.items.indexOf(value)]
    ?.name;
}
