import { Dependencies } from "../syntax/names/dependencies.ts";
import { type Name, Names } from "../syntax/names/names.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { tokenWeights } from "../syntax/names/weights.ts";

/** What is worked out once for a set of files, whatever the breadth. */
interface Analysis {
  names?: Names;
  dependencies?: Dependencies;
  weights?: Map<ParsedFile, Float64Array>;
}

/** The files as passes see them. Nothing is parsed until a pass asks. */
export class Document {
  readonly files: readonly ParsedFile[];
  readonly #breadth: number;
  readonly #analysis: Analysis;
  #view: { nodes: Node[]; floor: number } | undefined;

  /** With a `breadth`, passes see only about so many of the heaviest nodes. */
  constructor(files: readonly ParsedFile[], breadth: number = Infinity, analysis: Analysis = {}) {
    this.files = files;
    this.#breadth = breadth;
    this.#analysis = analysis;
  }

  withBreadth(breadth: number): Document {
    return new Document(this.files, breadth, this.#analysis);
  }

  get isAnalysed(): boolean {
    return this.#analysis.names !== undefined;
  }

  get names(): Names {
    return this.#analysis.names ??= new Names(this.files);
  }

  get dependencies(): Dependencies {
    return this.#analysis.dependencies ??= new Dependencies(this.files, this.names);
  }

  /** The nodes worth a look, parents first and in the order of the text. */
  get nodes(): readonly Node[] {
    return (this.#view ??= this.#heaviest()).nodes;
  }

  /** No node that was left out weighs more than this. It is 0 when none was. */
  get floor(): number {
    return (this.#view ??= this.#heaviest()).floor;
  }

  /** The defined names that are worth a look. */
  get definedNames(): Name[] {
    const { floor, names } = this;
    return names.defined.filter(({ definitions }) =>
      definitions.some(({ node }) => this.weight(node) > floor)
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
    const sums = weights.get(file)!;
    return sums[last] - sums[first];
  }

  #heaviest(): { nodes: Node[]; floor: number } {
    const all = this.files.flatMap((file) => file.nodes);
    if (all.length <= this.#breadth) return { nodes: all, floor: 0 };
    const weights = new Float64Array(all.length);
    for (let at = 0; at < all.length; at++) weights[at] = this.weight(all[at]);
    const floor = weights.toSorted()[all.length - this.#breadth - 1];
    return { nodes: all.filter((_, at) => weights[at] > floor), floor };
  }
}
