import type { Entity } from "../../syntax/names/dependencies.ts";
import { isInGraph } from "../../syntax/flow/read_graphs.ts";
import { firstIndex } from "../../source/first_index.ts";
import { cutItems } from "../changes.ts";
import type { Document } from "../document.ts";
import type { Change } from "../pass.ts";
import { encloses, type Place } from "../places.ts";
import { occurrencesIn } from "../uses.ts";

/**
 * Adds to changes in one module the deletion of the globals, types, declarations and metadata that
 * only the changed text used. Functions with a body stay, since each is compiled, called or not.
 */
export function withOrphans(
  { names, dependencies }: Document,
  changes: readonly Change[],
): Change[] {
  const cuts = changes.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  const isCut = (place: Place): boolean => {
    const cut = cuts[firstIndex(cuts.length, (at) => (cuts[at]?.start ?? 0) > place.start) - 1];
    return !!cut && encloses(cut, place);
  };
  const written = changes.map(({ text }) => text).join(" ");
  const roots = new Set(dependencies.roots);
  const own = dependencies.entities.filter(({ node, parent }) =>
    node.file === changes[0]?.file && !parent && !isCut(node)
  );
  const live = new Set<Entity>(own.filter((entity) =>
    roots.has(entity) || isInGraph(entity.node) ||
    entity.definitions.some(({ name }) => written.includes(name))
  ));
  for (const entity of live) {
    for (const use of occurrencesIn(names, entity.node)) {
      if (use.defines || isCut(use)) continue;
      for (const { node } of use.name.definitions) live.add(dependencies.at(node) ?? entity);
    }
  }
  return [
    ...changes,
    ...cutItems(own.filter((entity) => !live.has(entity)).map(({ node }) => node)),
  ];
}
