import type { Manifests } from "../../model/manifests.ts";
import { packageFileAt } from "../../passes/manifests/formats.ts";
import { packageWords } from "../../passes/manifests/package_uses.ts";
import { isInInstalled } from "../../workspace/listing/folder_kinds.ts";
import { textOf } from "../../workspace/looking.ts";
import type { Root } from "../../workspace/places.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";

const LARGEST_READ = 2 ** 20;
const MOST_READ = 2000;
const INSTALLED_MANIFEST = /(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/;

/** Those that were found in a folder. One that was named as a PATH is reduced like any other file. */
export function findManifests(snapshot: Snapshot, roots: readonly Root[]): Manifests | undefined {
  const { files, support, commands } = snapshot;
  const found = files.filter(({ path }) =>
    packageFileAt(path) && !roots.some(({ place }) => place === path)
  );
  if (found.length === 0 || found.length === files.length) return undefined;
  const declared = found.filter(isManifest).map(({ bytes }) => new TextDecoder().decode(bytes));
  const exported = support.filter(({ path, size, isPrivate }) =>
    !isPrivate && !isInInstalled(path) && size < LARGEST_READ
  );
  const texts = [
    ...commands.map(({ argv }) => argv.join(" ")),
    ...commands.filter(({ program }) => program === "outside").map(({ argv }) => textOf(argv[0])),
    ...exported.filter(({ path }) => packageFileAt(path)?.role !== "lock").slice(0, MOST_READ)
      .map(({ source }) => textOf(source)),
  ];
  return {
    paths: new Set(found.map(({ path }) => path)),
    wordsOutside: new Set(texts.flatMap((text) => [...new Set(packageWords(text))])),
    aliases: aliasesOf(snapshot, declared.join("\n")),
    keepsLocks: exported.some(isManifest),
  };
}

function isManifest({ path }: { path: string }): boolean {
  return packageFileAt(path)?.role === "manifest";
}

/** A package is also used through its programs, and by the packages that have it as a peer. */
function aliasesOf({ support }: Snapshot, declared: string): Map<string, string[]> {
  const aliases = new Map<string, string[]>();
  for (const { path, source } of support) {
    const name = INSTALLED_MANIFEST.exec(path)?.[1];
    if (!name || !declared.includes(`"${name}"`)) continue;
    try {
      const { bin, peerDependencies = {} } = JSON.parse(textOf(source));
      const programs = typeof bin === "string" ? name.split("/").slice(-1) : Object.keys(bin ?? {});
      for (const used of [name, ...Object.keys(peerDependencies)]) {
        aliases.set(used, [...aliases.get(used) ?? [], name, ...programs]);
      }
    } catch {
      // A damaged package is known by its name alone.
    }
  }
  return aliases;
}
