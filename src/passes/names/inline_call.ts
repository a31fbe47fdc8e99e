import { bodyOf, type Definition, valueOf } from "../../syntax/names/definitions.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Place, single } from "../../edit/pass.ts";
import { parametersOf, substituted } from "../../edit/substitution.ts";
import { cutDefinitions, nameKey, useSpan } from "../../edit/uses.ts";

const MOST_CALLS = 3;

/** Puts a function's body in place of its calls: `f(x) { g(x); } f(1);` → `g(1);`. */
export const inlineCall: Pass = {
  name: "inline-call",
  description: "inline a function or macro that is called once or is short",
  *propose(document) {
    for (const name of document.definedNames) {
      const calls = document.names.outsideUses(name);
      if (!calls.length || calls.length > MOST_CALLS || !calls.every(isInCode)) continue;
      const definition = name.definitions.findLast(codeOf);
      if (!definition) continue;
      const code = codeOf(definition)!;
      const length = code.end - code.start;
      const gain = definition.node.end - definition.node.start -
        calls.length * (length - name.text.length);
      if (gain <= 0) continue;
      for (const asStatement of [false, true]) {
        yield single(`${asStatement}`, 0.25, nameKey(document, name), gain, () => [
          ...cutDefinitions(document, name),
          ...calls.map((call) => expand(document, definition, code, call, asStatement)),
        ]);
      }
    }
  },
};

function codeOf(definition: Definition): Place | undefined {
  const { role, node: { file, last }, token } = definition;
  if (role === "macro" && file.tokens.texts[token + 1] === "(") {
    const first = file.tokens.skip(token + 1);
    return first < last ? tokenSpan(file, first, last) : undefined;
  }
  if (role !== "function") return undefined;
  const body = bodyOf(definition);
  const value = valueOf(definition);
  return body?.shape === "group"
    ? body.children[0]
    : body ?? (value && tokenSpan(file, value.first, value.last));
}

/** The body replaces the call itself, or the whole statement that makes it. */
function expand(
  { names }: Document,
  definition: Definition,
  code: Place,
  call: Occurrence,
  asStatement: boolean,
): Change {
  const { file, token } = call;
  const group = file.tokens.texts[token + 1] === "(" ? file.nodeAt(token + 1) : undefined;
  const callee = useSpan(call, false);
  const receiver = file.tokens.texts[token - 1] === "."
    ? [file.text.slice(callee.start, call.start - 1)]
    : [];
  const parameters = parametersOf(names, definition, "parameter");
  const written = group?.items.map(({ text }) => text) ?? [];
  const values = parameters.length > written.length ? [...receiver, ...written] : written;
  const body = substituted(names, code, parameters, values);
  const statement = file.nodeAt(token).statement!;
  if (asStatement) {
    const text = body.replaceAll(
      `\n${code.file.indentAt(code.start)}`,
      `\n${file.indentAt(statement.start)}`,
    );
    return replace(statement, text);
  }
  const isOneStatement = !/[;\n]./.test(body);
  const value = isOneStatement ? body.replace(/^return\b ?|;$/g, "") : `{${body}}`;
  return replace({ ...callee, end: group?.end ?? call.end }, value);
}
