import type { ParsedFile } from "../parsed_file.ts";
import { type Import, importsOf, type Specifier } from "./imports.ts";
import { folderOf, isAkin, isSource, lastPart, stemOf } from "./paths.ts";

/** A name by which files can be imported: a path with or without its extension, or a folder. */
interface Module {
  readonly path: string;
  readonly files: ParsedFile[];
}

/** Which files import which. Like the name index it is a guess, and a wrong one costs a test. */
export class Modules {
  readonly sources: readonly ParsedFile[];
  readonly #byPath = new Map<string, Module>();
  readonly #byLastPart: Map<string, Module[]>;
  readonly #byFolder: Map<string, ParsedFile[]>;
  readonly #packages: ReadonlySet<string>;
  readonly #imported = new Map<ParsedFile, ParsedFile[]>();

  constructor(files: readonly ParsedFile[]) {
    this.sources = files.filter(isSource);
    this.#byFolder = Map.groupBy(this.sources, folderOf);
    const marksPackage = (file: ParsedFile) => file.language.words.packageFiles.has(stemOf(file));
    this.#packages = new Set(this.sources.filter(marksPackage).map(folderOf));
    const add = (path: string, own: ParsedFile[]): void => {
      const module = this.#byPath.get(path) ?? { path, files: [] };
      this.#byPath.set(path, module);
      module.files.push(...own);
    };
    for (const [folder, own] of this.#byFolder) {
      const indexes = own.filter((file) => file.language.words.indexFiles.has(stemOf(file)));
      add(folder, indexes.length ? indexes : own.filter(sharesNames));
      for (const file of own) {
        add(file.path, [file]);
        add(file.path.replace(/\.[^./]*$/, ""), [file]);
      }
    }
    this.#byLastPart = Map.groupBy(this.#byPath.values(), ({ path }) => lastPart(path));
  }

  /** The files that an import means. There are none if it is of something outside. */
  targets({ file, specifier }: Import): ParsedFile[] {
    return this.named(specifier, file).filter((other) => other !== file && isAkin(other, file));
  }

  named({ parts, ascent, isDotted }: Specifier, importer?: ParsedFile): ParsedFile[] {
    const own = parts.filter((part) => !importer?.language.words.pathRoots.has(part));
    const file = isDotted ? this.#find(own.join("."), ascent, importer) : undefined;
    if (file?.files.length) return file.files;
    for (let count = own.length; count >= (ascent === undefined ? 1 : 0); count--) {
      const path = own.slice(0, count).join("/");
      const spellings = [path, path.replace(/\.[^./]*$/, "")];
      const [module] = spellings.flatMap((each) => this.#find(each, ascent, importer) ?? []);
      if (module || !isDotted) return module?.files ?? [];
    }
    return [];
  }

  importedBy(file: ParsedFile): ParsedFile[] {
    if (!this.#imported.has(file)) {
      this.#imported.set(file, importsOf(file).flatMap((one) => this.targets(one)));
    }
    return [...this.#imported.get(file)!];
  }

  /** These files and all that they need. */
  closure(starts: readonly ParsedFile[]): Set<ParsedFile> {
    const reached = new Set(starts);
    for (const file of reached) for (const other of this.#needs(file)) reached.add(other);
    return reached;
  }

  /** These files, each after those of them that it imports. */
  inImportOrder(files: ReadonlySet<ParsedFile>): ParsedFile[] {
    const seen = new Set<ParsedFile>();
    const order: ParsedFile[] = [];
    const pending = Array.from(files, (file) => ({ file, isExpanded: false })).reverse();
    for (let next; (next = pending.pop());) {
      const { file, isExpanded } = next;
      if (isExpanded && files.has(file)) order.push(file);
      if (seen.has(file)) continue;
      seen.add(file);
      pending.push({ file, isExpanded: true });
      for (const other of this.importedBy(file).reverse()) {
        pending.push({ file: other, isExpanded: false });
      }
    }
    return order;
  }

  #needs(file: ParsedFile): ParsedFile[] {
    const needs = this.importedBy(file);
    const folders = folderOf(file).split("/");
    for (let depth = 0; depth <= folders.length; depth++) {
      const around = this.#byFolder.get(folders.slice(0, depth).join("/")) ?? [];
      const isLoaded = (other: ParsedFile): boolean =>
        file.language.words.packageFiles.has(stemOf(other)) ||
        (sharesNames(file) && folderOf(other) === folderOf(file));
      needs.push(...around.filter((other) => isAkin(other, file) && isLoaded(other)));
    }
    return needs;
  }

  /** Beside the importer, or else wherever a search path could have led. */
  #find(path: string, ascent: number | undefined, importer?: ParsedFile): Module | undefined {
    if (importer) {
      const folders = folderOf(importer).split("/").filter(Boolean);
      const start = folders.slice(0, Math.max(0, folders.length - (ascent ?? 0)));
      const beside = this.#byPath.get([...start, path].filter(Boolean).join("/"));
      if (beside?.files.length || ascent !== undefined) return beside;
    }
    const alike = this.#byLastPart.get(lastPart(path))?.filter(({ files }) => files.length) ?? [];
    const isRooted = (module: Module): boolean =>
      `/${module.path}`.endsWith(`/${path}`) &&
      !this.#packages.has(module.path.slice(0, -path.length - 1));
    const isFolder = (module: Module): boolean => this.#byFolder.has(module.path);
    return alike.find(isRooted) ?? alike.find((module) => path.endsWith(`/${module.path}`)) ??
      alike.find((module) => path.includes("/") && (isFolder(module) || !importer));
  }
}

/** Whether the file sees the names of its neighbours without importing them. */
export function sharesNames({ language }: ParsedFile): boolean {
  return !language.profile.hasFileScope;
}
