import type { Dependencies, Entity } from "./dependencies.ts";
import type { Name, Names } from "./names.ts";
import type { ParsedFile } from "../parsed_file.ts";

/**
 * For each file, running sums of what removing each token is worth: its bytes, and for the use of
 * a name a share of all that the name keeps alive. One `std::tuple` may be worth 100 KB.
 */
export function tokenWeights(
  files: readonly ParsedFile[],
  names: Names,
  dependencies: Dependencies,
): Map<ParsedFile, Float64Array> {
  const weights = new Map<ParsedFile, Float64Array>();
  for (const file of files) {
    const { count, starts, ends } = file.tokens;
    const own = new Float64Array(count + 1);
    for (let token = 0; token < count; token++) own[token + 1] = ends[token] - starts[token];
    weights.set(file, own);
  }

  const outermost = dependencies.order.filter((entity) => !entity.parent);
  const rank = new Map(outermost.map((entity, index) => [entity, index]));
  const top: Entity[] = [];
  for (const entity of dependencies.entities) {
    top.push(entity.parent ? top[entity.parent.id] : entity);
  }
  const definers = new Map<Name, Entity[]>();
  for (const name of names.defined) {
    const entities = name.definitions.map(({ node }) => dependencies.at(node))
      .filter((entity) => entity !== undefined && rank.has(entity)) as Entity[];
    if (entities.length) definers.set(name, entities.sort((a, b) => rank.get(a)! - rank.get(b)!));
  }

  // Uses that point back towards the roots are ignored, so that the graph has no cycle.
  const usesByOwner = new Map<Entity, number[]>(outermost.map((entity) => [entity, []]));
  const useCounts = new Map<Name, number>();
  for (let index = 0; index < names.occurrences.length; index++) {
    const { name, defines } = names.occurrences[index];
    const owner = dependencies.owners[index];
    const first = definers.get(name)?.[0];
    if (defines || !owner || !first || !(rank.get(top[owner.id])! < rank.get(first)!)) continue;
    usesByOwner.get(top[owner.id])!.push(index);
    useCounts.set(name, (useCounts.get(name) ?? 0) + 1);
  }
  const worthOfName = new Map<Name, number>();
  for (const entity of outermost.reverse()) {
    let worth = entity.node.end - entity.node.start;
    for (const index of usesByOwner.get(entity)!) {
      const { name, file, token } = names.occurrences[index];
      const share = (worthOfName.get(name) ?? 0) / useCounts.get(name)!;
      weights.get(file)![token + 1] += share;
      worth += share;
    }
    for (const definition of entity.definitions) {
      const name = names.of(definition);
      worthOfName.set(name, (worthOfName.get(name) ?? 0) + worth / entity.definitions.length);
    }
  }

  for (const sums of weights.values()) {
    for (let at = 1; at < sums.length; at++) sums[at] += sums[at - 1];
  }
  return weights;
}
