import type { Failure } from "../../predicate/failure.ts";
import { selectPasses } from "../../search/catalog.ts";
import type { Givens } from "../../search/session.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { causePasses, isSliced } from "../cause/cause_passes.ts";
import { findManifests } from "../startup/find_manifests.ts";
import { keptByText } from "../witness/kept_by_text.ts";

/** What a search cannot tell from its files. It is the same for each part of a session. */
export function circumstancesOf(
  options: CommandOptions,
  snapshot: Snapshot,
  { roots }: Surroundings,
  failure: Failure,
): Givens {
  const { passing, rules } = failure;
  if (snapshot.before) {
    return { isChange: true, isGuarded: Boolean(passing || rules.require?.length) };
  }
  const prunes = selectPasses(options).has("prune-manifests");
  return {
    manifests: prunes ? findManifests(snapshot, roots) : undefined,
    ...isSliced(failure, snapshot.files) &&
      { passes: causePasses(failure, snapshot.files, options.command), keepsLayout: true },
    kept: keptByText(options, snapshot, failure),
    editors: options.editWith?.length,
  };
}
