import type { Document } from "../../edit/document.ts";
import type { Change } from "../../edit/pass.ts";
import { groupAt } from "../../edit/places.ts";
import { parametersOf } from "../../edit/substitution.ts";
import type { Trace } from "../../edit/trace.ts";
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
  const { file, runtime: { evaluate, show, showReal = show, open } } = trace.terms;
  const isReal = trace.latest.slice(0, 1).some((term) =>
    /^(float|double)$/.test(trace.at(term)?.type ?? "")
  );
  const isExpression = slice.extent === "operation" || slice.extent === "value";
  const last = isExpression ? fill(prints ? isReal ? showReal : show : evaluate, { value }) : value;
  const { statements, names: own } = excerpt.prologue;
  const namespaces = document.names.definitions.filter(({ role, node }) =>
    open && role === "namespace" && node.file === file && node.contains(file.nodeAt(slice.first))
  );
  const opened = namespaces.map(({ name }) => fill(open ?? "", { name }));
  const code = instantiated(document, trace, slice, [...opened, ...statements, last].join("\n"));
  const tests = mainOf(document) ? [] : testsIn(document, file);
  const [test] = tests.sort((a, b) => trace.orderIn(b) - trace.orderIn(a));
  return runningOnly(document, { file, code, own, test });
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
