import type { Failure } from "../../predicate/failure.ts";
import { selectPasses } from "../../search/catalog.ts";
import type { Givens } from "../../search/session.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { findManifests } from "../startup/find_manifests.ts";

/** What a search cannot tell from its files. It is the same for each part of a session. */
export function circumstancesOf(
  options: CommandOptions,
  snapshot: Snapshot,
  { roots }: Surroundings,
  { passing, rules }: Failure,
): Givens {
  if (snapshot.before) {
    return { isChange: true, isGuarded: Boolean(passing || rules.require?.length) };
  }
  const prunes = selectPasses(options).has("prune-manifests");
  return {
    manifests: prunes ? findManifests(snapshot, roots) : undefined,
    keepsCause: rules.keepCause,
    editors: options.editWith?.length,
  };
}
