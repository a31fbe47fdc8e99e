import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { priority } from "../../edit/limits.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { labelOf, parametersOf } from "../../edit/substitution.ts";
import { definitionWeight, nameSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import type { Entity } from "../../syntax/names/dependencies.ts";
import { type DefinedName, isInside } from "../../syntax/names/names.ts";

const FEW_FUNCTIONS = 100;

/**
 * Skips the chain of calls that leads to a failure at run time, which no one cut can shorten:
 * `void bug(int a) {…} void f() {… bug(x); …} int main() { f(); }` → `… int main() { bug(0); }`.
 */
export const shortcut: Pass = {
  name: "shortcut",
  description: "call a function straight from the entry point",
  invents: true,
  *propose(document) {
    const { names, dependencies } = document;
    const functions = names.defined.filter(({ definitions: [own] }) =>
      own.role === "function" && !own.parent
    );
    const chance = 0.12 * priority(document, functions.length, FEW_FUNCTIONS);
    const entry = chance ? entryPoint(document) : undefined;
    const [main] = entry?.definitions ?? [];
    const target = main ? blockOf(main) : entry?.node;
    if (!entry || !target) return;
    const { style, profile: { discard = "", print } } = target.file.language;
    const total = document.weight(entry.node);
    for (const name of functions) {
      const gain = total - definitionWeight(document, name);
      const isDirect = names.outsideUses(name).every((use) => isInside(use, entry.node));
      if (gain < total / 2 || isDirect) continue;
      const call = leastCall(document, name);
      const statements = { run: discard + call, print: print?.replace("_", () => call) };
      for (const [kind, text] of Object.entries(statements)) {
        if (!text) continue;
        yield single(kind, chance, [nameSpan(name.definitions[0])], gain, () => [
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
  return roots.find(isMain) ??
    roots.filter(runs).sort((a, b) => document.weight(b.node) - document.weight(a.node))[0];
}

function leastCall({ names }: Document, { text, definitions }: DefinedName): string {
  const parameters = parametersOf(names, definitions.at(-1) ?? definitions[0], "parameter");
  return `${text}(${parameters.flatMap(leastArgument).join(",")})`;
}

/** Nothing for a parameter that may be left out. */
function leastArgument({ node }: Definition): string[] {
  const { tokens, language } = node.file;
  const texts = tokens.texts.slice(node.first, node.last);
  if (texts.includes("=") || language.words.optionalMarks.has(texts[1] ?? "")) return [];
  const typed = texts.flatMap((text, at) =>
    language.typedValues.get(text) ?? language.typedValues.get(text + texts[at + 1]) ?? []
  );
  const value = typed[0] ?? language.profile.values?.[0] ?? "0";
  const label = labelOf(node);
  return [label ? `${label}=${value}` : value];
}
