import { bodyOf, type Definition } from "../../syntax/names/definitions.ts";
import type { Entity } from "../../syntax/names/dependencies.ts";
import { isInside, type Name } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { definitionWeight, nameSpan } from "../../edit/uses.ts";

const MOST_FUNCTIONS = 100;

/**
 * Skips the chain of calls that leads to a failure at run time, which no one cut can shorten:
 * `void bug(int a) {…} void f() {… bug(x); …} int main() { f(); }` → `… int main() { bug(0); }`.
 */
export const shortcut: Pass = {
  name: "shortcut",
  description: "call a function straight from the entry point",
  *propose(document) {
    const { names, dependencies } = document;
    const functions = names.defined.filter(({ definitions: [own] }) =>
      own.role === "function" && !own.parent
    );
    const entry = entryPoint(document);
    if (!entry || functions.length > MOST_FUNCTIONS) return;
    const [main] = entry.definitions;
    const body = main ? bodyOf(main) : entry.node;
    const target = body?.shape === "group" ? body.children[0] : body;
    if (!target) return;
    const { statements, discard = "", print } = target.file.language.profile;
    const total = document.weight(entry.node);
    const parameters = Map.groupBy(
      names.definitions.filter(({ role }) => role === "parameter"),
      ({ parent }) => parent,
    );
    for (const name of functions) {
      const uses = names.outsideUses(name);
      const gain = total - definitionWeight(document, name);
      if (gain < total / 2 || uses.every((use) => isInside(use, entry.node))) continue;
      const call = leastCall(name, parameters.get(name.definitions.at(-1)) ?? []);
      for (
        const [kind, text] of [["run", discard + call], [
          "print",
          print?.replace("_", () => call),
        ]]
      ) {
        if (!text) continue;
        yield single(kind!, 0.12, [nameSpan(name.definitions[0])], gain, () => [
          replace(target, statements === "semicolon" ? `${text};` : text),
          ...cutItems(dependencies.orphansOfCall(entry, name)),
        ]);
      }
    }
  },
};

/** `main`, or else the heaviest statement that runs by itself. */
function entryPoint(document: Document): Entity | undefined {
  const roots = document.dependencies.roots.filter(({ depth }) => depth === 0);
  const isScript = ({ definitions, node }: Entity): boolean =>
    !definitions.length && !node.file.language.profile.minimalTypes;
  return roots.find(({ definitions }) => definitions[0]?.name === "main") ??
    roots.filter(isScript).sort((a, b) => document.weight(b.node) - document.weight(a.node))[0];
}

function leastCall(name: Name, parameters: readonly Definition[]): string {
  return `${name.text}(${parameters.flatMap(({ node }) => leastArgument(node)).join(",")})`;
}

/** Nothing for a parameter that has a default. */
function leastArgument({ text, file }: Node): string[] {
  if (/=|^\w+\?/.test(text)) return [];
  const label = /^(\w+)~/.exec(text)?.[1];
  const value = /\b(Array|List|Vec)\b/.test(text)
    ? "[]"
    : /\b(String|str|string)\b|\bchar\s*\*/.test(text)
    ? '""'
    : /\b(Bool|bool|boolean)\b/.test(text)
    ? "true"
    : file.language.profile.values?.[0] ?? "0";
  return [label ? `${label}=${value}` : value];
}
