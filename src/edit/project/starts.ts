import type { Document } from "../document.ts";
import type { Modules } from "../../syntax/modules/modules.ts";
import { isSource } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

/** The source files that the failure names, outermost frame first. */
export function namedFiles({ clues }: Document): ParsedFile[] {
  return [...new Set(clues.spots.map(({ file }) => file).filter(isSource).reverse())];
}

/** Where a program starts, if just one of its files has an entry point. */
export function entryFile({ sources }: Modules): ParsedFile | undefined {
  const entries = sources.filter(({ language, text }) =>
    [...language.words.entryPoints].some((name) =>
      text.includes(name) && new RegExp(`^\\w[\\w ]* ${name} ?[({]`, "m").test(text)
    )
  );
  return entries.length === 1 ? entries[0] : undefined;
}

/** Of the files that none imports, the one that imports the most, and leads to `named` if given. */
export function topFile(modules: Modules, named?: ParsedFile): ParsedFile | undefined {
  const targetsOf = (file: ParsedFile) => modules.importedBy(file);
  const imported = new Set(modules.sources.flatMap(targetsOf));
  const tops = modules.sources.filter((file) => !imported.has(file) && targetsOf(file).length);
  if (named && !imported.has(named)) return named;
  return tops.sort((a, b) => targetsOf(b).length - targetsOf(a).length)
    .find((top) => !named || modules.closure([top]).has(named));
}
