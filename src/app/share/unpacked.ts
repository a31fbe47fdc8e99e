import { extname } from "@std/path";
import type { FileSet } from "../../source/file_set.ts";
import { withoutMarks } from "../../views/embedded.ts";
import { isLegible } from "../views/contents.ts";
import { encodeAll, Layer } from "../views/layers.ts";
import type { Opener } from "../views/opener.ts";
import type { Sample } from "./sample.ts";

/** A sample whose reduced files are decoded, so that the words inside them can be replaced. */
export class Unpacked {
  readonly sample: Sample;
  /** The paths of the decoded files, which are the names of members and are not to be changed. */
  readonly #inner: readonly string[];

  /** `inner` is what the layers make of the reduced files of `packed`. */
  constructor(
    private readonly packed: Sample,
    private readonly layers: readonly Layer[] = [],
    inner: FileSet = packed.files.slice(0, packed.reduced),
  ) {
    this.#inner = inner.map(({ path }) => path);
    const files = inner.map(({ path, bytes }, at) => {
      const owner = this.#ownerOf(at);
      return { path: owner === path ? path : `${owner}/${at}${extname(path)}`, bytes };
    });
    const others = packed.files.slice(packed.reduced);
    this.sample = layers.length
      ? { ...packed, files: [...files, ...others], reduced: files.length }
      : packed;
  }

  /** Opens each file that still shows the failure when it is encoded again. */
  static async of(
    packed: Sample,
    opener: Opener,
    holds: (sample: Sample) => Promise<boolean>,
  ): Promise<Unpacked> {
    let best = new Unpacked(packed);
    let files: FileSet = packed.files.slice(0, packed.reduced);
    const queue = [...files];
    for (const file of queue) {
      search: for (const view of opener.viewsOf(file)) {
        const decodings = await opener.open(file, view, best.layers);
        for (const [choice, decoding] of Array.isArray(decodings) ? decodings.entries() : []) {
          if (isLegible(file, decoding)) break;
          const layer = new Layer([{ file, view: view.name, choice }], [decoding]);
          const next = new Unpacked(packed, [...best.layers, layer], layer.decode(files));
          const sample = await next.pack(next.sample);
          if (!sample || !await holds(sample)) continue;
          [best, files] = [next, layer.decode(files)];
          if (!decoding.isSameFormat) queue.push(...layer.decode([file]));
          break search;
        }
      }
    }
    return best;
  }

  /** The real sample for a changed one. Nothing if it cannot be encoded. */
  async pack(changed: Sample): Promise<Sample | undefined> {
    if (this.layers.length === 0) return changed;
    const inner = this.#inner.map((path, at) => ({ path, bytes: changed.files[at].bytes }));
    const newPaths = new Map(inner.map((_, at) => {
      const owner = this.#ownerOf(at);
      return [owner, changed.files[at].path.split("/", owner.split("/").length).join("/")];
    }));
    const files = (await encodeAll(this.layers, inner))
      ?.map(({ path, bytes }) => ({ path: newPaths.get(path)!, bytes }));
    const others = changed.files.slice(inner.length);
    return files && { ...changed, files: [...files, ...others], reduced: files.length };
  }

  /** All that a changed sample has for a reader: no marks of parts, and the names of members. */
  legible(changed: Sample): Sample {
    if (this.layers.length === 0) return changed;
    const names = this.layers.flatMap(({ decodings }) => decodings)
      .flatMap(({ hasNames, files }) => hasNames ? files : [])
      .map(({ path }) => ({ path, bytes: new Uint8Array() }));
    const files = changed.files.map(({ path, bytes }) => ({ path, bytes: withoutMarks(bytes) }));
    return { ...changed, files: [...files, ...names] };
  }

  #ownerOf(at: number): string {
    const path = this.#inner[at];
    return this.packed.files.find((file) => `${path}/`.startsWith(`${file.path}/`))!.path;
  }
}
