import { cutTokens, replace } from "../../edit/changes.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import type { Change, Pass } from "../../edit/pass.ts";
import { groupAt, type Site, sizeOf } from "../../edit/places.ts";
import { parametersOf } from "../../edit/substitution.ts";
import { isInside } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_INSTANCES = 3;

/** Makes a template its one instance: `template<class T> struct A { T a; }; A<B> b;` → `struct A { B a; }; A b;`. */
export const instantiate: Pass = {
  name: "instantiate",
  description: "replace a template or generic type with one instance of it",
  stage: "fine",
  *propose(document) {
    const { names } = document;
    for (const { name, definition, uses } of usedNames(document)) {
      const parameters = parametersOf(names, definition, "type-parameter");
      const list = parameters[0]?.node.closest(({ shape }) => shape === "group");
      if (!list) continue;
      const listAfter = ({ file, token }: Site): Node | undefined =>
        groupAt(file, token + 1, list.head);
      const withoutArguments = (use: Site): Change[] => {
        const own = listAfter(use);
        return own ? [cutTokens(own.file, own.first, own.last)] : [];
      };
      const instances = Map.groupBy(
        uses.flatMap((use) => listAfter(use) ?? []),
        ({ text }) => text,
      );
      for (const [label, [instance]] of [...instances].slice(0, MOST_INSTANCES)) {
        if (instance?.items.length !== parameters.length) continue;
        const isLed = list.file.language.words.generics.has(list.before ?? "");
        const proposal = eliminate(document, name, {
          kind: `${instances.size === 1}`,
          chance: instances.size === 1 ? 0.5 : 0.15,
          gain: sizeOf(list) + uses.length * sizeOf(instance),
          definitions: () => [
            cutTokens(list.file, list.first - Number(isLed), list.last),
            ...parameters.flatMap((parameter, index) =>
              names.of(parameter).uses.map((use) => replace(use, instance.items[index]?.text ?? ""))
            ),
            ...name.uses.filter((use) => isInside(use, definition.node)).flatMap(withoutArguments),
          ],
          use: withoutArguments,
        });
        yield { ...proposal, label };
      }
    }
  },
};
