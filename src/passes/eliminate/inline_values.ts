import { cutItems, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, substitutionGain, type UsedName, usedNames } from "../../edit/eliminate.ts";
import { dimensionsOf, meaningOf } from "../../edit/meanings.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { sizeOf, textOf, type TokenRun } from "../../edit/places.ts";
import { expressionAt, isLink } from "../../edit/roles.ts";
import { instantiate, movedText, putFor } from "../../edit/substitution.ts";
import { assignmentTo, nameSpan, replaceUse, useSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, isInside, type Occurrence } from "../../syntax/names/names.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { stringContent } from "../../syntax/scan/strings.ts";
import { isForm, partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Puts what a variable, alias, import or macro stands for in place of its uses:
 * `typedef long T; T a;` → `long a;`, `int a; a = f(); g(a);` → `g(f());`.
 */
export const inlineValues: Edit = {
  *propose(document) {
    for (const used of usedNames(document)) {
      const { name, definition, uses } = used;
      const mayLackValue = !meaningOf(definition) || isForm(definition.node);
      const assignment = mayLackValue ? firstAssignment(uses) : undefined;
      const meaning = assignment?.value ?? meaningOf(definition);
      if (!meaning || isMemberAlias(definition)) continue;
      const text = textOf(meaning);
      // What the meaning keeps alive stays, so its weight is not saved.
      const gain = substitutionGain(document, name, text) + text.length - document.weight(meaning) +
        (assignment ? document.weight(assignment.statement) + text.length : 0);
      for (const [rank, value] of gain > 0 ? wordings(used, meaning).entries() : []) {
        yield eliminate(document, name, {
          kind: "inline",
          rank,
          gain,
          items: () => assignment ? [assignment.statement] : [],
          use: (
            use,
          ) => [spliced(use, meaning) ?? replaceUse(use, value), ...dimensionsAt(use, definition)],
        });
      }
    }
    for (const name of document.definedNames) {
      for (const alias of name.definitions.filter(isMemberAlias)) {
        yield* inlineMember(document, alias);
      }
    }
  },
};

/** A string that is all of an interpolation joins the text around that: `"a\{"b"}"` → `"ab"`. */
function spliced(use: Occurrence, { file, first, last }: TokenRun): Change | undefined {
  if (isInCode(use) || last > first + 1 || file.tokens.kinds[first] !== Kind.string) {
    return undefined;
  }
  const { text, language: { profile: { quotes = [] } } } = use.file;
  const opening = quotes.find(({ interpolation }) =>
    interpolation && text.endsWith(interpolation, use.start)
  )?.interpolation;
  if (!opening || text[use.end] !== "}") return undefined;
  const content = textOf({ file, ...stringContent(file, first) });
  return {
    file: use.file,
    start: use.start - opening.length,
    end: use.end + 1,
    text: content,
    exact: true,
  };
}

/** Gives an alias's brackets to the name after its use: `typedef int T[2]; T a;` → `int a[2];`. */
function dimensionsAt(
  { file, token }: Occurrence,
  alias: Definition,
  changes: readonly Change[] = [],
): Change[] {
  const dimensions = dimensionsOf(alias);
  return dimensions && file.tokens.isName(token + 1)
    ? [replace(point(file, file.tokens.end(token + 1)), movedText(dimensions, changes))]
    : [];
}

/** The meaning as it is, in parentheses, or both. The query of a view always needs them. */
function wordings({ definition, uses }: UsedName, meaning: TokenRun): string[] {
  const { file: { tokens, language }, first } = meaning;
  const text = textOf(meaning);
  if (tokens.text(first - 1) === language.profile.binder) return [`(${text})`];
  const mayComeApart = definition.role !== "type" &&
    uses.some((use) => putFor(use, text).text !== text);
  return mayComeApart ? [text, `(${text})`] : [text];
}

/** The first statement that sets a variable, or asserts an equation for it: `(assert (= a 1))`. */
function firstAssignment(
  uses: readonly Occurrence[],
): { statement: Node; value: TokenRun } | undefined {
  for (const use of uses) {
    const { file, token } = use;
    const equation = file.statementAt(token).statement;
    const [operator, ...sides] = partsOf(equation);
    const isAsserted = file.language.words.assertions.has(
      partsOf(equation?.statement)[0]?.head ?? "",
    );
    const [statement, value] = operator?.head === "=" && isAsserted
      ? [equation?.statement, sides.find(({ first }) => first !== token)]
      : [assignmentTo(use), file.tokens.text(token + 1) === "=" && expressionAt(file, token + 2)];
    if (statement && value && !uses.some((other) => isInside(other, value))) {
      return { statement, value };
    }
  }
}

function isMemberAlias({ role, parent }: Definition): boolean {
  return role === "type" && parent?.role === "type";
}

/**
 * Other types may have an alias of the same name, so only the uses in its owner or through it count:
 * `template<class T> struct A { typedef T* t; }; A<int>::t a;` → `… struct A {}; int* a;`.
 */
function* inlineMember({ names }: Document, alias: Definition): Generator<Proposal> {
  const { parent: owner, node } = alias;
  const meaning = meaningOf(alias);
  if (!owner || !meaning) return;
  const resolved = (use: Occurrence): Change[] => {
    const { file, file: { tokens, language }, token } = use;
    if (!isLink(file, token - 1)) {
      return isInside(use, owner.node)
        ? [replace(use, textOf(meaning)), ...dimensionsAt(use, alias)]
        : [];
    }
    const open = tokens.partner(token - 2);
    if (tokens.text(open < 0 ? token - 2 : open - 1) !== owner.name) return [];
    const changes = instantiate(names, owner, open < 0 ? undefined : file.nodeAt(open));
    const first = file.tokenAt(useSpan(use, false).start);
    const isLed = language.words.typePrefixes.has(tokens.text(first - 1));
    return [
      replace(tokenSpan(file, first - Number(isLed), token + 1), movedText(meaning, changes)),
      ...dimensionsAt(use, alias, changes),
    ];
  };
  yield single("inline member", [nameSpan(alias)], sizeOf(node), () => {
    const uses = names.of(alias).uses.filter((use) => isInCode(use) && !isInside(use, node));
    const changes = uses.flatMap(resolved);
    return changes.length ? [...cutItems([node]), ...changes] : [];
  });
}
