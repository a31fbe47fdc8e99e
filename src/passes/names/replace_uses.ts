import { replace } from "../../edit/changes.ts";
import { eliminate, substitutionGain, usedNames } from "../../edit/eliminate.ts";
import type { Pass } from "../../edit/pass.ts";
import { assignmentTo, useSpan } from "../../edit/uses.ts";
import { holdsMembers } from "../../syntax/names/definitions.ts";
import type { Occurrence } from "../../syntax/names/names.ts";

/** Deletes a definition and puts the least value or type for its uses: `int a; f(a);` → `f(0);`. */
export const replaceUses: Pass = {
  name: "replace-uses",
  description: "delete a definition and put a minimal value or type for its uses",
  discards: true,
  invents: true,
  *propose(document) {
    for (const { name, definition, uses } of usedNames(document)) {
      if (definition.role === "namespace") continue;
      const { values = [], anyValue, minimalTypes = [] } = definition.node.file.language.profile;
      const isType = holdsMembers(definition);
      const choices = isType ? minimalTypes.slice(0, 1) : values.concat(anyValue ?? []);
      for (const [rank, least] of choices.entries()) {
        yield eliminate(document, name, {
          kind: `${definition.role} ${least}`,
          chance: rank === 0 || least === anyValue ? 0.3 : 0.03,
          gain: substitutionGain(document, name, least),
          items: () => isType ? [] : uses.flatMap((use) => assignmentTo(use) ?? []),
          use: (use) => replace(useSpan(use, !isType || hasTypeArguments(use)), least),
        });
      }
    }
  },
};

/** Where a type stands before the name that it declares, `T[` is an array of T. */
function hasTypeArguments({ file: { tokens, language }, token }: Occurrence): boolean {
  const next = tokens.text(token + 1);
  return next === "<" || (next === "[" && !language.profile.declarators);
}
