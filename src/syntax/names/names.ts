import { type Definition, definitionsOf } from "./definitions.ts";
import type { Node } from "../tree/node.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import { interpolations } from "../scan/strings.ts";

/** A word in the code, or in the interpolation of the string `token`. */
export interface Occurrence {
  readonly file: ParsedFile;
  readonly token: number;
  readonly start: number;
  readonly end: number;
  readonly name: Name;
  readonly defines: boolean;
}

/** A spelling in one scope. Overloads and members of different types share one. */
export interface Name {
  readonly text: string;
  readonly definitions: Definition[];
  readonly uses: Occurrence[];
}

/** One definition or more. */
export type Definitions = [Definition, ...Definition[]];

export interface DefinedName extends Name {
  readonly definitions: Definitions;
}

export function isDefined(name: Name): name is DefinedName {
  return name.definitions.length > 0;
}

/** Which of these words occur in text that is no part of the files at hand. */
export type Elsewhere = (words: readonly string[]) => ReadonlySet<string>;

export function isInside({ file, token }: Occurrence, node: Node): boolean {
  return file === node.file && node.first <= token && token < node.last;
}

/** Whether an occurrence is a token of its own, and not part of a string. */
export function isInCode({ file, token }: Occurrence): boolean {
  return file.tokens.kinds[token] === Kind.word;
}

/**
 * Which words mean which definitions, across files. It is a tolerant guess that knows functions as
 * scopes and nothing of types: a wrong guess costs a test run and no more.
 */
export class Names {
  readonly definitions: readonly Definition[];
  /** In the order of the text. */
  readonly occurrences: Occurrence[] = [];
  /** The names that the rest of the input mentions, when the files are only a part of it. */
  readonly usedElsewhere: ReadonlySet<Name>;
  readonly #byNode: Map<Node, Definition[]>;
  readonly #global = new Map<string, Name>();
  readonly #defined = new Map<Definition, Name>();
  readonly #outsideUses = new Map<Name, Occurrence[]>();

  constructor(files: readonly ParsedFile[], elsewhere?: Elsewhere) {
    this.definitions = files.flatMap(definitionsOf);
    this.#byNode = Map.groupBy(this.definitions, ({ node }) => node);
    for (const file of files) this.#resolve(file);
    const shared = elsewhere ? [...this.#global.values()].filter(isDefined) : [];
    const mentioned = elsewhere?.(shared.map(({ text }) => text));
    this.usedElsewhere = new Set(shared.filter(({ text }) => mentioned?.has(text)));
  }

  /** The definitions that a statement or item makes, if any. */
  definedBy(node: Node | undefined): Readonly<Definitions> | undefined {
    return node && this.#byNode.get(node) as Definitions | undefined;
  }

  of(definition: Definition): DefinedName {
    return this.#defined.get(definition) as DefinedName;
  }

  /** Every name that has a definition. */
  get defined(): DefinedName[] {
    return [...new Set(this.#defined.values())].filter(isDefined);
  }

  /** The uses that would be left if all of a name's definitions went. */
  outsideUses(name: Name): Occurrence[] {
    let uses = this.#outsideUses.get(name);
    if (!uses) {
      const own = new Set(name.definitions.map(({ node }) => node));
      const isOwn = own.size > 8
        ? (use: Occurrence) => use.file.nodeAt(use.token).closest((node) => own.has(node))
        : (use: Occurrence) => name.definitions.some(({ node }) => isInside(use, node));
      this.#outsideUses.set(name, uses = name.uses.filter((use) => !isOwn(use)));
    }
    return uses;
  }

  #resolve(file: ParsedFile): void {
    const { tokens } = file;
    const scopes = new Map<Node, Map<string, Name>>();
    const sites = new Map<number, Name>();
    for (const definition of definitionsOf(file)) {
      const { scope } = definition;
      if (scope && !scopes.has(scope)) scopes.set(scope, new Map());
      const name = nameIn(scope ? scopes.get(scope)! : this.#global, definition.name);
      name.definitions.push(definition);
      this.#defined.set(definition, name);
      sites.set(definition.token, name);
    }
    const waiting = [...scopes.keys()].sort((a, b) => b.first - a.first || a.last - b.last);
    const open: Node[] = [];
    const visible = new Map<string, Name[]>();
    const add = (token: number, start: number, end: number, text: string): void => {
      const isMember = file.language.links.has(tokens.texts[token - 1]) && !tokens.isSpaced(token);
      const site = tokens.kinds[token] === Kind.word ? sites.get(token) : undefined;
      const name = site ?? (isMember ? undefined : visible.get(text)?.at(-1)) ??
        nameIn(this.#global, text);
      const occurrence = { file, token, start, end, name, defines: site !== undefined };
      this.occurrences.push(occurrence);
      if (!site) name.uses.push(occurrence);
    };
    for (let token = 0; token < tokens.count; token++) {
      while (open.length && open[open.length - 1].last <= token) {
        for (const text of scopes.get(open.pop()!)!.keys()) visible.get(text)!.pop();
      }
      while (waiting.length && waiting[waiting.length - 1].first <= token) {
        open.push(waiting.pop()!);
        for (const [text, name] of scopes.get(open[open.length - 1])!) {
          if (!visible.get(text)?.push(name)) visible.set(text, [name]);
        }
      }
      const kind = tokens.kinds[token];
      if (kind === Kind.word) {
        add(token, tokens.starts[token], tokens.ends[token], tokens.texts[token]);
      } else if (kind === Kind.string || kind === Kind.line) {
        for (const { start, end } of interpolations(file, token)) {
          for (const word of file.text.slice(start, end).matchAll(/\b[A-Za-z_][\w\x80-\xff]*/g)) {
            add(token, start + word.index, start + word.index + word[0].length, word[0]);
          }
        }
      }
    }
  }
}

function nameIn(scope: Map<string, Name>, text: string): Name {
  let name = scope.get(text);
  if (!name) scope.set(text, name = { text, definitions: [], uses: [] });
  return name;
}
