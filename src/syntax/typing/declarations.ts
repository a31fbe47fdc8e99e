import { Language, wordSet } from "../language.ts";
import { type Definition, definitionsOf, holdsMembers, traitOf } from "../names/definitions.ts";
import { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { Node } from "../tree/node.ts";
import type { Facts } from "./facts.ts";
import type { Typing } from "./rules.ts";
import { functionOf, listOf, NEVER, substituted, tupleOf, type Type, UNIT } from "./type.ts";

/** A parameter, a field, or a part of a variant. */
export interface Slot {
  readonly name: string;
  readonly type: Type | undefined;
  /** All of its declaration, and the part that names it. */
  readonly node: Node;
  readonly pattern: Node;
  readonly value: Node | undefined;
  /** It is given by its name and not by its position. */
  readonly isLabelled: boolean;
  readonly isOptional: boolean;
}

/** What a function takes and gives. A struct and a variant are functions that make their type. */
export interface Signature {
  readonly definition: Definition;
  /** The name of the type that it belongs to. */
  readonly owner: string | undefined;
  readonly generics: readonly string[];
  readonly slots: readonly Slot[];
  readonly result: Type | undefined;
}

/** What the names in a type may mean, besides the declared types. */
export interface TypeScope {
  readonly generics: readonly string[];
  readonly owner: string | undefined;
}

const preludes = new WeakMap<Language, readonly Definition[]>();

/** The types and functions that a file and its language's prelude declare. */
export class Declarations {
  /** Functions, methods, structs and variants, by name. */
  readonly signatures: ReadonlyMap<string, readonly Signature[]>;
  readonly truth: Type;
  readonly #types: ReadonlyMap<string, readonly Definition[]>;
  readonly #aliases: ReadonlyMap<string, readonly Definition[]>;
  /** The aliases that are being read. In the meaning of each, its name is another type's. */
  readonly #opened = new Set<Definition>();
  readonly #children: ReadonlyMap<Definition | undefined, readonly Definition[]>;
  readonly #extensions: ReadonlyMap<Node, Definition>;
  readonly #numbers: ReadonlySet<string>;
  readonly #lenient: ReadonlySet<string>;

  constructor(readonly file: ParsedFile, readonly rules: Typing, private readonly facts: Facts) {
    const own = definitionsOf(file);
    const isType = ({ role, parent }: Definition) =>
      /^(type|enum)$/.test(role) && !holdsMembers(parent);
    const { aliases = [], others = [] } = Object.groupBy(
      own,
      (each) => isType(each) && aliasedBy(each) ? "aliases" : "others",
    );
    this.#aliases = Map.groupBy(aliases, ({ name }) => name);
    const hidden = new Set(others.filter(isType).map(({ name }) => name));
    const all = [
      ...preludeOf(file.language, rules).filter((each) => !hidden.has((each.parent ?? each).name)),
      ...others,
    ];
    this.#types = Map.groupBy(all.filter(isType), ({ name }) => name);
    this.#children = Map.groupBy(all, ({ parent }) => parent);
    this.#extensions = new Map(
      all.flatMap((each) => each.role === "extension" ? [[each.node, each]] : []),
    );
    this.#numbers = wordSet(rules.numbers);
    this.#lenient = wordSet(rules.lenient);
    this.truth = { name: rules.truth, parts: [], sort: "exact" };
    const signatures = all.flatMap((each) => this.#signatureOf(each) ?? []);
    this.signatures = Map.groupBy(signatures, ({ definition }) => definition.name);
  }

  /** The definition of a struct or an enum, if there is just one with this name. */
  typeNamed(name: string | undefined): Definition | undefined {
    const [only, other] = this.#types.get(name ?? "") ?? [];
    return only && !other && !isAbstract(only) ? only : undefined;
  }

  childrenOf(definition: Definition, role: Definition["role"]): Definition[] {
    return this.#children.get(definition)?.filter((child) => child.role === role) ?? [];
  }

  /** The one signature with this name that belongs to this type, or to none. */
  find(name: string, owner: string | undefined): Signature | undefined {
    const own = this.signatures.get(name)?.filter((each) => each.owner === owner);
    return own?.length === 1 ? own[0] : undefined;
  }

  /** The same for a call after a dot, which may also mean a function of a receiver: `fn f(self : T)`. */
  method(name: string, owner: string): Signature | undefined {
    const free = this.find(name, undefined);
    const [first] = free?.slots ?? [];
    const takesIt = first?.type?.name === owner &&
      this.file.language.words.receivers.has(first.name);
    return this.find(name, owner) ?? (takesIt ? free : undefined);
  }

  /** The type that a node spells. */
  read(node: Node | undefined, scope: TypeScope): Type | undefined {
    if (!node) return undefined;
    const { shape, head, children, operator, file: { tokens, language } } = node;
    const readAll = (nodes: readonly Node[]) => nodes.map((each) => this.read(each, scope));
    if (shape === "group") {
      if (head === "[") return listOf(undefined);
      return children[0] && children[0].shape !== "commas"
        ? this.read(children[0], scope)
        : tupleOf(readAll(node.items));
    }
    if (shape === "chain") {
      const [parameters, result, more] = children;
      return operator === "->" && parameters.head === "(" && !more
        ? functionOf(readAll(parameters.items), this.read(result, scope))
        : undefined;
    }
    const all = shape === "token" ? [node] : children;
    const end = all.findIndex(({ head }) => language.words.typeEnders.has(head));
    const parts = (end < 0 ? all : all.slice(0, end)).filter(({ head }) =>
      !/^([&*']|mut$|const$)/.test(head)
    );
    const isOptional = parts.at(-1)?.head === "?";
    if (isOptional) parts.pop();
    const list = parts.length > 1 && /^[<[]$/.test(parts[parts.length - 1].head)
      ? parts.pop()
      : undefined;
    const [first, last] = [parts[0], parts.at(-1)];
    if (!last) return undefined;
    const isPath = parts.every((part, at) =>
      at % 2 ? /^(::|\.)$/.test(part.head) : tokens.kinds[part.first] === Kind.word
    );
    // What a type holds is one of its associated types, and a lone `&T` may be a trait object.
    const isPlain = isPath && (first === last || !/^[A-Z]/.test(first.head));
    const given = list?.items.filter((item) => item.head[0] !== "'" && item.operator !== "=") ?? [];
    const type = first === last && last.shape === "group"
      ? this.read(last, scope)
      : isPlain
      ? this.#named(last.head, readAll(given), scope, first !== last)
      : undefined;
    const isObject = head === "&" && language.profile.runtime?.traitObjects === head;
    if (isObject) return undefined;
    return isOptional ? this.optional(type) : type;
  }

  optional(type: Type | undefined): Type {
    return { name: this.rules.option, parts: [type], sort: "exact" };
  }

  /** A type by its name alone, with nothing known of its arguments. */
  bare(name: string | undefined): Type | undefined {
    return name ? this.#typeOf(name, []) : undefined;
  }

  /** The parameters in a list, or the fields. */
  slotsOf(items: readonly Node[], scope: TypeScope): Slot[] {
    return items.map((item) => {
      const node = item.shape === "statement" ? item.children[0] ?? item : item;
      const [declared, value] = node.operator === "=" ? node.children : [node];
      const [pattern, written] = declared.operator === ":" ? declared.children : [declared];
      const { tokens, language: { words } } = node.file;
      const mark = tokens.text(pattern.last - 1);
      const isLabelled = pattern.role === "pattern" && words.labelMarks.has(mark);
      const name = tokens.text(pattern.last - 1 - Number(isLabelled));
      const type = words.receivers.has(name) && !written
        ? this.bare(scope.owner)
        : this.read(written ?? (pattern.role === "type" ? pattern : undefined), scope);
      const isOptional = !!value || (isLabelled && words.optionalMarks.has(mark));
      return { name, type, node, pattern, value, isLabelled, isOptional };
    });
  }

  scopeOf(definition: Definition | undefined): TypeScope {
    if (!definition) return { generics: [], owner: undefined };
    const { node, token, role, name, parent } = definition;
    const { tokens } = node.file;
    // One statement may both extend a type and define a method.
    const extension = this.#extensions.get(node);
    const outer = this.scopeOf(parent);
    const own = this.childrenOf(extension ?? definition, "type-parameter").map(({ name }) => name);
    const qualifier = role === "function" && tokens.text(token - 1) === "::" &&
      tokens.text(token - 2);
    const isForeign = !parent && !!node.statement && !!traitOf(node.statement);
    const owner = qualifier || extension?.name ||
      (holdsMembers(definition) ? name : isForeign ? "_" : outer.owner);
    return { generics: [...outer.generics, ...own], owner };
  }

  #named(
    name: string,
    parts: Type["parts"],
    scope: TypeScope,
    isQualified: boolean,
  ): Type | undefined {
    const { words, profile: { minimalTypes = [] } } = this.file.language;
    if (words.ownTypes.has(name)) {
      // In a trait it is a parameter, for the type that implements that.
      const [owner] = this.#types.get(scope.owner ?? "") ?? [];
      if (owner && isAbstract(owner) && owner.node.file !== this.file) {
        return { name, parts: [], sort: "exact" };
      }
      return scope.owner ? this.#typeOf(scope.owner, parts) : undefined;
    }
    if (scope.generics.includes(name)) {
      if (parts.length) this.facts.fault("arity", name);
      return { name, parts: [], sort: "exact" };
    }
    const [alias, other] = this.#aliases.get(name) ?? [];
    if (alias && !this.#opened.has(alias)) {
      return other || isQualified || this.#types.get(name)?.at(-1)?.node.file === this.file
        ? undefined
        : this.#meaningOf(alias, parts);
    }
    const definition = isQualified ? undefined : this.typeNamed(name);
    if (definition?.node.file === this.file) {
      const declared = this.childrenOf(definition, "type-parameter").filter(({ name }) =>
        name[0] !== "'"
      );
      if (declared.length !== parts.length) {
        this.facts.fault("arity", `${name} ${parts.length - declared.length}`);
      }
    } else if (!this.#types.has(name) || definition) {
      this.facts.form("arity", `type ${name}`, parts.length);
    }
    return name === minimalTypes[1] ? UNIT : this.#typeOf(name, parts);
  }

  #meaningOf(alias: Definition, parts: Type["parts"]): Type | undefined {
    const scope = this.scopeOf(alias);
    const parameters = scope.generics.filter((name) => name[0] !== "'");
    if (parameters.length !== parts.length) this.facts.fault("arity", alias.name);
    this.#opened.add(alias);
    const type = this.read(aliasedBy(alias), scope);
    this.#opened.delete(alias);
    return substituted(type, new Map(parameters.map((name, at) => [name, parts[at]])));
  }

  #typeOf(name: string, parts: Type["parts"]): Type | undefined {
    if (name === "_" || this.#lenient.has(name)) return undefined;
    if (this.#numbers.has(name)) return { name, parts, sort: "number" };
    if (name === this.rules.truth || this.typeNamed(name)) return { name, parts, sort: "exact" };
    // Of several types with one name, it is still known that none is a number or a tuple.
    const rivals = this.#types.get(name);
    if (rivals) return rivals.some(isAbstract) ? undefined : { name, parts: [], sort: "library" };
    return {
      name,
      parts,
      sort: parts.length || this.file.language.types.has(name) ? "library" : "opaque",
    };
  }

  #signatureOf(definition: Definition): Signature | undefined {
    const { role, node, token, name, parent } = definition;
    const isVariant = role === "member" && parent?.role === "enum";
    const isStruct = role === "type" && this.typeNamed(name) === definition;
    const isRoutine = role === "function" ||
      (role === "member" && !isVariant && node.file.tokens.text(token + 1) === "(");
    if (!isRoutine && !isVariant && !isStruct) return undefined;
    const scope = this.scopeOf(definition);
    const header = node.file.nodeAt(token).parent;
    const after = header?.shape === "phrase"
      ? header.children.filter(({ first }) => first > token)
      : [];
    const list = after.find(({ head }) => head === "(" || (head === "{" && role !== "function"));
    const slots = this.slotsOf(list?.items ?? [], scope);
    const { generics } = scope;
    if (isRoutine) {
      const isLocal = !!definition.scope && scope.owner !== "_";
      const result = this.#resultOf(after, scope);
      return { definition, owner: isLocal ? undefined : scope.owner, generics, slots, result };
    }
    const parts = generics.filter((name) => name[0] !== "'").map((name): Type => ({
      name,
      parts: [],
      sort: "exact",
    }));
    const result = this.#typeOf(scope.owner ?? name, parts);
    return { definition, owner: isVariant ? scope.owner : undefined, generics, slots, result };
  }

  #resultOf(header: readonly Node[], scope: TypeScope): Type | undefined {
    const arrow = header.findIndex(({ head }) => head === "->");
    if (arrow < 0) {
      return this.rules.isExplicit && header.some(({ head }) => head === "(") ? undefined : UNIT;
    }
    return header[arrow + 1]?.head === "!" ? NEVER : this.read(header[arrow + 1], scope);
  }
}

/** The `B` of `type A = B`. */
function aliasedBy({ node, role }: Definition): Node | undefined {
  const [content] = node.children;
  return role === "type" && content?.operator === "=" ? content.children[1] : undefined;
}

/** An alias or a trait, or a type whose parts are hidden. */
function isAbstract({ node, role, token }: Definition): boolean {
  return role === "type" &&
    !node.file.language.words.aggregates.has(node.file.tokens.text(token - 1));
}

function preludeOf(language: Language, { prelude }: Typing): readonly Definition[] {
  if (!preludes.has(language)) {
    const source = { path: "", bytes: new TextEncoder().encode(prelude) };
    // The names that it declares are keywords everywhere else.
    const keywords = language.profile.keywords?.replace(/\b[A-Z]\w*/g, "");
    const plain = new Language({ ...language.profile, keywords, types: "" });
    preludes.set(language, definitionsOf(new ParsedFile(source, plain)));
  }
  return preludes.get(language)!;
}
