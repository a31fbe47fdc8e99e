import { cutItems, keepOnly } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Change, type Edit, unit } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { isConditional } from "../../edit/roles.ts";
import { cutQualifier } from "../../edit/uses.ts";
import { type Definition, definitionsOf, isOwnImport } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** The share of a module that it is worth to open it, since its code can then move anywhere. */
const WORTH = 1 / 8;

/**
 * Opens a file's own modules, and drops the imports that this makes needless. Nothing in them is
 * private then: `mod m { use std::fmt; pub struct A; } use std::fmt; use m::A;` → `use std::fmt; pub struct A;`.
 */
export const openModules: Edit = {
  *propose(document) {
    for (const file of document.files) {
      const modules = file.language.words.pathRoots.size ? withoutClashes(file) : [];
      if (!modules.length) continue;
      yield {
        kind: "modules",
        key: [],
        units: modules.map(({ node }) => unit(node, WORTH * sizeOf(node))),
        change: (from, to) => opened(document, file, modules.slice(from, to)),
      };
    }
  },
};

/** The outermost modules that define no name which is taken outside them. */
function withoutClashes(file: ParsedFile): Definition[] {
  const items = definitionsOf(file).filter((own) => own.role !== "extension" && !isOwnImport(own));
  const byParent = Map.groupBy(items, ({ parent }) => parent);
  const outermost = byParent.get(undefined) ?? [];
  const taken = new Map(outermost.map(({ name, role }) => [name, role]));
  return outermost.filter((module) => {
    const own = byParent.get(module) ?? [];
    const isFree = own.every(({ name, role }) =>
      !taken.has(name) || taken.get(name) === (role === "import" ? role : "namespace")
    );
    const isCompiled = blockOf(module) && !isConditional(module.node);
    if (module.role !== "namespace" || !isCompiled || !isFree) return false;
    for (const { name, role } of own) taken.set(name, role);
    return true;
  });
}

function opened({ names }: Document, file: ParsedFile, modules: readonly Definition[]): Change[] {
  const { tokens, language: { definers, words: { pathRoots } } } = file;
  const hosts = new Set<Node | undefined>([undefined, ...modules.map(({ node }) => node)]);
  const isSkipped = (word: string) =>
    pathRoots.has(word) || modules.some(({ name }) => name === word);
  const seen = new Set<string>();
  const needless = new Set<Node>();
  const changes = modules.flatMap((module) =>
    keepOnly(module.node, blockOf(module) ?? module.node)
  );
  for (const statement of file.nodes) {
    if (statement.shape !== "statement" || !hosts.has(statement.statement)) continue;
    const lead = tokens.atoms(statement.first, statement.last)
      .find((at) => definers.get(tokens.text(at)) === "import");
    const imports = lead === undefined
      ? []
      : importsIn(statement, lead + 1, statement.last - 1, []);
    const idle = imports.filter(({ path }) => {
      const rest = path.slice(path.findIndex((word) => !isSkipped(word)));
      const name = rest.at(-1) === "*" ? rest.join() : rest.at(-1) ?? "";
      const isOwn = rest.length === 1 && path.length > 1;
      return isOwn || seen.has(name) || !seen.add(name);
    });
    if (idle.length && idle.length === imports.length) needless.add(statement);
    else for (const { item } of idle) needless.add(item);
  }
  for (const use of names.occurrences) {
    const node = file.nodeAt(use.token);
    if (use.file !== file || node.closest((around) => needless.has(around))) continue;
    const word = use.name.text;
    const host = node.closest((around) => names.definedBy(around)?.[0].role === "namespace");
    // In a module that stays, a root still leads out of it.
    const isRoot = pathRoots.has(word);
    if (isSkipped(word) && (!isRoot || hosts.has(host)) && tokens.text(use.token + 1) === "::") {
      changes.push(...cutQualifier(use));
    }
  }
  return [...changes, ...cutItems(needless)];
}

/** What some tokens of an import bring in: `a::{b, c::d}` is `a::b` and `a::c::d`. */
function importsIn(
  item: Node,
  first: number,
  last: number,
  outer: readonly string[],
): { item: Node; path: string[] }[] {
  const { file, file: { tokens } } = item;
  const words = tokens.atoms(first, last).map((at) => tokens.text(at));
  const path = [...outer, ...words.filter((word) => word !== "::" && word !== "{")];
  if (words.at(-1) === "{") {
    return file.nodeAt(last - 1).items.flatMap((each) =>
      importsIn(each, each.first, each.last, path)
    );
  }
  const isOuterItself = file.language.words.receivers.has(words.join());
  return [{ item, path: isOuterItself ? [...outer] : path }];
}
