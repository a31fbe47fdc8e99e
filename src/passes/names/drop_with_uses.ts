import { cutTokens } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, type UsedName, usedNames } from "../../edit/eliminate.ts";
import { priority } from "../../edit/limits.ts";
import { initializerOf } from "../../edit/meanings.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { definitionWeight } from "../../edit/uses.ts";
import type { Name } from "../../syntax/names/names.ts";
import { isMarkup } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_USES = 200;

/** Deletes a definition with the statements that use it: `int a; a++; bug();` → `bug();`. */
export const dropWithUses: Pass = {
  name: "drop-with-uses",
  description: "delete a definition with the statements or items that use it",
  discards: true,
  *propose(document) {
    const total = totalWeight(document, document.files.flatMap(({ nodes }) => nodes[0] ?? []));
    for (const used of usedNames(document)) {
      const { name, definition: { role }, uses } = used;
      const chance = 0.15 * priority(document, uses.length, FEW_USES);
      if (!chance) continue;
      yield* keepingCall(document, used);
      // A field, an arm or a base may go without the statement that it is in.
      const choices = role === "member" || role === "type" ? [itemsOf, usersOf] : [usersOf];
      for (const find of choices) {
        const users = new Set(find(document, name));
        const weight = definitionWeight(document, name) + totalWeight(document, users);
        yield eliminate(document, name, {
          kind: `${role} ${find === itemsOf}`,
          chance,
          // The more that goes, the likelier the bug is to go with it.
          gain: weight * Math.max(0.1, 1 - weight / total) ** 2,
          items: () => withTheirUsers(document, users),
        });
      }
    }
  },
};

/** The call may matter though its result does not: `a := bug(); f(a)` → `bug()`. */
function* keepingCall(document: Document, { name, definition }: UsedName): Generator<Proposal> {
  const { names } = document;
  const { node, role } = definition;
  const { file } = node;
  // Elsewhere the uses can go first, and the name after them.
  if (role !== "variable" || !file.language.profile.unusedIsError) return;
  const value = initializerOf(definition);
  const siblings = names.definedBy(node);
  if (!value || file.tokens.text(value.last - 1) !== ")" || siblings?.[0] !== definition) return;
  const users = new Set(siblings.flatMap((each) => usersOf(document, names.of(each))));
  yield eliminate(document, name, {
    kind: "call",
    chance: 0.2,
    gain: [...users].reduce((sum, user) => sum + sizeOf(user), name.text.length),
    definitions: () => [cutTokens(file, node.first, value.first)],
    items: () => withTheirUsers(document, users),
  });
}

function itemsOf({ names }: Document, name: Name): Node[] {
  return names.outsideUses(name).map(({ file, token }) => file.itemAt(token));
}

/** The statements that use a name. What stands in a tag goes with its element. */
function usersOf({ names }: Document, name: Name): Node[] {
  return names.outsideUses(name).map(({ file, token }) => {
    const user = file.statementAt(token);
    const isInTag = isMarkup(user) && user.parent?.parent?.shape === "group";
    return isInTag && user.statement || user;
  });
}

/** Adds the users of what these statements define, and theirs, while they are few. */
function withTheirUsers(document: Document, users: ReadonlySet<Node>): Set<Node> {
  const { names } = document;
  const all = new Set(users);
  for (const node of all) {
    if (all.size > FEW_USES) break;
    for (const definition of names.definedBy(node) ?? []) {
      const name = names.of(definition);
      if (!name.definitions.every((own) => all.has(own.node))) continue;
      for (const user of usersOf(document, name)) all.add(user);
    }
  }
  return all;
}
