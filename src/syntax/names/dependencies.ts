import { type Definition, holdsMembers, isParameter } from "./definitions.ts";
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
  /** The defined names that it uses outside its children. */
  readonly uses: Set<Name>;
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
    this.roots = this.entities.filter((entity) => !this.#isReferenced(entity) && !isPinned(entity));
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
    const marking = new Marking(this, new Set(removed));
    marking.addRoots(this.roots);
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

  #unmarked({ live }: Marking): Node[] {
    const dead = new Set<Node>();
    for (const { id, node, parent } of this.entities) {
      if (!live[id] && (!parent || live[parent.id])) dead.add(node);
    }
    for (const namespace of [...this.#namespaces].reverse()) {
      const members = membersOf(namespace)?.children ?? [];
      if (!members.length || !members.every((member) => dead.has(member))) continue;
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
      if (!defines && name.definitions.length) owner?.uses.add(name);
    }
  }

  #isReferenced(entity: Entity): boolean {
    const isUsed = ({ definitions }: Entity): boolean =>
      definitions.some((own) => this.#names.outsideUses(this.#names.of(own)).length > 0);
    return isUsed(entity) ||
      (entity.definitions[0]?.role === "enum" && entity.children.some(isUsed));
  }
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
  readonly #wanted: Uint8Array;
  readonly #used = new Set<Name>();
  readonly #dependencies: Dependencies;
  readonly #removed: ReadonlySet<Entity>;

  constructor(dependencies: Dependencies, removed: ReadonlySet<Entity>) {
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
      const keepsAll = holdsMembers(entity.definitions[0]);
      for (const child of entity.children) {
        if (keepsAll || this.#wanted[child.id]) this.#want(child);
      }
      for (const name of entity.uses) this.#use(name);
    }
  }

  #use(name: Name): void {
    if (this.#used.has(name)) return;
    this.#used.add(name);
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
    this.live[entity.id] = 1;
    this.order.push(entity);
  }
}
