import { dropFile, replace } from "../changes.ts";
import type { Document } from "../document.ts";
import type { Change } from "../pass.ts";
import { textAfter } from "../substitution.ts";
import { Linker, topStatement, wordsOf } from "../../syntax/modules/linker.ts";
import { Modules } from "../../syntax/modules/modules.ts";
import { isAkin } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { leave } from "./listings.ts";
import { namedFiles } from "./starts.ts";

/**
 * Makes a changed script all there is of a project, in the file that the command starts. There is
 * no such change if the `words` of what is left come from other files.
 */
export function relocated(
  document: Document,
  file: ParsedFile,
  changes: readonly Change[],
  words: ReadonlySet<string>,
): Change[] | undefined {
  const [host] = namedFiles(document);
  const modules = new Modules(document.files);
  const others = modules.sources.filter((other) => other !== host && isAkin(other, file));
  if (!host || !isAkin(host, file) || !others.length) return undefined;
  const inner = new Linker(modules).topOf(file).imports.filter(({ targets }) => targets.length)
    .map(({ node }) => topStatement(node));
  if (inner.some((node) => [...wordsOf(node)].some((word) => words.has(word)))) return undefined;
  const cuts = [...new Set(inner)].map((node) => replace(node, ""));
  const text = textAfter(dropFile(file), [...changes, ...cuts]);
  return [
    replace(dropFile(host), text),
    ...others.map((other) => leave(document.files, other, host)),
  ];
}
