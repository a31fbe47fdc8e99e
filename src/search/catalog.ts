import type { Hints } from "../model/hints.ts";
import { Refusal } from "../model/refusal.ts";
import type { LanguageProfile, SearchOptions } from "../model/search_options.ts";
import { ADAPTIVE_PASSES } from "../passes/adaptive_passes.ts";
import { CLASSIC_PASSES } from "../passes/classic/passes.ts";
import type { Change, Pass } from "../edit/pass.ts";
import { keepingNames } from "../edit/whole_names.ts";
import type { FileSet } from "../source/file_set.ts";
import { familyOf, languageNamed, languagesOf, PROFILES } from "../syntax/languages.ts";
import { describeProfile } from "../syntax/learn/describe.ts";
import { LEARNT } from "../syntax/learn/learn.ts";
import type { Profile } from "../syntax/profile.ts";
import type { Faults } from "./faults.ts";
import type { Weights } from "./model/model.ts";
import { asJson, ownProfile } from "./own_profile/own_profile.ts";

export interface CatalogEntry {
  readonly name: string;
  readonly description: string;
  readonly strategy: "adaptive" | "classic";
}

/** The passes that a search may use. */
export interface Selection {
  readonly passes: readonly Pass[];
  /** Also knows `ddmin` and `layout`, which are steps of a schedule. */
  has(name: string): boolean;
}

/** What a search is given besides its files. */
export interface SearchSetup {
  readonly selection: Selection;
  readonly options: SearchOptions;
  readonly faults: Faults;
  readonly permits?: (change: Change) => boolean;
  /** What the failing run of those files said. */
  readonly hints: Hints | undefined;
  /** How many editors may be asked for edits. */
  readonly editors?: number;
  readonly weights?: Weights;
}

export function passCatalog(adaptive: readonly Pass[] = ADAPTIVE_PASSES): CatalogEntry[] {
  const layout = { name: "layout", description: "lay the result out, one statement a line" };
  const ddmin = { name: "ddmin", description: "remove ever finer runs of lines" };
  const entries = (
    list: Omit<CatalogEntry, "strategy">[],
    strategy: CatalogEntry["strategy"],
  ) => [
    ...new Map(list.map(({ name, description }) => [name, { name, description, strategy }]))
      .values(),
  ];
  return [
    ...entries([...adaptive, layout], "adaptive"),
    ...entries([ddmin, ...CLASSIC_PASSES], "classic"),
  ];
}

export function languageNames(): string[] {
  return [LEARNT, ...PROFILES.map((profile) => profile.name)].sort();
}

/** The name of the language that overrides the files' extensions, or the user's own profile. */
export function selectLanguage({ language }: SearchOptions): string | Profile | undefined {
  if (language === undefined) return undefined;
  if (typeof language !== "string") return ownProfile(language);
  return language.toLowerCase() === LEARNT ? language : builtIn(language) && language;
}

/** A built-in profile, as a user would write it. */
export function profileNamed(name: string): LanguageProfile {
  return asJson(builtIn(name));
}

/** Each built-in profile, with the files that it is for. */
export function profileCatalog(): { name: string; files: string[] }[] {
  return PROFILES.map(({ name, extensions, fileNames = "" }) => ({
    name,
    files: `${extensions.replace(/\S+/g, ".$&")} ${fileNames}`.match(/\S+/g) ?? [],
  })).sort((a, b) => a.name < b.name ? -1 : 1);
}

function builtIn(name: string): Profile {
  const language = languageNamed(name);
  if (language) return language.profile;
  if (name.toLowerCase() === LEARNT) {
    throw new Refusal("a learnt profile depends on the files", { hint: "`mbr check` shows it" });
  }
  throw new Refusal(`there is no language called ${JSON.stringify(name)}`, {
    hint: name.endsWith(".json")
      ? "here a profile is given as the object that the file holds"
      : `the languages are ${languageNames().join(", ")}; or give a profile as FILE.json`,
  });
}

/** What a search would infer about these files, by their extension or name. */
export function learntLanguages(
  files: FileSet,
  options: SearchOptions,
): Record<string, [label: string, text: string][]> {
  const languages = languagesOf(files, selectLanguage(options));
  return Object.fromEntries(
    files.flatMap((file, at) => {
      const { profile } = languages[at];
      return profile.name === LEARNT ? [[familyOf(file), describeProfile(profile)]] : [];
    }),
  );
}

export function selectPasses(
  options: SearchOptions,
  adaptive: readonly Pass[] = ADAPTIVE_PASSES,
): Selection {
  const { strategy = "adaptive", onlyPasses = [], skipPasses = [] } = options;
  const catalog = passCatalog(adaptive);
  for (const name of [...onlyPasses, ...skipPasses]) {
    const entry = catalog.find((known) => known.name === name);
    if (!entry) {
      throw new Refusal(`there is no pass called ${JSON.stringify(name)}`, {
        hint: "`mbr passes` lists them",
      });
    }
    // The adaptive search can run any proposals, but ddmin is a schedule.
    const isUsable = entry.strategy === strategy || (strategy === "adaptive" && name !== "ddmin");
    if (!isUsable && onlyPasses.includes(name)) {
      throw new Refusal(`the pass ${name} belongs to the ${entry.strategy} strategy`, {
        hint: `add --strategy ${entry.strategy}`,
      });
    }
  }
  const own = catalog.filter((entry) => entry.strategy === strategy).map(({ name }) => name);
  const names = new Set(onlyPasses.length ? onlyPasses : own);
  for (const name of skipPasses) names.delete(name);
  if (options.keepNames) names.delete("rename");
  if (options.minify) names.delete("layout");
  const chosen = [...adaptive, ...CLASSIC_PASSES].filter(({ name, invents }) =>
    names.has(name) && !(invents && options.keepCause)
  );
  const passes = options.keepNames ? chosen.map(keepingNames) : chosen;
  return { passes, has: (name) => names.has(name) };
}
