import { argumentOf, type Call, callAt, statementOf } from "../../edit/calls.ts";
import { bytesSaved, missingEnd, placeFor, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { priority } from "../../edit/limits.ts";
import { blockOf, codeOf } from "../../edit/meanings.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { sizeOf, spanOf, textOf, type TokenRun, tokenRun } from "../../edit/places.ts";
import { isLink } from "../../edit/roles.ts";
import { placed } from "../../edit/stand_ins.ts";
import { bindingOf, movedText, parametersOf, putFor, putLines } from "../../edit/substitution.ts";
import {
  assignmentTo,
  cutDefinitions,
  nameKey,
  occurrencesIn,
  ownTypesIn,
} from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import {
  type DefinedName,
  isInCode,
  type Names,
  type Occurrence,
} from "../../syntax/names/names.ts";
import { namesReceiver, routineAt, routinesOf } from "../../syntax/terms/routines.ts";
import { returnsIn, statementAround } from "../../syntax/terms/statements.ts";
import { isForm } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { fullExpansion, macroListAt } from "../../syntax/typing/macro_rules.ts";

const FEW_CALLS = 3;
const MOST_EXITS = 3;

/**
 * Puts the body of a function, method or macro in place of its calls. Its statements go before the
 * call's, and one of its results takes the call's place:
 * `f(a) { g(a); return a + 1; } h(f(2));` → `g(2); h(2 + 1);`.
 */
export const inlineCalls: Edit = {
  *propose(document) {
    const { names } = document;
    for (const { name, uses } of usedNames(document)) {
      const [{ role, node }] = name.definitions;
      if (role === "macro" && node.file.language.profile.typing?.macros) {
        yield* expanded(document, name, uses);
        continue;
      }
      const share = priority(document, uses.length, FEW_CALLS);
      const callee = share && uses.every(isInCode) && name.definitions.findLast(codeOf);
      const code = callee && codeOf(callee);
      if (!code) continue;
      const gain = share *
        (sizeOf(callee.node) - uses.length * (textOf(code).length - name.text.length));
      if (gain <= 0) continue;
      const inline = (kind: string, rank: number, put: (call: Call, body: Body) => Change[]) =>
        eliminate(document, name, {
          kind,
          rank,
          gain,
          use: (use) => put(callAt(use), bodyFor(names, callee, code, callAt(use))),
        });
      for (const [rank, exit] of exitsOf(callee).entries()) {
        yield inline("inline result", rank, (call, body) => asValue(call, body, code, exit));
      }
      yield inline("inline body", 0, ({ file, first }, { bindings, textOf }) => {
        const statement = file.statementAt(first);
        const lines = [...bindings, textOf(code) + missingEnd(statement, code)];
        return [putLines(placeFor(statement, code), lines.join("\n"))];
      });
    }
  },
};

/** A macro that is defined by example goes by the rule that each call matches. */
function* expanded(
  document: Document,
  name: DefinedName,
  uses: readonly Occurrence[],
): Generator<Proposal> {
  const [macro] = name.definitions;
  const changes: Change[] = [];
  for (const { file, token } of uses) {
    const list = macroListAt(file, token);
    if (!list) continue;
    const code = fullExpansion(macro, list);
    if (code === undefined) return;
    const call = { file, first: token, last: list.last };
    const statement = statementOf(call);
    const isDeclaration = statement && !routineAt(file, token);
    const value = code.includes(";") && !/^\{[^]*\}$/.test(code) ? `{${code}}` : placed(call, code);
    changes.push(isDeclaration ? putLines(statement, code) : putLines(spanOf(call), value));
  }
  const gain = sizeOf(macro.node) + bytesSaved(changes);
  if (gain <= 0 || !changes.length) return;
  yield single({ kind: "inline result", variant: "macro" }, nameKey(document, name), gain, () => [
    ...cutDefinitions(document, name),
    ...changes,
  ]);
}

/** A function's code as one call sees it. */
interface Body {
  /** Statements that give parameters the arguments which cannot simply be put for their uses. */
  readonly bindings: readonly string[];
  textOf(part: TokenRun): string;
}

function bodyFor(names: Names, callee: Definition, code: TokenRun, call: Call): Body {
  const { file, file: { tokens, language: { words } } } = code;
  const parameters = parametersOf(names, callee, "parameter");
  const bindings: string[] = [];
  const changes: Change[] = [];
  for (const parameter of parameters) {
    const value = argumentOf(parameter, parameters, call);
    const { uses, text: name } = names.of(parameter);
    if (!value || value === name) continue;
    const isAssigned = uses.some((use) =>
      (assignmentTo(use) ||
        [-1, 1].some((side) => /^(\+\+|--)$/.test(tokens.text(use.token + side)))) &&
      !isLink(file, use.token + 1)
    );
    const isRepeated = uses.length > 1 && !/^[\w.]+$/.test(value) && callee.role !== "macro";
    // Not every language lets a string stand in the interpolation of another.
    const isNested = /["']/.test(value) && !uses.every(isInCode);
    const binding = (isAssigned || isRepeated || isNested) &&
      bindingOf(file, name, value, isAssigned);
    if (binding) bindings.push(binding);
    else changes.push(...uses.map((use) => putFor(use, value)));
  }
  // Where a method does not name its receiver, `this` and the bare members mean it.
  const receiver = call.receiver && textOf(call.receiver);
  const routine = routinesOf(file).get(callee.node);
  const isNamed = routine && namesReceiver(routine);
  for (const use of receiver ? occurrencesIn(names, code) : []) {
    const { token, name: { text, definitions: [own] } } = use;
    const link = call.file.tokens.text(call.receiver?.last ?? 0);
    if (isLink(file, token - 1)) continue;
    if (!own && words.constants.has(text) && isLink(file, token + 1)) {
      changes.push(replace(use, `${receiver}`));
    }
    if (own?.role === "member" && !isNamed) changes.push(replace(use, receiver + link + text));
  }
  changes.push(
    ...ownTypesIn(names, code).map((use) => replace(use, callee.parent?.name ?? use.name.text)),
  );
  for (let at = code.first; callee.role === "macro" && at < code.last; at++) {
    const [end, start] = [tokens.end(at - 1), tokens.start(at + 1)];
    if (words.pasteMarks.has(tokens.text(at))) {
      changes.push(replace({ file, start: end, end: start }, ""));
    }
    if (words.quoteMarks.has(tokens.text(at))) {
      const mark = { file, start: tokens.start(at), end: start };
      changes.push(replace(mark, '"'), replace(point(file, tokens.end(at + 1)), '"'));
    }
  }
  return { bindings, textOf: (part) => movedText(part, changes) };
}

/** The last statement, and then the returns before it. Code that is no block is its own result. */
function exitsOf(callee: Definition): (Node | undefined)[] {
  const block = isForm(callee.node) ? undefined : blockOf(callee);
  if (block?.shape !== "statements") return [undefined];
  const returns = returnsIn(block).map((token) => block.file.statementAt(token)).reverse();
  return [...new Set([...block.children.slice(-1), ...returns])].slice(0, MOST_EXITS);
}

function asValue(call: Call, { bindings, textOf }: Body, code: TokenRun, exit?: Node): Change[] {
  const { file } = code;
  const { first, last } = exit?.children[0] ?? code;
  const result = tokenRun(file, (returnsIn({ file, first, last }).at(-1) ?? first - 1) + 1, last);
  const block = exit?.closest((node) =>
    node.shape === "statements" && node.first === code.first && node.last === code.last
  );
  const earlier = block?.children.filter((each) => each.last <= first && !returnsIn(each).length);
  const lines = [...bindings, ...earlier?.map(textOf) ?? []].map((line) => `${line}\n`).join("");
  const value = result ? placed(call, textOf(result)) : file.language.profile.values?.[0] ?? "0";
  const { start } = statementAround(call.file.nodeAt(call.first));
  return [putLines(point(call.file, start), lines), putLines(spanOf(call), value)];
}
