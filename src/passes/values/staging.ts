import type { Document } from "../../edit/document.ts";
import type { Change } from "../../edit/pass.ts";
import { groupAt } from "../../edit/places.ts";
import { parametersOf } from "../../edit/substitution.ts";
import type { Trace } from "../../edit/trace.ts";
import { fill } from "../../syntax/runtime.ts";
import { mainOf, runningOnly, testsIn } from "./entry.ts";
import type { Excerpt } from "./excerpt.ts";
import type { Scene } from "./scenes.ts";

/** The changes that leave a program with nothing to do but a scene, which is to print if `shows`. */
export function staged(
  document: Document,
  trace: Trace,
  scene: Scene,
  excerpt: Excerpt,
  shows: boolean,
  value: string = excerpt.textOf(scene),
): Change[] {
  const { file, runtime: { evaluate, show, showReal = show, open } } = trace.terms;
  const isReal = trace.latest.slice(0, 1).some((term) =>
    /^(float|double)$/.test(trace.at(term)?.type ?? "")
  );
  const isExpression = scene.extent === "operation" || scene.extent === "value";
  const last = isExpression ? fill(shows ? isReal ? showReal : show : evaluate, { value }) : value;
  const { statements, names: own } = excerpt.prologue;
  const namespaces = document.names.definitions.filter(({ role, node }) =>
    open && role === "namespace" && node.file === file && node.contains(file.nodeAt(scene.first))
  );
  const opened = namespaces.map(({ name }) => fill(open ?? "", { name }));
  const code = instantiated(document, trace, scene, [...opened, ...statements, last].join("\n"));
  const tests = mainOf(document) ? [] : testsIn(document, file);
  const [test] = tests.sort((a, b) => trace.orderIn(b) - trace.orderIn(a));
  return runningOnly(document, { file, code, own, test });
}

/** Outside its template, a type parameter becomes an argument of it, best one that the scene saw. */
function instantiated({ names }: Document, trace: Trace, scene: Scene, code: string): string {
  const seen = trace.terms.within(scene).flat().flatMap((term) =>
    trace.at(term)?.type.match(/\w+/g) ?? []
  );
  for (const { role, parent, name } of names.definitions) {
    if (role !== "type-parameter" || !parent || !/^\w+$/.test(name)) continue;
    const index = parametersOf(names, parent, role).findIndex((other) => other.name === name);
    const given = names.outsideUses(names.of(parent)).flatMap(({ file, token }) =>
      groupAt(file, token + 1, "<")?.items[index]?.text ?? []
    );
    const type = given.find((text) => seen.includes(text)) ?? given[0] ??
      scene.file.language.profile.minimalTypes?.[0];
    if (type) code = code.replace(new RegExp(`\\b${name}\\b`, "g"), () => type);
  }
  return code;
}
