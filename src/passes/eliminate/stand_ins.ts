import { callAt, statementOf } from "../../edit/calls.ts";
import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, substitutionGain, usedNames } from "../../edit/eliminate.ts";
import { initializerOf } from "../../edit/meanings.ts";
import type { Change, Edit } from "../../edit/pass.ts";
import { type Site, spanOf, type TokenRun } from "../../edit/places.ts";
import { expressionAt } from "../../edit/roles.ts";
import { leastLike, placed } from "../../edit/stand_ins.ts";
import { assignmentTo, replaceUse } from "../../edit/uses.ts";
import { type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import { isForm } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Deletes a definition and puts the least value or type for its uses: `int a; f(a);` → `f(0);`.
 * Assignments to it go, and so do calls whose result is dropped.
 */
export const standIns: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    for (const { name, definition, uses } of usedNames(document)) {
      if (definition.role === "namespace") continue;
      const { file } = definition.node;
      const { values = [], anyValue, minimalTypes = [] } = file.language.profile;
      const isType = holdsMembers(definition);
      const pool = isType
        ? minimalTypes.slice(0, 1)
        : values.slice(0, typeOf(definition) ? 1 : undefined).concat(anyValue ?? []);
      for (const [rank, least] of pool.entries()) {
        yield eliminate(document, name, {
          kind: least === anyValue ? "to any" : rank ? "to other type" : "to least",
          variant: `${definition.role} ${least}`,
          gain: substitutionGain(document, name, least),
          items: () => isType ? [] : uses.flatMap((use) => assignmentTo(use) ?? []),
          use: (use) => [
            replaceUse(use, least, !isType || hasTypeArguments(use)),
            ...isType ? leastInitializer(document, use) : [],
          ],
        });
      }
      if (isType || !values.length || !uses.every(isInCode) || isForm(definition.node)) continue;
      const fitting = (use: Occurrence): string => fittingValue(definition, callAt(use));
      if (uses.every((use) => !idleStatement(use) && fitting(use) === values[0])) continue;
      yield eliminate(document, name, {
        kind: "to fitting",
        gain: substitutionGain(document, name, ""),
        items: () => uses.flatMap((use) => assignmentTo(use) ?? idleStatement(use) ?? []),
        use: (use) => replace(spanOf(callAt(use)), placed(callAt(use), fitting(use))),
      });
    }
  },
};

/** Where a type stands before the name that it declares, `T[` is an array of T. */
function hasTypeArguments({ file: { tokens, language }, token }: Site): boolean {
  const next = tokens.text(token + 1);
  return next === "<" || (next === "[" && !language.profile.declarators);
}

/** The value of a variable that is declared with this type fits no other: `S a = {1}` → `int a = 0`. */
function leastInitializer({ names }: Document, { file, token }: Site): Change[] {
  const [variable] = names.definedBy(file.statementAt(token)) ?? [];
  const value = variable?.role === "variable" && initializerOf(variable);
  const [least] = file.language.profile.values ?? [];
  return value && least && token < value.first ? [replace(spanOf(value), least)] : [];
}

/** A statement that only makes a call, and is not the last of its block, which may be a result. */
function idleStatement(use: Occurrence): Node | undefined {
  const statement = statementOf(callAt(use));
  return statement?.next && !isForm(statement) ? statement : undefined;
}

/** The least value of the declared type, or else one that can be subscripted, iterated or true. */
function fittingValue(definition: Definition, { file, first, last }: TokenRun): string {
  if (typeOf(definition)) return leastLike(definition.node.file, definition);
  const { values = [] } = file.language.profile;
  const value = expressionAt(file, first);
  const header = value?.last === last && value.parent?.shape === "clauses"
    ? value.parent
    : undefined;
  const isIterated = header?.children.some(({ role }) => role === "binder" || role === "pattern");
  const container = values.find((least) => /^[[{]/.test(least));
  const fitting = file.tokens.text(last) === "[" || isIterated ? container : header && "1";
  return fitting ?? values[0] ?? "0";
}
