import type { Definition } from "../syntax/names/definitions.ts";
import type { Name, Occurrence } from "../syntax/names/names.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { Document } from "./document.ts";
import type { TokenRun } from "./places.ts";
import { occurrencesIn } from "./uses.ts";

/** The declarations that lose their last use with these nodes, directly or not, and that new text does not name. */
export function orphansOf({ names }: Document, gone: readonly TokenRun[], written = ""): Node[] {
  const lost = new Set<Occurrence>();
  const words = new Set(written.match(/\w+/g));
  const left = new Map<Name, Set<Occurrence>>();
  const isUnused = (definition: Definition): boolean => left.get(names.of(definition))?.size === 0;
  const all = new Set(gone);
  const orphans = new Set<Node>();
  for (const node of all) {
    const uses = occurrencesIn(names, node).filter((use) => !lost.has(use) && lost.add(use));
    for (const use of uses) {
      const { name } = use;
      if (use.defines || !name.definitions.length || words.has(name.text)) continue;
      const remaining = left.get(name) ?? new Set(names.outsideUses(name));
      left.set(name, remaining);
      if (!remaining.delete(use) || remaining.size) continue;
      const isDefinedHere = name.definitions.some(({ role }) =>
        /^(function|type|enum)$/.test(role)
      );
      for (const { node, role } of name.definitions) {
        // The methods that a statement gives a type go with that type.
        const own = role === "extension" ? name.definitions : names.definedBy(node) ?? [];
        const isOrphan = own.every((each) => isUnused(each) && isInert(each, isDefinedHere));
        if (isOrphan && !all.has(node)) orphans.add(node);
        if (isOrphan) all.add(node);
      }
    }
  }
  return [...orphans].filter(({ parent }) => !parent?.closest((up) => all.has(up)));
}

/** Whether a definition does nothing unless it is named. A member may be needed all the same. */
function isInert({ role, node, parent, token, name }: Definition, isDefinedHere: boolean): boolean {
  const { tokens, language } = node.file;
  // What imports or extends a definition of these files goes with it.
  if (role === "import" || role === "extension") return isDefinedHere;
  if (node.shape !== "statement" || parent && !/^(function|namespace)$/.test(parent.role)) {
    return false;
  }
  if (role !== "variable") {
    return /^(function|type|enum)$/.test(role) && !language.words.entryPoints.has(name);
  }
  const isCall = (text: string, at: number) => text === "(" && tokens.isName(token + at - 1);
  return !tokens.texts.slice(token, node.last).some(isCall);
}
