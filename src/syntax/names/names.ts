import { type Definition, definitionsOf, holdsMembers } from "./definitions.ts";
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
  name: Name;
  readonly defines: boolean;
}

/** A spelling in one scope. Overloads share one, as do members whose uses do not name their type. */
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
 * Which words mean which definitions, across files. It is a tolerant guess that knows scopes but
 * nothing of types: a wrong guess costs a test run and no more.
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
  readonly #undefined = new Map<string, Name>();
  readonly #sites = new Map<Definition, Occurrence>();
  readonly #spellings: ReadonlySet<string>;
  readonly #outsideUses = new Map<Name, Occurrence[]>();
  #allDefined: readonly DefinedName[] | undefined;

  constructor(files: readonly ParsedFile[], elsewhere?: Elsewhere) {
    this.definitions = files.flatMap(definitionsOf);
    this.#spellings = new Set(
      this.definitions.flatMap(({ name, role }) => role === "import" ? [] : name),
    );
    this.#byNode = Map.groupBy(this.definitions, ({ node }) => node);
    for (const file of files) this.#resolve(file);
    for (const name of [...this.#global.values()]) this.#splitByOwner(name);
    const shared = elsewhere ? this.defined.filter(({ definitions }) => !definitions[0].scope) : [];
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
  get defined(): readonly DefinedName[] {
    return this.#allDefined ??= [...new Set(this.#defined.values())].filter(isDefined);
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

  /** Makes two names of `A::new` and `B::new`, if every use says whose it means. */
  #splitByOwner(name: Name): void {
    const { text, definitions, uses } = name;
    const isQualified = ({ file, token }: Occurrence): boolean =>
      file.tokens.text(token - 1) === "::";
    // A trait's method is one with those that implement it.
    const isInTrait = ({ parent, node }: Definition): boolean =>
      parent?.role === "type" && !node.file.language.profile.declarators;
    if (
      !definitions.length || !uses.length || !uses.every(isQualified) || definitions.some(isInTrait)
    ) return;
    const byOwner = Map.groupBy(
      definitions,
      ({ node, token, parent }) => qualifierOf(node.file, token) ?? parent?.name,
    );
    const ownerOf = ({ file, token }: Occurrence): string | undefined => {
      const qualifier = qualifierOf(file, token);
      if (qualifier !== "Self") return qualifier;
      return this.definedBy(
        file.nodeAt(token).closest((node) => holdsMembers(this.definedBy(node)?.[0])),
      )?.[0].name;
    };
    // A type that is defined here, but without this member, may inherit it or be an alias.
    const mayInherit = (owner = ""): boolean =>
      !byOwner.has(owner) && (!owner || this.#spellings.has(owner));
    if (byOwner.has(undefined) || uses.some((use) => mayInherit(ownerOf(use)))) return;
    const split = new Map<string | undefined, Name>();
    for (const [owner, own] of byOwner) {
      split.set(owner, { text, definitions: own, uses: [] });
      for (const definition of own) this.#defined.set(definition, split.get(owner)!);
    }
    for (const use of uses) {
      (use.name = split.get(ownerOf(use)) ?? nameIn(this.#undefined, text)).uses.push(use);
    }
    for (const definition of definitions) {
      const site = this.#sites.get(definition);
      if (site) site.name = this.of(definition);
    }
  }

  /** A variable `$a` has nothing to do with a function `a`. */
  #globalName(text: string, isVariable: boolean): Name {
    const name = nameIn(this.#global, text);
    const isOther = isVariable && isDefined(name) &&
      name.definitions.every(({ role }) => role === "function");
    return isOther ? nameIn(this.#undefined, text) : name;
  }

  #resolve(file: ParsedFile): void {
    const { tokens } = file;
    const scopes = new Map<Node, Map<string, Name>>();
    const sites = new Map<number, Definition>();
    for (const definition of definitionsOf(file)) {
      const { scope } = definition;
      if (scope && !scopes.has(scope)) scopes.set(scope, new Map());
      const name = nameIn(scope ? scopes.get(scope)! : this.#global, definition.name);
      name.definitions.push(definition);
      this.#defined.set(definition, name);
      sites.set(definition.token, definition);
    }
    const waiting = [...scopes.keys()].sort((a, b) => b.first - a.first || a.last - b.last);
    const open: Node[] = [];
    const visible = new Map<string, Name[]>();
    const add = (token: number, start: number, end: number, text: string): void => {
      const isMember = file.language.links.has(tokens.texts[token - 1]) && !tokens.isSpaced(token);
      const site = tokens.kinds[token] === Kind.word ? sites.get(token) : undefined;
      // What qualifies a name is no variable: `let slice = slice::from(a)`.
      const inScope = tokens.texts[token + 1] === "::" && file.language.profile.typing
        ? visible.get(text)?.filter(({ definitions: [own] }) =>
          !/^(variable|parameter|binding)$/.test(own.role)
        )
        : visible.get(text);
      const name = (site && this.of(site)) ??
        (isMember ? undefined : innermost(inScope, token)) ??
        this.#globalName(text, file.text[start - 1] === "$" && file.language.words.sigils.has("$"));
      const occurrence = { file, token, start, end, name, defines: site !== undefined };
      this.occurrences.push(occurrence);
      if (site) this.#sites.set(site, occurrence);
      else name.uses.push(occurrence);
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

/** The `A` of `A::f` and `A<T>::f`. */
function qualifierOf({ tokens }: ParsedFile, token: number): string | undefined {
  if (tokens.text(token - 1) !== "::") return undefined;
  const open = tokens.partner(token - 2);
  return tokens.text(open < 0 ? token - 2 : open - 1 - Number(tokens.text(open - 1) === "::"));
}

/** Of the names in scope, innermost last. The second `a` of `let a = a` and `for a in a` is an outer one. */
function innermost(names: readonly Name[] | undefined, token: number): Name | undefined {
  if (!names?.length) return undefined;
  const { role, node, scope } = names[names.length - 1].definitions[0];
  // Elsewhere a variable may be used in its own value, by a function that runs later.
  if (names.length < 2 && !(role === "variable" && node.file.language.profile.typing)) {
    return names[0];
  }
  const body = role === "binding"
    ? scope?.children.find((child) => child.role === "body")
    : undefined;
  const start = role === "variable" && node.file.language.hasBlockScopes
    ? node.last
    : body?.first ?? 0;
  return names[names.length - (token < start ? 2 : 1)];
}

function nameIn(scope: Map<string, Name>, text: string): Name {
  let name = scope.get(text);
  if (!name) scope.set(text, name = { text, definitions: [], uses: [] });
  return name;
}
