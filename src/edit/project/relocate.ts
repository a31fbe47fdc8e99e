import { importsOf } from "../../syntax/modules/imports.ts";
import { Linker, topStatement, wordsOf } from "../../syntax/modules/linker.ts";
import { Modules } from "../../syntax/modules/modules.ts";
import { isAkin } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { cutItems, dropFile, replace } from "../changes.ts";
import type { Document } from "../document.ts";
import type { Change } from "../pass.ts";
import { textAfter } from "../substitution.ts";
import { leave } from "./listings.ts";
import { namedFiles, topFile } from "./starts.ts";
import { isFailingTest, testsOf } from "./tests.ts";

/**
 * Makes `code`, with what `cuts` leave of its file, all there is of a project, in the file that the
 * command starts. There is no such change if the `words` of all that come from other files.
 */
export function relocated(
  document: Document,
  file: ParsedFile,
  cuts: readonly Change[],
  code: string,
  words: ReadonlySet<string>,
): Change[] | undefined {
  const [named] = namedFiles(document);
  const modules = new Modules(document.files);
  const host = named && (topFile(modules, named) ?? named);
  const test = testsOf(document).find((test) =>
    test.file === host && isFailingTest(document, test)
  );
  const others = modules.sources.filter((other) => other !== host && isAkin(other, file));
  if (!host || !isAkin(host, file) || !(others.length || test)) return undefined;
  const linker = new Linker(modules);
  const inner = innerImports(linker, file);
  if (inner.some((node) => !wordsOf(node).isDisjointFrom(words))) return undefined;
  const kept = textAfter(dropFile(file), [...cuts, ...inner.map((node) => replace(node, ""))]);
  const [step] = test?.nearest((node) => node !== test && node.shape === "statement") ?? [];
  const caller = step ?? (host === file ? undefined : outermostCaller(document, host));
  const main = caller?.statement ? inPlaceOf(caller, code, linker) : code;
  return [
    replace(dropFile(host), `${kept}\n${main}\n`.replace(/\r?\n/g, host.newline)),
    ...others.map((other) => leave(document.files, other, host)),
  ];
}

/** The statements that import other files of the project. */
function innerImports(linker: Linker, file: ParsedFile): Node[] {
  const inner = linker.topOf(file).imports.filter(({ targets }) => targets.length);
  return [...new Set(inner.map(({ node }) => topStatement(node)))];
}

function outermostCaller({ clues }: Document, host: ParsedFile): Node | undefined {
  const spot = clues.spots.findLast(({ file, hasLine }) => file === host && hasLine);
  const token = spot ? host.tokenAt(spot.start) : Infinity;
  return token < host.tokens.count ? host.statementAt(token) : undefined;
}

/** A test runner calls what holds this statement, so that stays, with the code as all it does. */
function inPlaceOf(caller: Node, code: string, linker: Linker): string {
  const { file } = caller;
  const inner = innerImports(linker, file);
  const outer = importsOf(file).map(({ keyword }) => file.statementAt(keyword))
    .filter((node) => !node.statement && !inner.includes(node));
  const beside: Node[] = [];
  for (let node: Node | undefined = caller; node; node = node.statement) {
    beside.push(...node.parent?.children.filter((other) => other !== node) ?? []);
  }
  return textAfter(dropFile(file), [
    ...cutItems(beside.filter((node) => !outer.includes(node))),
    replace(caller, code.replaceAll("\n", `\n${file.indentAt(caller.start)}`)),
  ]);
}
