import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { languageOf } from "../../syntax/languages.ts";
import { bodyOf, type Definition, definitionsOf } from "../../syntax/names/definitions.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** A statement that only says what a file takes or offers. */
const LINKAGE =
  /^(?:pub(?:\(\w+\))? )?(?:import|from|use|using|package|require|mod \w+;|#\s*include|export (?:type )?[{*]|module\.exports = \{[\w\s,]*\}|__all__)|^(?:const|let|var|local) [^=]+= require\(/;
/** Members that a language calls without their name being written. */
const IMPLICIT =
  /^(?:__\w+__|constructor|initialize|operator|to_?[sS](?:tring)?|equals|hashCode|compareTo|String|Error)$/;
const WORD = /[\w\x80-\xff]+/g;

/** What is left of one file. */
interface Remains {
  /** The definitions that are gone, without those inside them. */
  readonly removed: Definition[];
  /** The words that the rest uses, each also with what stands before a dot: `a.b` and `.b`. */
  readonly mentions: Set<string>;
}

/**
 * The code that a failed test is about. A wrong value often stays the same when the faulty code is
 * cut, so the only edit that it allows is to drop a whole definition that the rest does not mention.
 */
export class CodeUnderTest {
  readonly #files: ParsedFile[];
  readonly #known = new WeakMap<SourceFile, Remains | undefined>();
  readonly #deleted = new Map<ParsedFile, Remains>();

  constructor(files: readonly SourceFile[]) {
    this.#files = files.map((file) => new ParsedFile(file, languageOf(file)));
  }

  /** Says what a candidate has done that it may not, if anything. */
  harm(files: FileSet): string | undefined {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const all = new Map<ParsedFile, Remains>();
    for (const original of this.#files) {
      const remains = this.#remainsOf(original, byPath.get(original.path));
      if (!remains) return `it changes the code under test in ${original.path}`;
      all.set(original, remains);
    }
    const users = [...all].filter(([, { mentions }]) => mentions.size > 0);
    for (const [original, { removed }] of all) {
      const used = removed.find((definition) =>
        users.some(([user, { mentions }]) => mayUse(user, mentions, definition))
      );
      if (used) {
        return `it drops ${used.name} from ${original.path}, which the code under test uses`;
      }
    }
  }

  #remainsOf(original: ParsedFile, file: SourceFile | undefined): Remains | undefined {
    if (!file) {
      if (!this.#deleted.has(original)) {
        const removed = definitionsOf(original).filter(({ parent, role }) =>
          !parent && role !== "import"
        );
        this.#deleted.set(original, { removed, mentions: new Set() });
      }
      return this.#deleted.get(original);
    }
    if (!this.#known.has(file)) {
      this.#known.set(file, compare(original, new ParsedFile(file, original.language)));
    }
    return this.#known.get(file);
  }
}

/** Whether a file that mentions these words may mean a definition by one of them. */
function mayUse(user: ParsedFile, mentions: Set<string>, definition: Definition): boolean {
  const { name, parent, node: { file } } = definition;
  if (parent) return mentions.has(`.${name}`) || user === file && mentions.has(name);
  const [folder, stem] = file.path.match(/^(.*\/)?([^/.]*)/)!.slice(1);
  const module = /^(?:index|mod|__init__)$/.test(stem) ? folder?.split("/").at(-2) ?? stem : stem;
  const qualifiers = [module, folder?.split("/").at(-2)];
  if (qualifiers.some((qualifier) => mentions.has(`${qualifier}.${name}`))) return true;
  const isNeighbour = user.path.slice(0, user.path.lastIndexOf("/") + 1) === (folder ?? "");
  return mentions.has(name) && (isNeighbour || user.text.includes(module));
}

/** Lays what is left of a file beside the original. Nothing comes back if more has changed. */
function compare(original: ParsedFile, left: ParsedFile): Remains | undefined {
  const remains: Remains = { removed: [], mentions: new Set() };
  const defined = Map.groupBy(definitionsOf(original), ({ node }) => node);
  const { texts, kinds } = original.tokens;
  const { emptyBlock } = original.language.profile;
  let at = 0;

  /** Passes over these tokens of the original if they come next. A last `;` is optional. */
  function take(first: number, last: number): boolean {
    const end = texts[last - 1] === ";" ? last - 1 : last;
    for (let token = first; token < end; token++) {
      if (left.tokens.texts[at + token - first] !== texts[token]) return false;
    }
    at += end - first;
    while (left.tokens.texts[at] === ";" && (end < last || texts[last] !== ";")) at++;
    return true;
  }

  function mention(first: number, last: number): void {
    for (let token = first; token < last; token++) {
      const isMember = original.language.links.has(texts[token - 1]) || texts[token - 1] === "::";
      if (kinds[token] === Kind.string && texts[token].includes("{")) {
        for (const word of texts[token].match(WORD) ?? []) {
          remains.mentions.add(word).add(`.${word}`);
        }
      } else if (kinds[token] !== Kind.word) continue;
      else if (!isMember) remains.mentions.add(texts[token]);
      else remains.mentions.add(`.${texts[token]}`).add(`${texts[token - 2]}.${texts[token]}`);
    }
  }

  function matches(item: Node): boolean {
    const definitions = defined.get(item) ?? [];
    const [definition] = definitions;
    const holdsOthers = /^(?:type|extension|namespace)$/.test(definition?.role);
    const members = holdsOthers ? bodyOf(definition)?.items ?? [] : [];
    if (members[0]?.shape === "statement") {
      const start = at;
      if (take(item.first, members[0].first)) {
        mention(item.first, definition.token);
        mention(definition.token + 1, members[0].first);
        if (!members.every(matches)) return false;
        if (left.tokens.texts[at] === emptyBlock && emptyBlock) at++;
        return take(members[members.length - 1].last, item.last);
      }
      at = start;
    } else if (take(item.first, item.last)) {
      if (isProse(item) || LINKAGE.test(item.text)) return true;
      mention(item.first, definition?.token ?? item.first);
      mention(definition ? definition.token + 1 : item.first, item.last);
      return true;
    }
    if (LINKAGE.test(item.text)) return takeShortened(item);
    if (isProse(item) || item.head === emptyBlock) return true;
    if (!definition || definition.parent && isImplicit(definition)) return false;
    remains.removed.push(...definitions);
    return true;
  }

  /** An import or export may be gone, or have lost some of its names. */
  function takeShortened(item: Node): true {
    const next = at < left.tokens.count ? left.statementAt(at) : undefined;
    if (!next || next.first !== at || !LINKAGE.test(next.text)) return true;
    let token = item.first;
    const isPart = left.tokens.texts.slice(next.first, next.last)
      .every((text) => (token = texts.indexOf(text, token) + 1) > 0 && token <= item.last);
    if (isPart) at = next.last;
    return true;
  }

  const items = original.nodes[0]?.items ?? [];
  return items.every(matches) && at === left.tokens.count ? remains : undefined;
}

/** A string on its own, as Python's documentation is. */
function isProse({ first, last, file: { tokens } }: Node): boolean {
  return last === first + 1 && tokens.kinds[first] === Kind.string;
}

function isImplicit({ name, role, parent }: Definition): boolean {
  // Which values a record holds is part of what it does.
  return IMPLICIT.test(name) || name === parent?.name || role === "member";
}
