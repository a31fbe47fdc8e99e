import { basename, dirname, join, resolve } from "@std/path";
import { toByteString } from "../../source/byte_string.ts";
import { encode } from "../../source/utf8.ts";
import { bytesIfReadable, mayBeSeen, textOf } from "../looking.ts";
import { placeAndParents } from "../places.ts";
import { globalIgnoreFile } from "./git_config.ts";
import { indexedPaths } from "./git_index.ts";
import { type IgnorePattern, parseIgnoreFile } from "./ignore_patterns.ts";

/** What git would ignore in one folder. It needs no repository, but reads one that is there. */
export class GitIgnores {
  private constructor(
    /** This folder's path from the top of the repository, with a `/` after each name. */
    private readonly prefix = "",
    /** The last that matches decides. `from` is where its folder ends in a path. */
    private readonly patterns: readonly (IgnorePattern & { from: number })[] = [],
    /** Tracked files, which no pattern hides, and the folders above them. */
    private readonly tracked: ReadonlySet<string> = new Set(),
    /** Whether a pattern covers this folder or one above it, which nothing below can undo. */
    private readonly isCovered = false,
  ) {}

  /**
   * For a folder that the user named, and that therefore counts even if it is ignored. The files
   * above it that were read are added to `read`.
   */
  static at(folder: string, read: Set<string>): GitIgnores {
    const ignores = GitIgnores.within(folder, folder, read);
    return ignores.isCovered ? GitIgnores.#ofFolder(folder, read) : ignores;
  }

  /** For any folder. Without a repository, the files from `top` down to it count. */
  static within(folder: string, top: string, read: Set<string>): GitIgnores {
    const above = [folder];
    while (!mayBeSeen(join(above[0], ".git")) && dirname(above[0]) !== above[0]) {
      above.unshift(dirname(above[0]));
    }
    const isRepository = mayBeSeen(join(above[0], ".git"));
    const [first, ...rest] = isRepository ? above : above.slice(above.indexOf(top));
    if (isRepository) read.add(join(first, ".git"));
    for (const step of [first, ...rest]) read.add(join(step, ".gitignore"));
    return rest.reduce(
      (outer, inner) => outer.inside(inner),
      isRepository ? GitIgnores.#ofRepository(first, read) : GitIgnores.#ofFolder(first, read),
    );
  }

  static #ofFolder(top: string, read: Set<string>): GitIgnores {
    return new GitIgnores().#with(globalIgnoreFile({ top }, read)).#with(join(top, ".gitignore"));
  }

  static #ofRepository(top: string, read?: Set<string>): GitIgnores {
    // In a submodule or a second working tree, `.git` is a file that says where the rest is.
    const pointer = textOf(join(top, ".git")).replace(/^gitdir: /, "").trim();
    const own = resolve(top, pointer || ".git");
    const common = resolve(own, textOf(join(own, "commondir")).trim());
    read?.add(own).add(common);
    const hashBytes = /objectformat = sha256/i.test(textOf(join(common, "config"))) ? 32 : 20;
    const paths = indexedPaths(own, hashBytes);
    return new GitIgnores("", [], new Set(paths.flatMap((path) => [...placeAndParents(path)])))
      .#with(globalIgnoreFile({ top, gitFolder: common }, read))
      .#with(join(common, "info", "exclude")).#with(join(top, ".gitignore"));
  }

  hides(name: string, isFolder: boolean): boolean {
    if (this.patterns.length === 0) return false;
    const path = this.#pathOf(name);
    return !this.tracked.has(path) && this.#covers(path, isFolder);
  }

  /** For a folder in this one. */
  inside(folder: string): GitIgnores {
    if (mayBeSeen(join(folder, ".git"))) return GitIgnores.#ofRepository(folder);
    const path = this.#pathOf(basename(folder));
    return new GitIgnores(`${path}/`, this.patterns, this.tracked, this.#covers(path, true))
      .#with(join(folder, ".gitignore"));
  }

  #pathOf(name: string): string {
    return this.prefix + toByteString(encode(name));
  }

  #covers(path: string, isFolder: boolean): boolean {
    const last = this.patterns.findLast(({ regex, foldersOnly, from }) =>
      (isFolder || !foldersOnly) && regex.test(path.slice(from))
    );
    return this.isCovered || last?.negated === false;
  }

  #with(file: string | undefined): GitIgnores {
    const bytes = file && bytesIfReadable(file);
    if (!bytes) return this;
    const from = this.prefix.length;
    const added = parseIgnoreFile(toByteString(bytes)).map((pattern) => ({ ...pattern, from }));
    return new GitIgnores(this.prefix, [...this.patterns, ...added], this.tracked, this.isCovered);
  }
}
