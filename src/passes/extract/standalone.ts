import type { Document } from "../../edit/document.ts";
import type { Change } from "../../edit/pass.ts";
import { groupAt } from "../../edit/places.ts";
import { parametersOf } from "../../edit/substitution.ts";
import type { Trace } from "../../edit/trace.ts";
import { definitionsOf, isParameter } from "../../syntax/names/definitions.ts";
import { fill } from "../../syntax/runtime.ts";
import { mainOf, runningOnly, testsIn } from "./entry.ts";
import type { Excerpt } from "./excerpt.ts";
import type { Slice } from "./slices.ts";

/** Changes a program so that it only runs a slice and, with `prints`, prints its value. */
export function standalone(
  document: Document,
  trace: Trace,
  slice: Slice,
  excerpt: Excerpt,
  prints: boolean,
): Change[] {
  const value = excerpt.textOf(slice);
  const { file, runtime: { evaluate, open } } = trace.terms;
  const isExpression = slice.extent === "operation" || slice.extent === "value";
  const template = prints ? printing(document, trace) : evaluate;
  const last = isExpression ? fill(template, { value }) : value;
  const { statements, names } = excerpt.prologue;
  const body = instantiated(document, trace, slice, [...statements, last].join("\n"));
  const { lines, imported } = inScope(slice, body, open);
  const [code, own] = [[...lines, body].join("\n"), [...names, ...imported]];
  const tests = mainOf(document) ? [] : testsIn(document, file);
  const [test] = tests.sort((a, b) => trace.orderIn(b) - trace.orderIn(a));
  return runningOnly(document, { file, code, own, test });
}

/** The template that prints the latest value. Not every compiler has built in what the program declares. */
export function printing({ names }: Document, trace: Trace): string {
  const { show, showInt = show, showReal = show } = trace.terms.runtime;
  const [latest] = trace.latest;
  const type = latest && trace.at(latest)?.type || "";
  const isInt = trace.difference.length > 0 &&
    (trace.fork.length > 0 || /^(int|(\w+ )?(char|short))$/.test(type));
  const template = isInt ? showInt : /^(float|double)$/.test(type) ? showReal : show;
  const isDeclared = (name: string): boolean => names.defined.some(({ text }) => text === name);
  return template.replace(/__builtin_(\w+)/, (whole, name) => isDeclared(name) ? name : whole);
}

/**
 * The statements that let code from inside a namespace find its names outside: a copy of each import
 * there that it uses, and `open` if it uses anything else of that namespace.
 */
function inScope(
  { file, first }: Slice,
  code: string,
  open: string | undefined,
): { lines: string[]; imported: string[] } {
  if (!open) return { lines: [], imported: [] };
  const words = new Set(code.match(/\w+/g));
  const [lines, imported] = [new Set<string>(), [] as string[]];
  for (const namespace of definitionsOf(file)) {
    if (namespace.role !== "namespace" || !namespace.node.contains(file.nodeAt(first))) continue;
    const members = definitionsOf(file).filter((own) =>
      words.has(own.name) && !isParameter(own) &&
      file.statementAt(own.node.first).statement === namespace.node
    );
    const { imports = [], others } = Object.groupBy(
      members,
      ({ role }) => role === "import" ? "imports" : "others",
    );
    // An inner namespace can be opened only through those around it.
    const holdsOthers = others ||
      definitionsOf(file).some(({ role, node }) =>
        role === "namespace" && node.statement === namespace.node &&
        node.contains(file.nodeAt(first))
      );
    if (holdsOthers) lines.add(fill(open, { name: namespace.name }));
    for (const { node, name } of imports) {
      lines.add(file.statementAt(node.first).text);
      imported.push(name);
    }
  }
  return { lines: [...lines], imported };
}

/** Replaces type parameters with type arguments, preferring a type that the probe reported. */
function instantiated({ names }: Document, trace: Trace, slice: Slice, code: string): string {
  const seen = trace.terms.within(slice).flat().flatMap((term) =>
    trace.at(term)?.type.match(/\w+/g) ?? []
  );
  for (const { role, parent, name } of names.definitions) {
    if (role !== "type-parameter" || !parent || !/^\w+$/.test(name)) continue;
    const index = parametersOf(names, parent, role).findIndex((other) => other.name === name);
    const given = names.outsideUses(names.of(parent)).flatMap(({ file, token }) =>
      groupAt(file, token + 1, "<")?.items[index]?.text ?? []
    );
    const type = given.find((text) => seen.includes(text)) ?? given[0] ??
      slice.file.language.profile.minimalTypes?.[0];
    if (type) code = code.replace(new RegExp(`\\b${name}\\b`, "g"), () => type);
  }
  return code;
}
