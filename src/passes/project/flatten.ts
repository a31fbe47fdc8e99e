import { cutTokens, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Edit, point, single } from "../../edit/pass.ts";
import { leave } from "../../edit/project/listings.ts";
import { entryFile, namedFiles, topFile } from "../../edit/project/starts.ts";
import { textAfter } from "../../edit/substitution.ts";
import { importsOf } from "../../syntax/modules/imports.ts";
import { Linker, type TopImport, topStatement, wordsOf } from "../../syntax/modules/linker.ts";
import { Modules } from "../../syntax/modules/modules.ts";
import { folderOf, isAkin, lastPart, stemOf } from "../../syntax/modules/paths.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** More than this is first cut down in other ways, since it must be parsed in one go. */
const MOST_BYTES = 400 * 1024;

/**
 * Writes all that one file needs from the others into it, as a bundler would, and removes them.
 * Imports between them go, and so do qualifiers: `import u; u.f()` → `def f(): …; f()`.
 */
export const flatten: Edit = {
  stage: "coarse",
  *propose(document) {
    if (document.files.length < 2) return;
    const modules = new Modules(document.files);
    const [named] = namedFiles(document);
    const mayScan = document.size <= MOST_BYTES;
    const entry = entryFile(modules) ?? (mayScan ? topFile(modules, named) : undefined);
    for (const host of new Set([named, entry])) {
      const others = modules.sources.filter((file) => host && file !== host && isAkin(file, host));
      if (!host || !others.some((file) => file.size)) continue;
      // One file saves many more tests than its bytes say.
      const gain = others.reduce((sum, file) => sum + file.size, host.size);
      const change = (missing: readonly string[] = []): Change[] => {
        const changes = bundle(document, modules, host, missing);
        return changes
          ? [...changes, ...others.map((file) => leave(document.files, file, host))]
          : [];
      };
      const proposal = single(
        named ? "bundle" : "guessed bundle",
        [point(host, 0)],
        gain,
        () => change(),
      );
      yield { ...proposal, amend: change, isDetour: true };
    }
  },
};

/** The changes to the host. */
function bundle(
  document: Document,
  modules: Modules,
  host: ParsedFile,
  missing: readonly string[],
): Change[] | undefined {
  const linker = new Linker(modules);
  const top = linker.topOf(host);
  const failing = document.clues.spots.filter(({ file, hasLine }) => hasLine && isAkin(file, host))
    .flatMap(({ file, start }) => file.nodes[0]?.children.find(({ end }) => end > start) ?? []);
  const entries = [...host.language.words.entryPoints].flatMap((name) =>
    top.byName.get(name) ?? []
  );
  const missed = missing.flatMap((name) => linker.anyDefining(name, host));
  const needed = linker.needs([...top.unnamed, ...entries, ...failing, ...missed], MOST_BYTES);
  if (!needed) return undefined;

  const files = modules.inImportOrder(new Set([host, ...Array.from(needed, ({ file }) => file)]));
  // A class is often named as its file is, and its name must stay.
  const types = new Set(
    files.flatMap(definitionsOf).filter(({ role, node }) => role === "type" && needed.has(node))
      .map(({ name }) => name),
  );
  const qualifiers = new Set(
    files.flatMap((
      file,
    ) => [
      ...moduleNames(file),
      ...file.language.profile.packageSigil ? linker.topOf(file).byName.keys() : [],
    ]),
  ).difference(types);
  const words = new Set([...needed].flatMap((node) => [...wordsOf(node)]));
  const isWanted = (one: TopImport): boolean =>
    !one.targets.length && isUsed(one, words) &&
    !types.has([...wordsOf(one.node)].at(-1) ?? "");
  const moved = files.filter((file) => file !== host);
  const kept = top.imports.filter(isWanted);
  const lines = new Set([
    ...kept.map(importText),
    ...moved.flatMap((file) => linker.topOf(file).imports.filter(isWanted).map(importText)),
    ...moved.flatMap((file) => linker.topOf(file).statements).filter((node) => needed.has(node))
      .map((node) => textAfter(node, [...unexported(node), ...unqualified(node, qualifiers)])),
  ]);

  const imports = new Set(top.imports.map(({ node }) => topStatement(node)));
  const first = top.statements.find((node) => imports.has(node) || !top.unnamed.includes(node));
  const at = first?.start ?? top.statements[0]?.start ?? 0;
  return [
    replace(point(host, at), [...lines].map((line) => line + host.newline).join("")),
    ...top.statements.flatMap((node) =>
      needed.has(node) ? unqualified(node, qualifiers) : [replace(node, "")]
    ),
  ];
}

/** An import that binds no name, such as an `#include`, may always be in use. */
function isUsed({ node, own, words }: TopImport, used: ReadonlySet<string>): boolean {
  const { file } = node;
  if (!file.language.profile.unusedIsError && !file.language.profile.hasFileScope) return true;
  return words.has("*") ||
    [...wordsOf(node), ...own.specifier.parts].some((word) => used.has(word));
}

/** An item of a list of imports becomes a statement of its own. */
function importText({ node, own: { file, keyword } }: TopImport): string {
  return node.first > keyword ? `${file.tokens.text(keyword)} ${node.text}` : node.text;
}

/** The words by which other files may qualify this one's names. */
function moduleNames(file: ParsedFile): string[] {
  const { packageSigil = "" } = file.language.profile;
  const { pathRoots } = file.language.words;
  return [stemOf(file), packageSigil + lastPart(folderOf(file)), ...pathRoots];
}

function unqualified({ file, first, last }: Node, qualifiers: ReadonlySet<string>): Change[] {
  const { tokens, language: { profile: { packageSigil } } } = file;
  const imported = new Set(importsOf(file).flatMap(({ specifier }) => specifier.parts));
  for (const { name, role } of definitionsOf(file)) if (role !== "import") imported.delete(name);
  const changes: Change[] = [];
  for (let token = first; token < last - 2; token++) {
    const [before, word, link] = [
      tokens.text(token - 1),
      tokens.text(token),
      tokens.text(token + 1),
    ];
    const isModule = link === "::" || imported.has(word) || !/^\w/.test(word);
    const isOwn = qualifiers.has(word) ||
      (!!packageSigil && word.startsWith(packageSigil) && qualifiers.has(tokens.text(token + 2)));
    if (isOwn && isModule && /^(\.|::)$/.test(link) && before !== ".") {
      changes.push(replace({ file, start: tokens.start(token), end: tokens.end(token + 1) }, ""));
    }
  }
  return changes;
}

function unexported({ file, first }: Node): Change[] {
  let end = first;
  while (file.language.words.exporters.has(file.tokens.text(end))) end++;
  return end > first ? [{ ...cutTokens(file, first, end), start: file.tokens.start(first) }] : [];
}
