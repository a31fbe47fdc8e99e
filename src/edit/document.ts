import type { Hints } from "../model/hints.ts";
import type { Manifests } from "../model/manifests.ts";
import { isRigid } from "../syntax/flow/check.ts";
import { Dependencies } from "../syntax/names/dependencies.ts";
import { type DefinedName, type Elsewhere, Names } from "../syntax/names/names.ts";
import { tokenWeights } from "../syntax/names/weights.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Node } from "../syntax/tree/node.ts";
import { type Clues, cluesIn } from "./clues.ts";
import { best } from "./limits.ts";
import type { Place } from "./places.ts";

/** What is worked out once for a set of files, whatever the view. */
interface Analysis {
  names?: Names;
  dependencies?: Dependencies;
  weights?: Map<ParsedFile, Float64Array>;
  /** The nodes that edits of the tree may change. */
  nodes?: readonly Node[];
  /** Their weights, in their order and from the lightest up. */
  ranking?: { weights: Float64Array; sorted: Float64Array };
}

/** Manifests and lock files, which are not among a document's files. */
export interface Sealed extends Omit<Manifests, "paths"> {
  readonly files: readonly ParsedFile[];
}

interface Viewpoint {
  /** Passes see only about so many of the heaviest nodes. */
  readonly breadth?: number;
  readonly hints?: Hints;
  /** For files that are only a part of the input. */
  readonly elsewhere?: Elsewhere;
  readonly sealed?: Sealed;
  readonly argumentList?: ParsedFile;
  readonly originOf?: (place: Place) => number;
  readonly originalOf?: (file: ParsedFile) => Uint8Array;
}

/** The files as passes see them. Nothing is parsed until a pass asks. */
export class Document {
  readonly files: readonly ParsedFile[];
  readonly #viewpoint: Viewpoint;
  readonly #analysis: Analysis;
  #view: { nodes: readonly Node[]; floor: number } | undefined;
  #definedNames: readonly DefinedName[] | undefined;
  #clues: Clues | undefined;

  constructor(files: readonly ParsedFile[], viewpoint: Viewpoint = {}, analysis: Analysis = {}) {
    this.files = files;
    this.#viewpoint = viewpoint;
    this.#analysis = analysis;
  }

  withBreadth(breadth: number): Document {
    return new Document(this.files, { ...this.#viewpoint, breadth }, this.#analysis);
  }

  withHints(hints: Hints | undefined): Document {
    return new Document(this.files, { ...this.#viewpoint, hints }, this.#analysis);
  }

  /** What the failure's output says about these files. A silent test leaves it empty. */
  get clues(): Clues {
    return this.#clues ??= cluesIn(this.files, this.#viewpoint.hints);
  }

  /** A number for where a place starts that stays the same while other text changes. */
  originOf(place: Place): number {
    return this.#viewpoint.originOf?.(place) ?? place.start;
  }

  /** Whether the files are only a window on the input. */
  get isPartial(): boolean {
    return this.#viewpoint.elsewhere !== undefined;
  }

  /** The bytes that a file had when the search began. */
  originalOf(file: ParsedFile): Uint8Array {
    return this.#viewpoint.originalOf?.(file) ?? file.source.bytes;
  }

  get sealed(): Sealed | undefined {
    return this.#viewpoint.sealed;
  }

  /** What may go from the command. It is not among the files either. */
  get argumentList(): ParsedFile | undefined {
    return this.#viewpoint.argumentList;
  }

  get names(): Names {
    return this.#analysis.names ??= new Names(this.files, this.#viewpoint.elsewhere);
  }

  get dependencies(): Dependencies {
    return this.#analysis.dependencies ??= new Dependencies(this.files, this.names);
  }

  /** The nodes worth a look, parents first and in the order of the text. */
  get nodes(): readonly Node[] {
    return (this.#view ??= this.#visible()).nodes;
  }

  /** No node that was left out weighs more than this. It is 0 when none was. */
  get floor(): number {
    return (this.#view ??= this.#visible()).floor;
  }

  /** The defined names that are worth a look. */
  get definedNames(): readonly DefinedName[] {
    const { floor, names } = this;
    return this.#definedNames ??= names.defined.filter(({ definitions }) =>
      definitions.some(({ node }) => this.weight(node) > floor && !isRigid(node))
    );
  }

  get size(): number {
    return this.files.reduce((sum, file) => sum + file.size, 0);
  }

  /** The bytes that removing these tokens should save, with what only they keep alive. */
  weight({ file, first, last }: { file: ParsedFile; first: number; last: number }): number {
    const weights = this.#analysis.weights ??= tokenWeights(
      this.files,
      this.names,
      this.dependencies,
    );
    const sums = weights.get(file);
    return (sums?.[last] ?? 0) - (sums?.[first] ?? 0);
  }

  /** So many of these nodes, the heaviest first. */
  heaviest(nodes: readonly Node[], count: number): Node[] {
    return best(nodes, count, (node) => this.weight(node));
  }

  #visible(): { nodes: readonly Node[]; floor: number } {
    const all = this.#analysis.nodes ??= editableNodes(this.files);
    const { breadth = Infinity } = this.#viewpoint;
    if (all.length <= breadth) return { nodes: all, floor: 0 };
    const { weights, sorted } = this.#analysis.ranking ??= this.#ranking(all);
    const floor = sorted[all.length - breadth - 1] ?? 0;
    return { nodes: all.filter((_, at) => (weights[at] ?? 0) > floor), floor };
  }

  #ranking(nodes: readonly Node[]): NonNullable<Analysis["ranking"]> {
    const weights = new Float64Array(nodes.length);
    nodes.forEach((node, at) => weights[at] = this.weight(node));
    return { weights, sorted: weights.toSorted() };
  }
}

function editableNodes(files: readonly ParsedFile[]): Node[] {
  const nodes: Node[] = [];
  for (const file of files) for (const node of file.nodes) if (!isRigid(node)) nodes.push(node);
  return nodes;
}
