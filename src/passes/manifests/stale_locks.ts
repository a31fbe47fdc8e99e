import { folderOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { allSettings, dependencyOf, packageNameIn, type Setting, settingsOf } from "./settings.ts";

/** The manifests that a lock file serves, each with the names of its dependencies. */
type Declared = ReadonlyMap<ParsedFile, readonly string[]>;

/** The entries of a lock file that its manifests no longer lead to. */
export function staleSettings(lock: ParsedFile, declared: Declared): Setting[] {
  const entries = settingsOf(lock).flatMap((setting) =>
    /^(?:packages|snapshots|importers|dependencies)$/.test(setting.keys.join("."))
      ? setting.children
      : setting.keys.join(".") === "package"
      ? [setting]
      : []
  );
  const { own = [], fetched = [] } = Object.groupBy(
    entries,
    (entry) => isOwn(entry) ? "own" : "fetched",
  );
  const byName = Map.groupBy(fetched, fetchedName);
  const reached = new Set(
    [...declared].flatMap(([file, names]) => [
      packageNameIn(settingsOf(file)),
      ...names,
      ...realNamesIn(file),
    ]),
  );
  const aliases = Map.groupBy(aliasesIn(lock), ({ alias }): string | undefined => alias);
  for (const name of reached) {
    for (const { real } of aliases.get(name) ?? []) reached.add(real);
    for (const entry of byName.get(name) ?? []) {
      const inner = [...allSettings(entry.children)].map((setting) =>
        dependencyOf(below(entry, setting))
      );
      for (const next of inner) reached.add(next);
    }
  }
  return [
    ...fetched.filter((entry) => !reached.has(fetchedName(entry))),
    ...own.flatMap((entry) => staleInOwn(entry, lock, declared)),
  ];
}

/** Cargo may know a package by another name than the lock file does. */
function realNamesIn({ text }: ParsedFile): string[] {
  return Array.from(text.matchAll(/\bpackage\s*=\s*["']([^"']+)/g), ([, name = ""]) => name);
}

/** Where pnpm installs a package under another name, the version is its key: `dur: ms@2.1.3`. */
function aliasesIn(lock: ParsedFile): { alias: string; real: string }[] {
  if (!lock.path.endsWith(".yaml")) return [];
  return [...allSettings(settingsOf(lock))].flatMap(({ keys, start, end, children }) => {
    const [list = "", alias = ""] = keys.slice(keys.at(-1) === "version" ? -3 : -2);
    if (children.length || !/dependencies$/i.test(list)) return [];
    const [, version] = /:\s+["']?([^\s"']+)/.exec(lock.text.slice(start, end)) ?? [];
    return version ? { alias, real: nameInKey(version) } : [];
  });
}

/** Whether it stands for one of the project's own manifests. */
function isOwn({ keys: [section, key = ""], children, file }: Setting): boolean {
  if (section === "package") return !children.some(({ keys }) => keys.at(-1) === "source");
  const isNpm = section === "packages" && file.path.endsWith(".json");
  return section === "importers" || isNpm && !key.includes("node_modules/");
}

/** npm's keys are paths, pnpm's have a version after the name, and Cargo has none. */
function fetchedName(entry: Setting): string | undefined {
  const [, key] = entry.keys;
  return key === undefined ? packageNameIn([entry]) : nameInKey(key);
}

/** `node_modules/ms`, `ms@2.1.3`, and in pnpm's older formats `/ms@2.1.3` and `/ms/2.1.3`. */
function nameInKey(key: string): string {
  return key.replace(/^.*node_modules\/|^\//, "").replace(/(?<=.)@.*|\/\d+\.\d+\.\d.*/, "");
}

/** A package's own name may end in `dependencies`. */
function below(entry: Setting, setting: Setting): Setting {
  return { ...setting, keys: setting.keys.slice(entry.keys.length) };
}

function staleInOwn(entry: Setting, lock: ParsedFile, declared: Declared): Setting[] {
  const manifests = [...declared.keys()];
  const [, key] = entry.keys;
  const folder = [folderOf(lock), key].filter((part) => part && part !== ".").join("/");
  const manifest = manifests.find((file) =>
    key === undefined
      ? packageNameIn(settingsOf(file)) === packageNameIn([entry])
      : folderOf(file) === folder
  );
  if (!manifest) return [entry];
  const isDeclared = (name: string) =>
    declared.get(manifest)?.includes(name) || manifests.flatMap(realNamesIn).includes(name);
  return entry.children.flatMap((list) => {
    const stale = list.children.filter((item) => {
      const name = dependencyOf(below(entry, item));
      return name !== undefined && !isDeclared(name);
    });
    return stale.length && stale.length === list.children.length ? [list] : stale;
  });
}
