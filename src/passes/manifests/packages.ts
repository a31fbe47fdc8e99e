import type { Sealed } from "../../edit/document.ts";
import type { Change } from "../../edit/pass.ts";
import { encloses } from "../../edit/places.ts";
import { folderOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { packageFileAt, USED_UNNAMED } from "./formats.ts";
import { isBelow, packageUses } from "./package_uses.ts";
import {
  allSettings,
  cutSettings,
  dependencyOf,
  packageNameIn,
  type Setting,
  settingsOf,
} from "./settings.ts";
import { staleSettings } from "./stale_locks.ts";

const IDENTITY = /^(?:(?:package|project)\.)?(?:name|version)$|^(?:module|go)\./;
const FOR_INSTALLING =
  /^(?:workspaces|packageManager|overrides|resolutions|pnpm|patch|replace|tool\.uv\.sources)\b/;

/** What the manifests and lock files of a project must keep, by what its other files use. */
export class Packages {
  readonly manifests: readonly ParsedFile[];
  readonly #locks: readonly ParsedFile[];
  readonly #used: ReadonlyMap<ParsedFile, readonly string[]>;
  /** The manifests that stay as they are. */
  readonly #whole: readonly ParsedFile[];

  constructor(files: readonly ParsedFile[], private readonly sealed: Sealed) {
    const byRole = Map.groupBy(sealed.files, ({ path }) => packageFileAt(path)?.role);
    this.manifests = byRole.get("manifest") ?? [];
    this.#locks = sealed.keepsLocks ? [] : byRole.get("lock") ?? [];
    this.#used = new Map(this.manifests.map((manifest) => [
      manifest,
      dependenciesOf(manifest, []).filter(packageUses(manifest, files, sealed)),
    ]));
    this.#whole = this.manifests.filter((manifest) => {
      const users = USED_UNNAMED[packageFileAt(manifest.path)?.family ?? ""];
      return users && (sealed.wordsOutside.has(users.tool) ||
        files.some((file) => isBelow(file, folderOf(manifest)) && users.sources.test(file.path)));
    });
  }

  needlessFiles(): ParsedFile[] {
    return this.sealed.files.filter((file) =>
      !this.#installs(file) &&
      (this.manifests.includes(file) ? !this.#isDependedOn(file) : this.#locks.includes(file))
    );
  }

  mustStay(setting: Setting): boolean {
    const { file, keys } = setting;
    const name = dependencyOf(setting);
    // Go lists what its dependencies need too, without saying which needs which.
    const isIndirect = file.text.slice(setting.start, setting.end).includes("// indirect");
    if (name && isIndirect) return this.#installs(file);
    if (name) return this.#used.get(file)?.includes(name) ?? false;
    if (FOR_INSTALLING.test(keys.join("."))) return this.#installs(file);
    return IDENTITY.test(keys.join(".")) &&
      (this.#isDependedOn(file) || this.#installs(file) && !file.path.endsWith("package.json"));
  }

  /** What the lock files lose when these files and settings go. */
  lockCuts(files: readonly ParsedFile[], settings: readonly Setting[]): Change[] {
    return this.#locks.filter((lock) => !files.includes(lock)).flatMap((lock) => {
      const left = this.#servedBy(lock).filter((manifest) => !files.includes(manifest));
      const declared = new Map(left.map((file) => [file, dependenciesOf(file, settings)]));
      return cutSettings(staleSettings(lock, declared));
    });
  }

  #installs(file: ParsedFile): boolean {
    return this.#servedBy(file).some((manifest) =>
      this.#used.get(manifest)?.length || this.#whole.includes(manifest)
    );
  }

  #isDependedOn(manifest: ParsedFile): boolean {
    const name = packageNameIn(settingsOf(manifest));
    return name !== undefined && [...this.#used.values()].some((names) => names.includes(name));
  }

  /** The manifests of the same package manager that are beside a file or below it. */
  #servedBy(file: ParsedFile): ParsedFile[] {
    const family = packageFileAt(file.path)?.family;
    return this.manifests.filter((other) =>
      packageFileAt(other.path)?.family === family && isBelow(other, folderOf(file))
    );
  }
}

function dependenciesOf(manifest: ParsedFile, without: readonly Setting[]): string[] {
  const left = [...allSettings(settingsOf(manifest))]
    .filter((setting) => !without.some((gone) => encloses(gone, setting)));
  return [...new Set(left.flatMap((setting) => dependencyOf(setting) ?? []))];
}
