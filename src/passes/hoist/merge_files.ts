import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { cutItems, cutTokens, dropFile, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { folderOf, lastPart, Mentions, stemOf } from "../../edit/mentions.ts";
import { type Change, type Pass, point, single } from "../../edit/pass.ts";
import { textAfter } from "../../edit/substitution.ts";

const MOST_FILES = 40;

/** Writes a header into the files that include it, or one file into another of its language. */
export const mergeFiles: Pass = {
  name: "merge-files",
  description: "inline a header, or merge two files",
  *propose(document) {
    const { files } = document;
    if (files.length < 2 || files.length > MOST_FILES) return;
    const mentions = new Mentions(files);
    for (const file of files.filter((file) => file.tokens.count)) {
      const imports = mentions.ofFile(file).filter((item) => item.shape === "statement");
      const unqualify = () => withoutQualifiers(document, file);
      if (imports.length) {
        const text = file.text.trim();
        const gain = imports.reduce(
          (sum, item) => sum + item.text.length - text.length,
          text.length,
        );
        const everywhere = () => [
          dropFile(file),
          ...imports.map((item) => replace(item, text)),
          ...unqualify(),
        ];
        yield single("inline", 0.5, [point(file, 0)], gain, everywhere);
      }
      const host = hostFor(files, file);
      if (!host || imports.length === 1) continue;
      yield single("merge", 0.3, [point(file, 0), point(host, 0)], 8, () => {
        const folder = folderOf(file);
        const isLast = folder !== folderOf(host);
        const dropped = isLast ? files.filter((other) => folderOf(other) === folder) : [file];
        const cuts = withoutQualifiers(document, host).filter((cut) => cut.file === file);
        const moved = textAfter({ file, start: 0, end: file.size }, cuts);
        return [
          replace(point(host, 0), moved + file.newline),
          ...dropped.map(dropFile),
          ...cutItems(isLast ? mentions.ofFolder(folder) : imports),
          ...unqualify(),
        ];
      });
    }
  },
};

/** The next source file of the same sort, in the same folder if there is one. */
function hostFor(files: readonly ParsedFile[], file: ParsedFile): ParsedFile | undefined {
  const { definers, fileNames } = file.language.profile;
  if (!definers || fileNames?.split(" ").includes(lastPart(file.path))) return undefined;
  const extension = ({ path }: ParsedFile): string => path.slice(path.lastIndexOf("."));
  const at = files.indexOf(file);
  const alike = [...files.slice(at + 1), ...files.slice(0, at)]
    .filter((other) => extension(other) === extension(file));
  return alike.find((other) => folderOf(other) === folderOf(file)) ?? alike[0];
}

/** Turns `util.f` and `@util.f` into `f`. */
function withoutQualifiers({ names }: Document, file: ParsedFile): Change[] {
  const qualifiers = [stemOf(file), `@${lastPart(folderOf(file))}`, lastPart(folderOf(file))];
  return names.occurrences.filter(({ name, file, token }) =>
    qualifiers.includes(name.text) && !name.definitions.some(({ role }) => role === "variable") &&
    /^(\.|::)$/.test(file.tokens.texts[token + 1] ?? "")
  ).map(({ file, token }) => cutTokens(file, token, token + 2));
}
