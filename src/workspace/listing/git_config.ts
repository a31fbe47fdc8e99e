import { dirname, globToRegExp, join, resolve, SEPARATOR } from "@std/path";
import { mayBeSeen, textOf, variable } from "../looking.ts";

/** The variables that say where the user's own settings for git are. */
export const GIT_VARIABLES = ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"];

const SECTION = /^\s*\[\s*([\w.-]+)\s*(?:"(.*?)")?\s*\]/;
const SETTING = /^\s*([\w-]+)\s*=\s*((?:"(?:\\.|[^"\\])*"|\\.|[^"\\#;])*)/;
/** Git's own limit, which ends a cycle. */
const MOST_INCLUDES = 10;

interface Repository {
  readonly top: string;
  /** The folder that has its `config`. */
  readonly gitFolder?: string;
}

/**
 * The user's global ignore file: that of `core.excludesFile`, or else git's default. The files
 * that had a say are added to `read`.
 */
export function globalIgnoreFile(
  { top, gitFolder }: Repository,
  read?: Set<string>,
): string | undefined {
  const [unixHome, profile, configHome, global] = GIT_VARIABLES.map(variable);
  const home = unixHome || profile;
  const settings = configHome || home && join(home, ".config");
  const expanded = (path: string) => path.replace(/^~(?=\/)/, () => home ?? "~");

  function isIncluded(condition: string | undefined): boolean {
    if (condition === undefined) return true;
    const [, ignoresCase, typed] = /^gitdir(\/i)?:(.+)/.exec(condition) ?? [];
    if (!typed || !gitFolder) return false;
    const glob = expanded(typed).replace(/^(?!\/|\w:)/, "**/").replace(/\/$/, "/**");
    return globToRegExp(glob, { caseInsensitive: Boolean(ignoresCase) })
      .test(gitFolder.replaceAll(SEPARATOR, "/"));
  }

  function* valuesIn(file: string, depth: number): Generator<string> {
    let [section, condition]: (string | undefined)[] = [];
    for (const line of textOf(file).split(/\r?\n/)) {
      const header = SECTION.exec(line);
      if (header) [section, condition] = [header[1].toLowerCase(), header[2]];
      const [, name, typed] = SETTING.exec(line.slice(header?.[0].length)) ?? [];
      if (!name) continue;
      const key = `${section}.${name.toLowerCase()}`;
      const value = expanded(typed.trim().replace(/\\(.)|"/g, "$1"));
      const includes = /^include(?:if)?\.path$/.test(key) && depth < MOST_INCLUDES &&
        isIncluded(condition);
      const found = key === "core.excludesfile"
        ? [value]
        : includes
        ? [...valuesIn(resolve(dirname(file), value), depth + 1)]
        : [];
      if (found.length) read?.add(file);
      yield* found;
    }
  }

  const configs = [
    "/etc/gitconfig",
    ...global
      ? [global]
      : [settings && join(settings, "git/config"), home && join(home, ".gitconfig")],
    gitFolder && join(gitFolder, "config"),
  ];
  const named = configs.flatMap((file) => file ? [...valuesIn(file, 0)] : []).at(-1) ??
    (settings && join(settings, "git/ignore"));
  const file = named && resolve(top, named);
  if (!file || !mayBeSeen(file)) return undefined;
  read?.add(file);
  return file;
}
