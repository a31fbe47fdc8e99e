import { isParameter } from "../../syntax/names/definitions.ts";
import { cutItems, replace } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import {
  assignmentTo,
  cutDefinitions,
  definitionWeight,
  nameKey,
  useSpan,
} from "../../edit/uses.ts";

/** Deletes a definition and puts the least value or type for its uses: `int a; f(a);` → `f(0);`. */
export const replaceUses: Pass = {
  name: "replace-uses",
  description: "delete a definition and put a minimal value or type for its uses",
  *propose(document) {
    for (const name of document.definedNames) {
      const definition = name.definitions[0];
      const uses = document.names.outsideUses(name);
      const { role, node } = definition;
      if (!uses.length || isParameter(definition) || role === "namespace") continue;
      const { values = [], anyValue, minimalTypes = [] } = node.file.language.profile;
      const isType = role === "type" || role === "enum" || role === "extension";
      const choices = isType
        ? minimalTypes.slice(0, 1)
        : [...values, ...anyValue ? [anyValue] : []];
      for (const [rank, least] of choices.entries()) {
        const chance = rank === 0 || least === anyValue ? 0.3 : 0.03;
        const gain = definitionWeight(document, name) +
          uses.length * (name.text.length - least.length);
        yield single(`${role} ${least}`, chance, nameKey(document, name), gain, () => [
          ...cutDefinitions(document, name),
          ...cutItems(isType ? [] : uses.flatMap((use) => assignmentTo(use) ?? [])),
          ...uses.map((use) => {
            const takesArguments = /^[<[]$/.test(use.file.tokens.texts[use.token + 1] ?? "") &&
              !(use.file.language.profile.declarators &&
                use.file.tokens.texts[use.token + 1] === "[");
            return replace(useSpan(use, !isType || takesArguments), least);
          }),
        ]);
      }
    }
  },
};
