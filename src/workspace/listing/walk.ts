import { basename, dirname, join } from "@std/path";
import { cannotRead } from "../file_errors.ts";
import { bytesIfReadable, modeOf } from "../looking.ts";
import { parentPlace, placeAndParents, type Root } from "../places.ts";
import { type FolderKind, kindOfFolder } from "./folder_kinds.ts";
import { GitIgnores } from "./git_ignores.ts";
import { Links, type Visit } from "./links.ts";
import { Manifest, type Role } from "./manifest.ts";
import { isSecretFile, isSecretFolder, MOST_SECRET_BYTES } from "./secret_files.ts";

export interface WalkOptions {
  /** The real folder that the top of the copy stands for. */
  readonly top: string;
  readonly isExcluded: (place: string) => boolean;
  readonly resultFolder?: string;
  readonly buildCaches?: readonly string[];
  /** Take what git ignores, and caches, for source. */
  readonly noIgnore?: boolean;
}

/** What is not source, but may be needed: it is ignored, a cache or a secret file. */
export interface Ignored {
  readonly place: string;
  readonly isCache: boolean;
}

/** Goes through the user's folders, and decides what each thing in them is to the run. */
export class Walk {
  readonly manifest = new Manifest();
  readonly ignored: Ignored[] = [];
  /** Why each place cannot be copied. */
  readonly skipped = new Map<string, string>();
  /** What is left out on purpose, and could be added with `--with`. */
  readonly leftOut = new Set<string>();
  /** What was read besides the roots. */
  readonly alsoRead = new Set<string>();
  readonly links: Links;
  readonly #postponed = new Map<string, Visit & Ignored>();
  #sources = 0;

  constructor(private readonly options: WalkOptions) {
    this.links = new Links(this, options.top);
  }

  add(root: Root, role: Role): void {
    const { source, place, isFolder } = root;
    this.links.mount(source, place);
    for (const above of [...placeAndParents(parentPlace(place)), ""]) {
      this.manifest.addMode(above, modeOf(join(this.options.top, above)));
    }
    const heeds = isFolder && !this.options.noIgnore;
    const [sources, postponed] = [this.#sources, this.#postponed.size];
    const ignores = heeds ? GitIgnores.at(source, this.alsoRead) : undefined;
    this.visit({ source, place, role, ignores });
    // Whoever names a folder of nothing but ignored files means those.
    if (this.#sources === sources && this.#postponed.size > postponed) {
      for (const key of [...this.#postponed.keys()].slice(postponed)) this.#postponed.delete(key);
      this.visit({ source, place, role });
    }
  }

  /** Adds what a link leads to. Nobody named it, so it is judged like a file that is come upon. */
  follow(visit: Visit): void {
    if (visit.role === "private") return this.visit(visit);
    const { top, noIgnore } = this.options;
    const ignores = noIgnore
      ? undefined
      : GitIgnores.within(dirname(visit.source), top, this.alsoRead);
    this.visit({ ...visit, ignores, beside: [] });
  }

  /** Adds what links lead to, and then as much of what is ignored as the limits allow. */
  finish(): void {
    this.links.resolve();
    for (const { source, place, isCache } of this.#postponed.values()) {
      const known = this.manifest.entries.size + this.manifest.links.size;
      const problem = this.manifest.tentatively(() => {
        this.visit({ source, place, role: "private" });
        this.links.resolve();
      });
      if (problem) this.skipped.set(place, `it is ignored, and ${problem}`);
      else if (this.manifest.entries.size + this.manifest.links.size > known) {
        this.ignored.push({ place, isCache });
      }
    }
  }

  visit(visit: Visit): void {
    const { source, place, ignores, beside } = visit;
    const { isExcluded, resultFolder, buildCaches } = this.options;
    if (isExcluded(place) || beside && buildCaches?.includes(place)) {
      return void this.leftOut.add(place);
    }
    if (source === resultFolder) return;
    try {
      if (beside && basename(source) === ".git") {
        return void this.leftOut.add(place);
      }
      const info = Deno.lstatSync(source);
      const isHidden = beside && ignores?.hides(basename(source), info.isDirectory);
      if (!info.isSymlink) this.manifest.addMode(place, info.mode);
      if (info.isDirectory) this.#visitFolder(visit, Boolean(isHidden));
      else if (isHidden && basename(source) !== "node_modules") this.#postpone(visit, false);
      else if (info.isSymlink) {
        this.links.add(basename(source) === "node_modules" ? { ...visit, role: "private" } : visit);
      } else if (!info.isFile) this.skipped.set(place, "a special file");
      else this.#visitFile(visit, info);
    } catch (error) {
      // Deno lists such a name with a replacement character, under which it cannot be opened.
      const undecodable = error instanceof Deno.errors.NotFound && place.includes("\ufffd");
      if (!undecodable) throw cannotRead(source, error);
      this.skipped.set(place, "a name that is not UTF-8");
    }
  }

  #visitFile(visit: Visit, { mode, mtime, size }: Deno.FileInfo): void {
    const { source, place, beside } = visit;
    // Whoever gives a secret file as a PATH wants it reduced.
    const isSecret = visit.role !== "private" && (beside || visit.role !== "source") &&
      [source, place].some((path) =>
        isSecretFile(path, () => bytesIfReadable(source, MOST_SECRET_BYTES))
      );
    if (isSecret && beside) return this.#postpone(visit, false);
    const role = isSecret ? "private" : visit.role;
    const executable = Deno.build.os !== "windows" && ((mode ?? 0) & 0o111) !== 0;
    // One that cannot be read must not stop a run that may do without it.
    if (role === "private" && !((mode ?? 4) & 4)) Deno.openSync(source).close();
    const modified = Number(mtime) / 1000;
    this.manifest.addFile({ path: place, source, size, modified, executable, role });
    if (!/\.git(?:ignore|keep)$/.test(place)) this.#sources++;
  }

  #visitFolder(visit: Visit, isHidden: boolean): void {
    const { source, place, beside } = visit;
    let { role, ignores } = visit;
    if (beside && role !== "private" && isSecretFolder(source)) return this.#postpone(visit, false);
    let names: string[];
    try {
      names = Array.from(Deno.readDirSync(source), (entry) => entry.name).sort();
    } catch (error) {
      if (isHidden) return this.#postpone(visit, false);
      throw error;
    }
    const kind: FolderKind | undefined = beside && kindOfFolder(source, names, beside);
    if (kind === "result") return;
    const isProduct = kind === "moon-products" && role !== "private" ||
      kind === "cmake-products" && ignores;
    if (isProduct) return void this.leftOut.add(place);
    if (kind === "installed") [role, ignores] = ["private", undefined];
    else if (kind === "moon-package" && isHidden) ignores = GitIgnores.at(source, this.alsoRead);
    else if (ignores && (isHidden || kind === "cache" || kind === "environment")) {
      return this.#postpone(visit, kind === "cache");
    } else if (beside) ignores = ignores?.inside(source);

    const [files, postponed] = [this.#sources, this.#postponed.size];
    for (const name of names) {
      const inner = place ? `${place}/${name}` : name;
      this.visit({ source: join(source, name), place: inner, role, ignores, beside: names });
    }
    // A build may need the folder that held only its products.
    const isEmptied = this.#sources === files && this.#postponed.size > postponed;
    if (place && (names.length === 0 || isEmptied)) this.manifest.emptyFolders.add(place);
  }

  #postpone(visit: Visit, isCache: boolean): void {
    this.#postponed.set(visit.place, { ...visit, isCache });
  }
}
