import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { priority } from "../../edit/limits.ts";
import { initializerOf } from "../../edit/meanings.ts";
import { type Change, type Edit, point, single } from "../../edit/pass.ts";
import { type Site, spanOf } from "../../edit/places.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { definitionWeight, spellings } from "../../edit/uses.ts";
import { isDefined, type Names, type Occurrence } from "../../syntax/names/names.ts";
import { isTag } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_USES = 200;
const FEW_MENTIONS = 12;

/** Deletes a definition with the statements or items that use it: `int a; a++; bug();` → `bug();`. */
export const deleteUses: Edit = {
  discards: true,
  *propose(document) {
    const { names } = document;
    for (const { name, definition, uses } of usedNames(document)) {
      const share = priority(document, uses.length, FEW_USES);
      if (!share) continue;
      const statements = new Set(uses.map(statementUsing));
      const propose = (kind: string, users: ReadonlySet<Node>, definitions?: () => Change[]) => {
        const gain = share *
          discounted(document, definitionWeight(document, name) + totalWeight(document, users));
        return eliminate(document, name, {
          kind,
          gain,
          definitions,
          items: () => withTheirUsers(names, users),
        });
      };
      yield propose("with statements", statements);
      // A field, an arm or a base may go without the statement that it is in.
      const items = new Set(uses.map(operandUsing));
      if (/^(member|type)$/.test(definition.role) && !items.isSubsetOf(statements)) {
        yield propose("with items", items);
      }
      // Where an unused name is an error, its uses cannot go first: `a := bug(); f(a)` → `bug()`.
      const { node, node: { file } } = definition;
      const { unusedIsError, discard = "" } = file.language.profile;
      const value = unusedIsError && initializerOf(definition);
      const siblings = names.definedBy(node);
      if (!value || siblings?.[0] !== definition) continue;
      const lead = file.tokens.text(value.last - 1) === ")" ? "" : discard;
      const header = { file, start: node.start, end: spanOf(value).start };
      const all = siblings.flatMap((each) => names.outsideUses(names.of(each)).map(statementUsing));
      yield propose(
        "all but the value",
        new Set(all),
        () => [replace(header, lead)],
      );
    }
  },
};

/**
 * The same for a word whose definition is unknown, or was missed:
 * `type t = A | B` and the arm `| B -> 1` lose their `B` together.
 */
export const deleteMentions: Edit = {
  stage: "fine",
  *propose(document) {
    const { names } = document;
    for (const own of spellings(names).values()) {
      const [first, last] = [own[0], own.at(-1)];
      const share = priority(document, own.length, FEW_MENTIONS);
      if (!first || !last || !share) continue;
      if (own.every(({ name }) => isDefined(name) && name === first.name)) continue;
      // A statement that defines something else only loses a part.
      const wide = (use: Occurrence): Node =>
        names.definedBy(statementUsing(use)) && !use.defines
          ? operandUsing(use)
          : statementUsing(use);
      for (const [rank, partOf] of [wide, operandUsing].entries()) {
        const parts = new Set(own.map(partOf));
        if (parts.size < 2) continue;
        const gain = share * discounted(document, totalWeight(document, parts));
        const key = [point(first.file, first.start), last];
        yield single({ kind: "mentions", rank }, key, gain, () => cutItems(parts));
      }
    }
  },
};

/** The more that goes, the likelier the bug is to go with it. */
function discounted(document: Document, weight: number): number {
  const total = totalWeight(document, document.files.flatMap(({ nodes }) => nodes[0] ?? []));
  return weight * Math.max(0.1, 1 - weight / total) ** 2;
}

/** What stands in a tag goes with its element. */
function statementUsing({ file, token }: Site): Node {
  const user = file.statementAt(token);
  return isTag(user.parent?.parent) && user.statement || user;
}

/** The innermost item or operand around a word. The head of a command stands for the command. */
function operandUsing({ file, token }: Site): Node {
  const isPart = ({ isItem, parent, index }: Node): boolean =>
    isItem
      ? index > 0 || !parent?.isSpacedList
      : parent?.shape === "chain" && !parent.isAssignment &&
        !/^(=>|:)$/.test(parent.operator ?? "");
  return file.nodeAt(token).closest(isPart) ?? file.statementAt(token);
}

/** Adds the users of what these statements define, and theirs, while they are few. */
function withTheirUsers(names: Names, users: ReadonlySet<Node>): Set<Node> {
  const all = new Set(users);
  for (const node of all) {
    if (all.size > FEW_USES) break;
    for (const name of names.definedBy(node)?.map((definition) => names.of(definition)) ?? []) {
      if (!name.definitions.every((own) => all.has(own.node))) continue;
      for (const use of names.outsideUses(name)) all.add(statementUsing(use));
    }
  }
  return all;
}
