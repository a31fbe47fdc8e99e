import { dropFile } from "../../edit/changes.ts";
import {
  type Change,
  described,
  type Description,
  type Edit,
  point,
  type Proposal,
  unit,
} from "../../edit/pass.ts";
import { together } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Packages } from "./packages.ts";
import { cutSettings, dependencyOf, type Setting, settingsOf } from "./settings.ts";

/** What tells people or a registry about a package, and what few commands read. */
const DESCRIPTIVE = new RegExp(
  "^(?:(?:package|project)\\.)?(?:authors?|bugs|categories|classifiers|contributors|description|" +
    "documentation|engines|files|funding|homepage|keywords|license|maintainers|private|readme|" +
    "repository|urls)(?:\\.|$)|^(?:name|version|badges|build-system)(?:\\.|$)",
);

/**
 * Deletes what a project's manifests and lock files do not need: `"zod": "3"` once nothing imports
 * zod. What is still used keeps its entries, so that someone else can install it.
 */
export const pruneManifests: Edit = {
  stage: "coarse",
  *propose({ files, sealed }) {
    if (!sealed) return;
    const packages = new Packages(files, sealed);
    yield dropping(packages, packages.needlessFiles());

    const free = (file: ParsedFile, isWanted: (setting: Setting) => boolean) =>
      outermost(settingsOf(file), (setting) => packages.mustStay(setting) || !isWanted(setting));
    const idle = packages.manifests.flatMap((file) => free(file, isIdle));
    yield cutting(packages, "idle", [], idle);
    for (const file of packages.manifests) {
      const others = free(file, () => true).filter((setting) => !idle.includes(setting));
      yield* deepCuts(packages, point(file, 0), others, 0);
    }
    const stale = packages.lockCuts([], []);
    if (stale.length) yield together("lock", stale.slice(0, 1), stale);
  },
};

function isIdle(setting: Setting): boolean {
  return setting.children.length > 0 || dependencyOf(setting) !== undefined ||
    /dependencies$/i.test(setting.keys.at(-1) ?? "") || DESCRIPTIVE.test(setting.keys.join("."));
}

/** The outermost settings that hold nothing which stays. */
function outermost(settings: readonly Setting[], stays: (setting: Setting) => boolean): Setting[] {
  return settings.flatMap((setting) => {
    if (stays(setting)) return [];
    const inner = outermost(setting.children, stays);
    const isWhole = setting.children.every((child, at) => inner[at] === child);
    return isWhole ? [setting] : inner;
  });
}

function dropping(packages: Packages, files: readonly ParsedFile[]): Proposal {
  const units = files.map((file) => unit(dropFile(file), file.size + 1));
  const change = (from: number, to: number): Change[] => {
    const gone = files.slice(from, to);
    return [...gone.map(dropFile), ...packages.lockCuts(gone, [])];
  };
  return { kind: "files", key: [], units, change };
}

/** Lock files follow at once, since a command such as `cargo run --locked` compares them. */
function cutting(
  packages: Packages,
  what: Description,
  key: Proposal["key"],
  settings: readonly Setting[],
): Proposal {
  const change = (from: number, to: number): Change[] => {
    const gone = settings.slice(from, to);
    return [...cutSettings(gone), ...packages.lockCuts([], gone)];
  };
  return { ...described(what), key, units: settings.map((setting) => unit(setting)), change };
}

/** A list of these settings, and for those that prove needed, lists of what is in them. */
function* deepCuts(
  packages: Packages,
  holder: Proposal["key"][number],
  settings: readonly Setting[],
  depth: number,
): Generator<Proposal> {
  yield cutting(packages, { kind: "settings", rank: 2 * depth }, [holder], settings);
  for (const setting of settings) {
    if (!dependencyOf(setting)) yield* deepCuts(packages, setting, setting.children, depth + 1);
  }
}
