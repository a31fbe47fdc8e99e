import { bodyOf, type Definition, definitionsOf } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { isInlineTest } from "./project_files.ts";
import { isDocumentation, isExport, isImplicit, isImportOrExport } from "./statement_kinds.ts";

/** A name that a file no longer defines, imports or exports. */
export interface Dropped {
  readonly name: string;
  readonly kind: "global" | "member" | "imported";
  /** Its decorators. Any of them may register it, so that code calls it without its name. */
  readonly decorators?: readonly string[];
}

/** What a candidate has dropped from one file, and the names that the rest of that file uses. */
export interface Remains {
  /** Only the outermost: a deleted class is listed, and its members are not. */
  readonly dropped: Dropped[];
  /** The words that the rest uses. `a.b` gives `a`, `.b` and `a.b`. */
  readonly mentions: Set<string>;
  /** The prefixes of names that are computed at run time: `"on_" + kind` gives `on_`. */
  readonly prefixes: Set<string>;
  /** The functions that are left. */
  readonly functions: Set<string>;
}

/** A string that is a name, or the start of one, may be used to look it up. */
const NAME_IN_STRING = /^\w?["'`](_*[A-Za-z]\w*)(?:["'`]$|(?<=_)[{$#%])/;
const WORD = /[\w\x80-\xff]+/g;

/**
 * Compares what is `left` of a file with the original; a deleted file is `undefined`. It gives
 * nothing if the file has lost more than whole definitions, imports, exports and documentation.
 */
export function remainsOf(original: ParsedFile, left: ParsedFile | undefined): Remains | undefined {
  if (left) return new Comparison(original, left).run();
  const dropped = definitionsOf(original).filter(({ parent, role }) => !parent && role !== "import")
    .map(({ name }): Dropped => ({ name, kind: "global" }));
  return { ...nothing(), dropped };
}

function nothing(): Remains {
  return { dropped: [], mentions: new Set(), prefixes: new Set(), functions: new Set() };
}

/** The items of a file that stay as they are or go whole, in order. */
export function indivisibleItems(file: ParsedFile): Node[] {
  const definitions = Map.groupBy(definitionsOf(file), ({ node }) => node);
  const within = (item: Node): readonly Node[] => {
    const members = membersOf(definitions.get(item)?.[0]);
    return isImportOrExport(item) ? [] : members.length ? members.flatMap(within) : [item];
  };
  return (file.nodes[0]?.items ?? []).flatMap(within);
}

/** The members of a class or a module, if they can be deleted one by one. */
function membersOf(definition: Definition | undefined): readonly Node[] {
  const holdsOthers = definition && /^(?:type|extension|namespace)$/.test(definition.role);
  const members = holdsOthers ? bodyOf(definition)?.items ?? [] : [];
  return members[0]?.shape === "statement" ? members : [];
}

class Comparison {
  readonly #remains: Remains = nothing();
  readonly #definitions: Map<Node, Definition[]>;
  /** The next token of `left`. */
  #at = 0;

  constructor(private readonly original: ParsedFile, private readonly left: ParsedFile) {
    this.#definitions = Map.groupBy(definitionsOf(original), ({ node }) => node);
  }

  run(): Remains | undefined {
    const items = this.original.nodes[0]?.items ?? [];
    const fits = items.every((item) => this.#match(item)) && this.#at === this.left.tokens.count;
    return fits ? this.#remains : undefined;
  }

  /**
   * Matches an item of the original against `left`. True if it is unchanged, or deleted as allowed.
   */
  #match(item: Node, owner?: Definition): boolean {
    if (isImportOrExport(item)) return this.#matchImportOrExport(item);
    const definitions = this.#definitions.get(item) ?? [];
    const [definition] = definitions;
    const members = membersOf(definition);
    const isOpen = members.length > 0;
    const end = isOpen ? members[0].first : item.last;

    if (this.#consume(item.first, end)) {
      if (!isNoOp(item)) this.#mention(item.first, end, definition?.token);
      if (definition?.role === "function") this.#remains.functions.add(definition.name);
      if (!isOpen) return true;
      if (!members.every((member) => this.#match(member, definition))) return false;
      if (this.left.tokens.text(this.#at) === this.left.language.profile.emptyBlock) this.#at++;
      return this.#consume(members[members.length - 1].last, item.last);
    }
    if (isInlineTest(item)) return true;
    if (!definition) return isNoOp(item);
    const { name, role } = definition;
    // A field is not deleted: that would change equality, printing and layout.
    if (role === "member" && !bodyOf(definition)) return false;
    if (owner && (isImplicit(name) || name === owner.name)) return false;
    if (name === "init" && item.head === "func") return false;
    const header = this.original.tokens.texts.slice(item.first, definition.token);
    const decorators = header.filter((_, at) => header[at - 1] === "@" || header[at - 1] === ".");
    for (const { name } of definitions) {
      this.#remains.dropped.push({ name, kind: owner ? "member" : "global", decorators });
    }
    return true;
  }

  /** An import or export may be gone, or have lost some of its names. */
  #matchImportOrExport(item: Node): true {
    if (this.#consume(item.first, item.last)) return true;
    const { left, original: { tokens } } = this;
    const next = this.#at < left.tokens.count ? left.statementAt(this.#at) : undefined;
    let kept = next?.first === this.#at && isImportOrExport(next)
      ? left.tokens.texts.slice(next.first, next.last)
      : [];
    const own = tokens.texts.slice(item.first, item.last);
    let from = 0;
    if (!kept.every((text) => (from = own.indexOf(text, from) + 1) > 0)) kept = [];
    this.#at += kept.length;
    const kind = isExport(item) ? "global" : "imported";
    for (const [index, name] of own.entries()) {
      const isGone = tokens.isName(item.first + index) && !kept.includes(name);
      if (isGone && !/^(?:require|module)$/.test(name)) this.#remains.dropped.push({ name, kind });
    }
    return true;
  }

  /**
   * Consumes these tokens of the original, if they come next in `left`. Docstrings may be missing.
   */
  #consume(first: number, last: number): boolean {
    const [wanted, found] = [this.original.tokens.texts, this.left.tokens.texts];
    let at = this.#at;
    for (let token = first; token < last; token++) {
      if (found[at] === wanted[token]) at++;
      else if (token === first || !isDocumentation(this.original.statementAt(token))) return false;
    }
    this.#at = at;
    return true;
  }

  #mention(first: number, last: number, ownName: number | undefined): void {
    const { tokens: { texts, kinds }, language: { links } } = this.original;
    const { mentions, prefixes } = this.#remains;
    for (let token = first; token < last; token++) {
      const text = texts[token];
      // An interpolated string, such as `f"{total}"`, mentions names too.
      const isText = kinds[token] === Kind.string && text.includes("{");
      if (isText && !isDocumentation(this.original.statementAt(token))) {
        for (const word of text.match(WORD) ?? []) mentions.add(word).add(`.${word}`);
      }
      const [, name] = kinds[token] === Kind.string && NAME_IN_STRING.exec(text) || [];
      if (name?.endsWith("_")) prefixes.add(name);
      else if (name) mentions.add(name).add(`.${name}`);
      if (kinds[token] !== Kind.word || token === ownName) continue;
      if (!links.has(texts[token - 1]) && texts[token - 1] !== "::") mentions.add(text);
      else mentions.add(`.${text}`).add(`${texts[token - 2]}.${text}`);
    }
  }
}

/** An empty statement, or a string on its own, as Python's documentation is. */
function isNoOp({ first, last, head, file: { tokens, language } }: Node): boolean {
  return last === first + 1 &&
    (tokens.kinds[first] === Kind.string || head === ";" || head === language.profile.emptyBlock);
}
