import { replace } from "../../edit/changes.ts";
import { eliminate, substitutionGain, usedNames } from "../../edit/eliminate.ts";
import type { Change, Pass } from "../../edit/pass.ts";
import { leastLike, placed } from "../../edit/stand_ins.ts";
import { assignmentTo } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import { conditionOf, originOf } from "../../syntax/terms/statements.ts";
import { type Term, termsOf } from "../../syntax/terms/terms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Deletes a definition and mends each use in its own way: a call that stands alone goes, and any
 * other gets a value of the right shape. `fn f() -> P {…} f(); g(f().x)` → `g((P::{x:0}).x)`.
 */
export const standIn: Pass = {
  name: "stand-in",
  description: "delete a definition and give each use a stand-in of the right shape",
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const { name, definition, uses } of usedNames(document)) {
      const isValue = /^(function|variable|member)$/.test(definition.role);
      if (!isValue || !uses.every((use) => isInCode(use) && (termAt(use) || statementOf(use)))) {
        continue;
      }
      const isPlain = (use: Occurrence): boolean =>
        !statementOf(use) &&
        mended(definition, use)[0]?.text === use.file.language.profile.values?.[0];
      // With the least value everywhere, this is what `replace-uses` does.
      if (uses.every(isPlain)) continue;
      yield eliminate(document, name, {
        kind: definition.role,
        chance: 0.25,
        gain: substitutionGain(document, name, ""),
        items: () => uses.flatMap((use) => statementOf(use) ?? []),
        use: (use) => statementOf(use) ? [] : mended(definition, use),
      });
    }
  },
};

/** The shortest term that holds a use and its arguments. */
function termAt({ file, token }: Occurrence): Term | undefined {
  const chains = termsOf(file)?.within(file.statementAt(token)) ?? [];
  const last = file.tokens.text(token + 1) === "(" ? file.tokens.skip(token + 1) : token + 1;
  return chains.flat().find((term) => term.last === last && term.first <= token);
}

/** The statement that does nothing but assign to this use, or call it. */
function statementOf(use: Occurrence): Node | undefined {
  const statement = use.file.statementAt(use.token);
  const isCall = !!statement.next && statement.children[0]?.text === termAt(use)?.text;
  return isCall ? statement : assignmentTo(use);
}

function mended(definition: Definition, use: Occurrence): Change[] {
  const term = termAt(use);
  if (!term) return [];
  const { file, file: { tokens } } = term;
  const { values = [], minimalTypes } = file.language.profile;
  const content = file.statementAt(term.first).children[0];
  const isCondition = content && conditionOf(content)?.text === term.text;
  const origin = content && originOf({ ...term, first: content.first, last: term.last + 1 });
  const byUse = isCondition && !minimalTypes
    ? "1"
    : tokens.text(term.last) === "[" || (origin?.isLoop && origin.first === term.first)
    ? values.find((value) => /^[[{]/.test(value))
    : undefined;
  const value = typeOf(definition)
    ? leastLike(definition.node.file, definition)
    : byUse ?? values[0] ?? "0";
  return [replace(term, placed(term, value))];
}
