import { isParameter, valueOf } from "../../syntax/names/definitions.ts";
import type { Name } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { cutItems, cutTokens } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, type Proposal, single } from "../../edit/pass.ts";
import { cutDefinitions, definitionWeight, nameKey } from "../../edit/uses.ts";

const MOST_USES = 200;

/** Deletes a definition with the statements that use it: `int a; a++; bug();` → `bug();`. */
export const dropWithUses: Pass = {
  name: "drop-with-uses",
  description: "delete a definition with the statements or items that use it",
  *propose(document) {
    const total = document.files.reduce(
      (sum, file) => sum + document.weight({ file, first: 0, last: file.tokens.count }),
      0,
    );
    for (const name of document.definedNames) {
      const definition = name.definitions[0];
      const uses = document.names.outsideUses(name);
      if (!uses.length || uses.length > MOST_USES || isParameter(definition)) continue;
      yield* keepingCall(document, name);
      const hasItems = definition.role === "member" || definition.role === "type";
      for (const isNarrow of hasItems ? [true, false] : [false]) {
        const users = usersOf(document, name, isNarrow);
        const weight = [...users].reduce(
          (sum, node) => sum + document.weight(node),
          definitionWeight(document, name),
        );
        // The more that goes, the likelier the bug is to go with it.
        const gain = weight * Math.max(0.1, 1 - weight / total) ** 2;
        yield single(`${definition.role} ${isNarrow}`, 0.15, nameKey(document, name), gain, () => [
          ...cutDefinitions(document, name),
          ...cutItems(withTheirUsers(document, users)),
        ]);
      }
    }
  },
};

/** The call may matter though its result does not: `a := bug(); f(a)` → `bug()`. */
function* keepingCall(document: Document, name: Name): Generator<Proposal> {
  const [definition] = name.definitions;
  const { node, role } = definition;
  const { file } = node;
  // Elsewhere the uses can go first, and the name after them.
  const value = role === "variable" && file.language.profile.unusedIsError && valueOf(definition);
  if (!value || file.tokens.texts[value.last - 1] !== ")") return;
  const own = document.names.definedBy(node)!;
  if (own[0] !== definition) return;
  const users = new Set(
    own.flatMap((each) => [...usersOf(document, document.names.of(each), false)]),
  );
  const gain = [...users].reduce((sum, user) => sum + user.text.length, name.text.length);
  yield single("call", 0.2, nameKey(document, name), gain, () => [
    cutTokens(file, node.first, value.first),
    ...cutItems(withTheirUsers(document, users)),
  ]);
}

/** The statements that use a name or, if `isNarrow`, the list items: a field, an arm, a base. */
function usersOf({ names }: Document, name: Name, isNarrow: boolean): Set<Node> {
  return new Set(
    names.outsideUses(name).map(({ file, token }) => {
      const node = file.nodeAt(token);
      if (isNarrow) return node.closest((around) => around.isItem)!;
      // What stands in a tag goes with its element.
      return file.language.profile.statements === "markup" && node.statement!.statement &&
          node.statement!.parent!.parent!.shape === "group"
        ? node.statement!.statement!
        : node.statement!;
    }),
  );
}

function withTheirUsers(document: Document, users: ReadonlySet<Node>): Set<Node> {
  const { names } = document;
  const all = new Set(users);
  for (const node of all) {
    for (const definition of all.size > MOST_USES ? [] : names.definedBy(node) ?? []) {
      const name = names.of(definition);
      if (!name.definitions.every((own) => all.has(own.node))) continue;
      for (const user of usersOf(document, name, false)) all.add(user);
    }
  }
  return all;
}
