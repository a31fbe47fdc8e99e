import { type Definition, holdsMembers, isParameter, traitOf } from "./definitions.ts";
import type { Name, Names } from "./names.ts";
import type { Node } from "../tree/node.ts";
import type { ParsedFile } from "../parsed_file.ts";

/** A definition, or a statement without a name at the top of a file, namespace or type. */
export interface Entity {
  readonly id: number;
  readonly node: Node;
  readonly definitions: readonly Definition[];
  readonly parent: Entity | undefined;
  readonly depth: number;
  readonly children: Entity[];
  /** The trait that it implements. */
  readonly trait: string | undefined;
  /** The defined names that it uses outside its children. */
  readonly uses: Set<Name>;
}

/** Rules that keep less alive than is safe. */
export interface Reach {
  /** The names that must be in use before an entity can be. */
  needs(entity: Entity): readonly Name[];
  /** Whether a member of a live type is dead unless something names it. */
  mustBeNamed(member: Entity): boolean;
}

/** The graph of which definitions use which, to find the code that a deletion leaves unused. */
export class Dependencies {
  readonly entities: Entity[] = [];
  /** The entities that nothing refers to, and one of each cycle that nothing refers to. */
  readonly roots: Entity[];
  /** The entities that the rest of the input keeps alive, when the files are only a part of it. */
  readonly pinned: Entity[];
  /** Every entity, users before what they use. */
  readonly order: Entity[];
  /** For each of `names.occurrences`, the innermost entity around it. */
  readonly owners: (Entity | undefined)[] = [];
  readonly #names: Names;
  readonly #byNode = new Map<Node, Entity>();
  readonly #namespaces = new Set<Node>();

  constructor(files: readonly ParsedFile[], names: Names) {
    this.#names = names;
    this.#findEntities(files);
    this.#findUses();
    const isPinned = ({ definitions }: Entity): boolean =>
      definitions.some((own) => names.usedElsewhere.has(names.of(own)));
    this.pinned = this.entities.filter(isPinned);
    const types = new Set(
      names.definitions.flatMap(({ role, name }) => role === "type" ? name : []),
    );
    // A library calls the methods that implement its traits.
    const isImplied = ({ parent }: Entity): boolean =>
      !!parent && (isAnonymous(parent) || !!parent.trait && !types.has(parent.trait));
    this.roots = this.entities.filter((entity) =>
      !this.#isReferenced(entity) && !isPinned(entity) && !isImplied(entity)
    );
    const marking = new Marking(this, new Set());
    marking.addRoots(this.roots);
    for (const entity of this.entities.toReversed().sort((a, b) => a.depth - b.depth)) {
      if (marking.live[entity.id] || isPinned(entity)) continue;
      this.roots.push(entity);
      marking.addRoots([entity]);
    }
    this.roots.sort((a, b) => a.id - b.id);
    this.order = marking.order;
  }

  at(node: Node): Entity | undefined {
    return this.#byNode.get(node);
  }

  /** These entities, and all that only they keep alive. None lies inside another. */
  withOrphans(removed: readonly Entity[]): Node[] {
    const marking = new Marking(
      this,
      new Set(removed.flatMap((each) => this.#withRedeclarations(each))),
    );
    marking.addRoots(this.roots);
    return this.#unmarked(marking);
  }

  /** All that these entities do not keep alive. */
  unreached(roots: readonly Entity[], reach: Reach): Node[] {
    const marking = new Marking(this, new Set(), reach);
    marking.addRoots(roots);
    return this.#unmarked(marking);
  }

  /** All that could go if this entity used only that name, and only imports stayed beside it. */
  orphansOfCall(caller: Entity, callee: Name): Node[] {
    const marking = new Marking(this, new Set());
    marking.live[caller.id] = 1;
    for (const { id, parent } of this.entities) if (parent === caller) marking.live[id] = 1;
    const isKept = ({ node }: Entity): boolean => /^(#|package|import|use)$/.test(node.head);
    marking.addRoots([
      ...this.roots.filter(isKept),
      ...callee.definitions.flatMap(({ node }) => this.at(node) ?? []),
    ]);
    return this.#unmarked(marking);
  }

  /** A function cannot go without its declaration as a friend, or its definition outside its class. */
  #withRedeclarations(entity: Entity): Entity[] {
    const [own] = entity.definitions;
    const all = own && entity.node.file.language.profile.declarators &&
        !this.#names.outsideUses(this.#names.of(own)).length
      ? this.#names.of(own).definitions
      : [];
    return [
      entity,
      ...all.flatMap(({ node }) => this.at(node) ?? []).filter((other) =>
        isFriend(other) || isOutOfLine(other)
      ),
    ];
  }

  #unmarked({ live, used }: Marking): Node[] {
    const dead = new Set<Node>();
    for (const { id, node, parent } of this.entities) {
      if (!live[id] && (!parent || live[parent.id])) dead.add(node);
    }
    const extensions = this.entities.filter(onlyAddsMethods).map(({ node }) => node);
    for (const namespace of [...extensions, ...[...this.#namespaces].reverse()]) {
      const members = membersOf(namespace)?.children ?? [];
      if (!members.length || !members.every((member) => dead.has(member))) continue;
      const [own] = this.#names.definedBy(namespace) ?? [];
      const name = own?.role === "namespace" ? this.#names.of(own) : undefined;
      if (name?.definitions.length === 1 && used.has(name)) continue;
      for (const member of members) dead.delete(member);
      dead.add(namespace);
    }
    return [...dead];
  }

  #findEntities(files: readonly ParsedFile[]): void {
    for (const file of files) {
      const around: Entity[] = [];
      const openLists = new Set<Node | undefined>([file.nodes[0]]);
      for (const node of file.nodes) {
        // An instruction cannot go without mending its basic block.
        if (!node.isItem || node.statement && file.language.profile.flow) continue;
        let own = this.#names.definedBy(node);
        if (own?.[0].role === "binding") own = undefined;
        if (own ? isParameter(own[0]) : !openLists.has(node.parent)) continue;
        const isLinkage = node.head === "extern" && file.tokens.texts[node.first + 2] === "{";
        if ((own?.[0].role === "namespace" || isLinkage) && membersOf(node)) {
          this.#namespaces.add(node);
          openLists.add(membersOf(node));
          continue;
        }
        if (own?.[0].role === "namespace") own = undefined;
        if (own?.[0].role === "type" && file.language.profile.declarators) {
          openLists.add(membersOf(node, own[0].token));
        }
        while (around.length && around[around.length - 1].node.last <= node.first) around.pop();
        const entity: Entity = {
          id: this.entities.length,
          node,
          definitions: own ?? [],
          parent: around.at(-1),
          depth: around.length,
          children: [],
          trait: traitOf(node),
          uses: new Set(),
        };
        entity.parent?.children.push(entity);
        this.entities.push(entity);
        this.#byNode.set(node, entity);
        around.push(entity);
      }
    }
  }

  #findUses(): void {
    const byFile = Map.groupBy(this.entities, ({ node }) => node.file);
    let file: ParsedFile | undefined;
    let waiting: Entity[] = [];
    let owner: Entity | undefined;
    for (const occurrence of this.#names.occurrences) {
      if (occurrence.file !== file) {
        file = occurrence.file;
        waiting = byFile.get(file)?.reverse() ?? [];
        owner = undefined;
      }
      const { token, name, defines } = occurrence;
      while (waiting.length && waiting[waiting.length - 1].node.first <= token) {
        owner = waiting.pop();
      }
      while (owner && owner.node.last <= token) owner = owner.parent;
      this.owners.push(owner);
      // A method that is wanted by its own name still needs the type that it extends.
      const extension = owner?.definitions[0];
      const isExtended = extension?.role === "extension" && extension.token === token;
      if ((!defines || isExtended) && name.definitions.length) owner?.uses.add(name);
    }
  }

  #isReferenced(entity: Entity): boolean {
    const isUsed = ({ definitions }: Entity): boolean =>
      definitions.some((own) => this.#names.outsideUses(this.#names.of(own)).length > 0);
    return isUsed(entity) ||
      (entity.definitions[0]?.role === "enum" && entity.children.some(isUsed));
  }
}

/** Whether an entity extends a type and implements no trait, so that each member must be named. */
function onlyAddsMethods({ definitions: [own, method], trait, node }: Entity): boolean {
  return own?.role === "extension" && !method && !trait &&
    node.file.language.words.implementers.size > 0;
}

function isOutOfLine({ node: { file }, definitions: [own] }: Entity): boolean {
  return file.tokens.text(own.token - 1) === "::";
}

export function isFriend({ node: { file, first, last }, parent }: Entity): boolean {
  return !!parent &&
    file.tokens.atoms(first, last).some((at) =>
      file.language.words.friends.has(file.tokens.text(at))
    );
}

/** Whether an entity is a type without a name, whose members are used as if they lay outside it. */
export function isAnonymous({ node: { file, first, head } }: Entity): boolean {
  return file.language.definers.get(head) === "type" && file.tokens.text(first + 1) === "{";
}

function membersOf(statement: Node, name?: number): Node | undefined {
  const { tokens } = statement.file;
  for (let at = name ?? statement.first; at < statement.last; at = tokens.skip(at)) {
    if (tokens.texts[at] === "=") break;
    if (tokens.texts[at] === "{" && tokens.opens(at)) return statement.file.nodeAt(at).children[0];
  }
}

/** The mark phase of a garbage collection. */
class Marking {
  readonly live: Uint8Array;
  readonly order: Entity[] = [];
  readonly used = new Set<Name>();
  readonly #wanted: Uint8Array;
  /** The entities that are wanted, by a name that they need and that is not yet in use. */
  readonly #waiting = new Map<Name, Entity[]>();
  readonly #reach: Reach | undefined;
  readonly #dependencies: Dependencies;
  readonly #removed: ReadonlySet<Entity>;

  constructor(dependencies: Dependencies, removed: ReadonlySet<Entity>, reach?: Reach) {
    this.#reach = reach;
    this.#dependencies = dependencies;
    this.#removed = removed;
    this.live = new Uint8Array(dependencies.entities.length);
    this.#wanted = new Uint8Array(dependencies.entities.length);
    this.addRoots(dependencies.pinned);
  }

  addRoots(roots: readonly Entity[]): void {
    let next = this.order.length;
    for (const root of roots) this.#want(root);
    for (; next < this.order.length; next++) {
      const entity = this.order[next];
      // Members may be needed without being named: by position, or to implement an interface.
      const hasMembers = holdsMembers(entity.definitions[0]);
      // Locals are among the usual roots, but not among those of a `Reach`.
      const keepsAll = hasMembers ? !onlyAddsMethods(entity) : isAnonymous(entity) || !!this.#reach;
      for (const child of entity.children) {
        if (
          this.#wanted[child.id] || keepsAll && !(hasMembers && this.#reach?.mustBeNamed(child))
        ) {
          this.#want(child);
        }
      }
      for (const name of entity.uses) this.#use(name);
    }
  }

  #use(name: Name): void {
    if (this.used.has(name)) return;
    this.used.add(name);
    for (const entity of this.#waiting.get(name) ?? []) this.#want(entity);
    for (const { node } of name.definitions) {
      const entity = this.#dependencies.at(node);
      if (!entity) continue;
      // A variant is used without its type's name.
      if (entity.parent?.definitions[0]?.role === "enum") this.#want(entity.parent);
      this.#want(entity);
    }
  }

  #want(entity: Entity): void {
    if (this.live[entity.id] || this.#removed.has(entity)) return;
    this.#wanted[entity.id] = 1;
    if (entity.parent && !this.live[entity.parent.id]) return;
    const lacking = this.#reach?.needs(entity).find((name) => !this.used.has(name));
    if (lacking) {
      if (!this.#waiting.get(lacking)?.push(entity)) this.#waiting.set(lacking, [entity]);
      return;
    }
    this.live[entity.id] = 1;
    this.order.push(entity);
  }
}
