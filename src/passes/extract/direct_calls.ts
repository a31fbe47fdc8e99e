import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best, priority } from "../../edit/limits.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Edit, single } from "../../edit/pass.ts";
import { leastLike } from "../../edit/stand_ins.ts";
import { parametersOf } from "../../edit/substitution.ts";
import { definitionWeight, nameSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import type { Entity } from "../../syntax/names/dependencies.ts";
import { isInside } from "../../syntax/names/names.ts";

const FEW_FUNCTIONS = 100;

/**
 * Skips the chain of calls that leads to a failure at run time, which no one cut can shorten:
 * `void bug(int a) {…} void f() {… bug(x); …} int main() { f(); }` → `… int main() { bug(0); }`.
 */
export const callDirectly: Edit = {
  isolates: true,
  invents: true,
  *propose(document) {
    const { names, dependencies } = document;
    const functions = names.defined.filter(({ definitions: [own] }) =>
      own.role === "function" && !own.parent
    );
    const share = priority(document, functions.length, FEW_FUNCTIONS);
    const entry = share ? entryPoint(document) : undefined;
    const target = entry?.definitions[0] ? blockOf(entry.definitions[0]) : entry?.node;
    if (!entry || !target) return;
    const { style, profile: { discard = "", print } } = target.file.language;
    const total = document.weight(entry.node);
    for (const name of functions) {
      const gain = total - definitionWeight(document, name);
      const isDirect = names.outsideUses(name).every((use) => isInside(use, entry.node));
      if (gain < total / 2 || isDirect) continue;
      const callee = name.definitions.at(-1) ?? name.definitions[0];
      const values = parametersOf(names, callee, "parameter").flatMap(leastArgument);
      const call = `${name.text}(${values.join(",")})`;
      const statements = [discard + call].concat(print?.replace("_", () => call) ?? []);
      for (const [rank, text] of statements.entries()) {
        yield single({ kind: "call", rank }, [nameSpan(name.definitions[0])], share * gain, () => [
          replace(target, text + style.terminator),
          ...cutItems(dependencies.orphansOfCall(entry, name)),
        ]);
      }
    }
  },
};

/** The function that the program starts in, or else the heaviest statement that runs by itself. */
function entryPoint(document: Document): Entity | undefined {
  const roots = document.dependencies.roots.filter(({ depth }) => depth === 0);
  const isMain = ({ definitions: [own], node }: Entity): boolean =>
    !!own && node.file.language.words.entryPoints.has(own.name);
  // Where types are declared, a statement at the top of a file declares something and does not run.
  const runs = ({ definitions, node }: Entity): boolean =>
    !definitions.length && !node.file.language.profile.minimalTypes;
  return roots.find(isMain) ?? best(roots.filter(runs), 1, ({ node }) => document.weight(node))[0];
}

/** Nothing for a parameter that may be left out. */
function leastArgument(parameter: Definition): string[] {
  const { node: { file, first, last }, name } = parameter;
  const texts = file.tokens.texts.slice(first, last);
  const { optionalMarks, labelMarks } = file.language.words;
  if (texts.includes("=") || optionalMarks.has(texts[1] ?? "")) return [];
  return [(labelMarks.has(texts[1] ?? "") ? `${name}=` : "") + leastLike(file, parameter)];
}
