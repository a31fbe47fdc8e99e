import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, point } from "../../edit/pass.ts";
import { relocated } from "../../edit/project/relocate.ts";
import { isTest } from "../../edit/project/tests.ts";
import { childrenOf } from "../../edit/substitution.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { fill } from "../../syntax/runtime.ts";
import { type Routine, routinesOf } from "../../syntax/terms/routines.ts";
import { isSetting, testBodyAround } from "../../syntax/terms/statements.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** A program's new main part. */
export interface Program {
  readonly file: ParsedFile;
  readonly code: string;
  /** The names that the code defines itself. */
  readonly own: readonly string[];
  /** The body that takes the code, if that is a test and not the entry point. */
  readonly test?: Node;
}

/** The function that a compiled program starts in. */
export function mainOf({ files }: Document): Routine | undefined {
  return files.filter(({ language }) => language.profile.runtime?.entry)
    .flatMap((file) => [...routinesOf(file).values()])
    .find(({ name, body }) => body.file.language.words.entryPoints.has(name));
}

/** Whether the code in a file can run, unlike that of a library with no entry point or test. */
export function canStart(document: Document, file: ParsedFile): boolean {
  if (!file.language.profile.runtime?.entry || mainOf(document)) return true;
  return document.files.some((each) => testsIn(document, each).length > 0);
}

/** The bodies that a test runner calls, since the program itself does not. */
export function testsIn({ names }: Document, file: ParsedFile): Node[] {
  const named = [...routinesOf(file).values()].filter(({ definition }) =>
    isTest(names, definition)
  );
  const tops = file.nodes[0]?.children ?? [];
  return [
    ...named.map(({ body }) => body),
    ...tops.flatMap(({ last }) => testBodyAround(file.nodeAt(last - 1)) ?? []),
  ];
}

/** Makes this code all that a program does, and keeps beside it only what it needs. */
export function runningOnly(document: Document, { file, code, own, test }: Program): Change[] {
  const main = mainOf(document);
  const mainStays = main && (!!main.definition.parent || main.body.file !== file);
  const host = test ?? (mainStays ? main.body : undefined);
  const words = new Set(code.match(/[\w@]+/g));
  for (const name of own) words.delete(name.replace(/^\$/, ""));
  const statements = file.nodes[0]?.children ?? [];
  const others = statements.filter((each) => each !== main?.definition.node);
  const kept = needed(document, others, words, host);
  const unused = [
    ...statements.filter((each) => !kept.has(each)),
    ...unusedImports(document, file, words),
  ];
  const put = host
    ? replace(host, asBody(host, code))
    : replace(point(file, file.size), asEntry(file, code));
  const text = put.text?.replace(/\r?\n/g, file.newline) ?? "";
  const changes = [...cutItems(unused), { ...put, text }];
  const isScript = !host && !file.language.profile.runtime?.entry;
  return isScript && relocated(document, file, cutItems(unused), code, words) || changes;
}

function asBody({ shape, file, start }: Node, code: string): string {
  return shape === "group" ? `{\n${code}\n}` : code.replaceAll("\n", `\n${file.indentAt(start)}`);
}

function asEntry({ language }: ParsedFile, code: string): string {
  const entry = language.profile.runtime?.entry;
  return `\n${entry ? fill(entry, { value: `\n${code}\n` }) : code}\n`;
}

/** The statements that these words need, directly or not. Adds the words of those to `words`. */
function needed(
  document: Document,
  statements: readonly Node[],
  words: Set<string>,
  host?: Node,
): Set<Node> {
  const { names } = document;
  // Rust's `mod a;` imports a file, but `mod a {…}` does not.
  const holdsCode = (statement: Node): boolean =>
    names.definedBy(statement)?.[0].role === "namespace" && statement.text.endsWith("}");
  const isWanted = (statement: Node): boolean =>
    offeredBy(document, statement).some((name) => words.has(name)) ||
    !holdsCode(statement) && isSetting(statement, !!names.definedBy(statement)) ||
    (!!host && statement.contains(host));
  const kept = new Set<Node>();
  for (let size = -1; size < kept.size;) {
    size = kept.size;
    for (const statement of statements.filter((each) => !kept.has(each) && isWanted(each))) {
      kept.add(statement);
      if (statement.file.language.words.importers.has(statement.head) && !holdsCode(statement)) {
        continue;
      }
      for (const { name, token, file } of occurrencesIn(names, statement)) {
        const isLocal = name.definitions.some(({ scope }) => scope?.parent);
        if (!isLocal && !host?.contains(file.nodeAt(token))) words.add(name.text);
      }
    }
  }
  return kept;
}

/** The names whose users need a statement: its own, its members', and the `T` of `T.f = …`. */
function offeredBy({ names }: Document, statement: Node): string[] {
  const { file: { language, tokens }, first, children: [content] } = statement;
  const own = names.definedBy(statement) ?? [];
  const [leader] = own;
  const inner = leader?.role === "namespace" || leader?.role === "enum"
    ? childrenOf(names, leader).filter(({ role }) => role !== "import" && role !== "extension")
    : [];
  const owner = leader?.role === "function" ? first + 1 : first;
  const adds = language.links.has(tokens.text(owner + 1)) && (leader || content?.operator === "=");
  return [...[...own, ...inner].map(({ name }) => name), ...adds ? [tokens.text(owner)] : []];
}

function unusedImports({ names }: Document, file: ParsedFile, words: ReadonlySet<string>): Node[] {
  if (!file.language.profile.unusedIsError) return [];
  return names.definitions
    .filter(({ node, role, name }) => node.file === file && role === "import" && !words.has(name))
    .map(({ node }) => node);
}
