import { type Definition, definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import { interpolations } from "../scan/strings.ts";
import type { Node } from "../tree/node.ts";
import { type Import, importsOf } from "./imports.ts";
import { type Modules, sharesNames } from "./modules.ts";
import { isAkin } from "./paths.ts";

/** An import at the top of a file, with the words of its statement or list item. */
export interface TopImport {
  readonly node: Node;
  readonly own: Import;
  readonly targets: readonly ParsedFile[];
  readonly words: ReadonlySet<string>;
}

/** The statements at the top of one file. */
export interface TopLevel {
  readonly statements: readonly Node[];
  readonly imports: readonly TopImport[];
  /** Those that define each name, or that add to it, as `A.prototype.f = …` does. */
  readonly byName: ReadonlyMap<string, readonly Node[]>;
  /** Those that are neither a definition nor an import. */
  readonly unnamed: readonly Node[];
}

/** Follows names from file to file, and parses only the files that it gets to. */
export class Linker {
  readonly #tops = new Map<ParsedFile, TopLevel>();

  constructor(private readonly modules: Modules) {}

  topOf(file: ParsedFile): TopLevel {
    let top = this.#tops.get(file);
    if (!top) this.#tops.set(file, top = this.#read(file));
    return top;
  }

  /** These top statements and all that they use. None if that takes files of over `most` bytes. */
  needs(roots: readonly Node[], most: number): Set<Node> | undefined {
    const needed = new Set(roots);
    const asked = new Set<string>();
    for (const node of needed) {
      if (this.#bytesRead > most) return undefined;
      for (const word of wordsOf(node)) {
        const key = `${node.file.path} ${word}`;
        if (asked.has(key)) continue;
        asked.add(key);
        for (const found of this.#lookUp(node.file, word)) needed.add(found);
      }
    }
    return needed;
  }

  /** What defines a name in any file like this one, or else the first statement that has it. */
  anyDefining(name: string, like: ParsedFile): Node[] {
    const tops = this.#mentioning(name, like).map((file) => this.topOf(file));
    const defining = tops.flatMap(({ byName }) => byName.get(name) ?? []);
    if (defining.length) return defining;
    return tops.flatMap(({ unnamed }) => unnamed.find((node) => wordsOf(node).has(name)) ?? []);
  }

  #mentioning(word: string, like: ParsedFile): ParsedFile[] {
    return this.modules.sources.filter((file) => isAkin(file, like) && file.text.includes(word));
  }

  get #bytesRead(): number {
    return [...this.#tops.keys()].reduce((sum, file) => sum + file.size, 0);
  }

  #lookUp(file: ParsedFile, word: string, seen = new Set<ParsedFile>()): readonly Node[] {
    const mentions = (other: ParsedFile): boolean => other.text.includes(word);
    if (sharesNames(file)) {
      return this.#mentioning(word, file).flatMap((other) =>
        this.topOf(other).byName.get(word) ?? []
      );
    }
    if (seen.has(file)) return [];
    const isFirst = seen.add(file).size === 1;
    const { byName, imports } = this.topOf(file);
    const naming = imports.filter(({ words }) => words.has(word));
    // A word that no import names may follow a module's name, or come with all of a module.
    const open = imports.filter(({ words }) => isFirst || words.has("*"));
    return byName.get(word) ??
      (naming.length ? naming : open).flatMap(({ targets }) => targets.filter(mentions))
        .flatMap((target) => this.#lookUp(target, word, seen));
  }

  #read(file: ParsedFile): TopLevel {
    const statements = file.nodes[0]?.children ?? [];
    const imports = importsOf(file).flatMap((own) => this.#topImport(own) ?? []);
    const importing = new Set(imports.map(({ node }) => topStatement(node)));
    const defined = Map.groupBy(definitionsOf(file).filter(isSeenFromTop), ({ name }) => name);
    const byName = new Map<string, Node[]>();
    for (const [name, own] of defined) {
      const nodes = own.map(({ node }) => topStatement(node)).filter((one) => !importing.has(one));
      if (nodes.length) byName.set(name, nodes);
    }
    const named = new Set([...importing, ...[...byName.values()].flat()]);
    const unnamed = statements.filter((node) => !named.has(node));
    for (const node of unnamed) byName.get(node.head)?.push(node);
    return { statements, imports, byName, unnamed };
  }

  #topImport(own: Import): TopImport | undefined {
    const { file, token, keyword } = own;
    const statement = file.statementAt(keyword);
    const targets = this.modules.targets(own);
    // An import from outside that follows a name is an ordinary definition: `a = require("a")`.
    const isPlain = file.tokens.atoms(statement.first, keyword).every((at) =>
      file.tokens.text(at) !== "="
    );
    if (statement.statement || !(isPlain || targets.length)) return undefined;
    const node = file.statementAt(token);
    const { texts } = file.tokens;
    const words = new Set([...texts.slice(node.first, node.last), ...own.specifier.parts]);
    return { node, own, targets, words };
  }
}

export function topStatement(node: Node): Node {
  return node.closest(({ parent }) => !parent?.parent) ?? node;
}

/** The names in a node, those inside interpolated strings too. */
export function wordsOf({ file, first, last }: Node): Set<string> {
  const words = new Set<string>();
  for (let token = first; token < last; token++) {
    if (file.tokens.isName(token)) words.add(file.tokens.text(token));
    if (file.tokens.kinds[token] !== Kind.string) continue;
    for (const { start, end } of interpolations(file, token)) {
      for (const [word] of file.text.slice(start, end).matchAll(/\w+/g)) words.add(word);
    }
  }
  return words;
}

/** The variants of an enum are used without its name. */
function isSeenFromTop({ parent }: Definition): boolean {
  return !parent || (parent.role === "enum" && !parent.parent);
}
