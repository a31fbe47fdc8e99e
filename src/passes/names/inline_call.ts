import { placeFor, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { priority } from "../../edit/limits.ts";
import { codeOf } from "../../edit/meanings.ts";
import type { Change, Pass, Place } from "../../edit/pass.ts";
import { groupAt, sizeOf, spanOf, type TokenRun } from "../../edit/places.ts";
import { argumentsAfter } from "../../syntax/tree/calls.ts";
import { parametersOf, substituted } from "../../edit/substitution.ts";
import { useSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";

const FEW_CALLS = 3;

/** Puts a function's body in place of its calls: `f(x) { g(x); } f(1);` → `g(1);`. */
export const inlineCall: Pass = {
  name: "inline-call",
  description: "inline a function or macro that is called once or is short",
  *propose(document) {
    for (const { name, uses: calls } of usedNames(document)) {
      const chance = 0.25 * priority(document, calls.length, FEW_CALLS);
      const callee = chance && calls.every(isInCode) && name.definitions.findLast(codeOf);
      const run = callee && codeOf(callee);
      if (!run) continue;
      const code = spanOf(run);
      const gain = sizeOf(callee.node) - calls.length * (sizeOf(code) - name.text.length);
      if (gain <= 0) continue;
      for (const [kind, put] of [["value", asValue], ["statement", asStatement]] as const) {
        const use = (call: Occurrence) => put(call, bodyFor(document, call, callee, code), run);
        yield eliminate(document, name, { kind, chance, gain, use });
      }
    }
  },
};

/** The code with the call's arguments for its parameters. A receiver is the first argument. */
function bodyFor({ names }: Document, call: Occurrence, callee: Definition, code: Place): string {
  const { file, token } = call;
  const parameters = parametersOf(names, callee, "parameter");
  const values = argumentsAfter(file, token).map(({ text }) => text);
  if (file.tokens.text(token - 1) === "." && parameters.length > values.length) {
    values.unshift(file.text.slice(useSpan(call, false).start, file.tokens.start(token - 1)));
  }
  const body = substituted(names, code, parameters, values);
  const isMacro = callee.node.head === file.language.profile.directive;
  // A macro can paste tokens together, and make a string of one.
  return isMacro ? body.replace(/\s*##\s*/g, "").replace(/(?<!["'])#\s*(\w+)/g, '"$1"') : body;
}

function asValue(call: Occurrence, body: string): Change {
  const { file, token } = call;
  const [keyword = "", word = ""] = /^(\w+) ?/.exec(body) ?? [];
  const result = file.language.words.returns.has(word) ? body.slice(keyword.length) : body;
  const isOneStatement = !/[;\n]./.test(body);
  const last = argumentsAfter(file, token).at(-1);
  const end = Math.max((groupAt(file, token + 1, "(") ?? call).end, last?.end ?? 0);
  const whole = { file, start: useSpan(call, false).start, end };
  return replace(whole, isOneStatement ? result.replace(/;$/, "") : `{${body}}`);
}

/** The body replaces the whole statement that makes the call, at that statement's indentation. */
function asStatement({ file, token }: Occurrence, body: string, code: TokenRun): Change {
  const statement = placeFor(file.statementAt(token), code);
  const [before, after] = [code.file.indentAt(spanOf(code).start), file.indentAt(statement.start)];
  return replace(statement, body.replaceAll(`\n${before}`, `\n${after}`));
}
