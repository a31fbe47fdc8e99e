import { extname } from "@std/path";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import type { FileSet } from "../../source/file_set.ts";
import { languageNamed } from "../../syntax/languages.ts";
import { withoutMarks } from "../../views/embedded.ts";
import type { Relabel } from "../../views/view.ts";
import { isLegible } from "../views/contents.ts";
import { encodeAll, isWithin, Layer } from "../views/layers.ts";
import type { Opener } from "../views/opener.ts";
import type { Sample } from "./sample.ts";

/**
 * A sample whose reduced files are decoded, so that the words inside them can be replaced. Each
 * label, such as the name of a member, is a file of the sample too.
 */
export class Unpacked {
  readonly sample: Sample;

  /** `inner` is what the layers make of the reduced files of `packed`. */
  private constructor(
    private readonly packed: Sample,
    private readonly layers: readonly Layer[] = [],
    private readonly inner: FileSet = packed.files.slice(0, packed.reduced),
    private readonly labels: readonly string[] = [],
  ) {
    const files = inner.map(({ path, bytes }, at) => {
      const owner = this.#ownerOf(path);
      return { path: owner === path ? path : `${owner}/${at}${plainExtension(path)}`, bytes };
    });
    for (const label of labels) {
      const owner = layers[0].openings[0].file.path;
      files.push({ path: `${owner}/${files.length}.txt`, bytes: fromByteString(label) });
    }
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
    const queue = [...best.inner];
    for (const file of queue) {
      search: for (const view of opener.viewsOf(file)) {
        const decodings = await opener.open(file, view, best.layers);
        for (const [choice, decoding] of Array.isArray(decodings) ? decodings.entries() : []) {
          if (isLegible(file, decoding)) break;
          const layer = new Layer([{ file, view: view.name, choice }], [decoding]);
          const [layers, inner] = [[...best.layers, layer], layer.decode(best.inner)];
          const next = new Unpacked(packed, layers, inner, await labelsOf(layers, inner));
          const sample = await next.pack(next.sample);
          if (!sample || !await holds(sample)) continue;
          best = next;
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
    const inner = this.inner.map(({ path }, at) => ({ path, bytes: changed.files[at].bytes }));
    const newPaths = new Map(inner.map(({ path }, at) => {
      const owner = this.#ownerOf(path);
      return [owner, changed.files[at].path.split("/", owner.split("/").length).join("/")];
    }));
    const labels = new Map(
      this.labels.map((label, at) => [label, toByteString(changed.files[inner.length + at].bytes)]),
    );
    const layers = relabelled(this.layers, (label) => labels.get(label) ?? label);
    const files = (await encodeAll(layers, inner))
      ?.map(({ path, bytes }) => ({ path: newPaths.get(path)!, bytes }));
    const others = changed.files.slice(this.sample.reduced);
    return files && { ...changed, files: [...files, ...others], reduced: files.length };
  }

  /** A changed sample as a reader sees it, without the marks of parts. */
  legible(changed: Sample): Sample {
    if (this.layers.length === 0) return changed;
    const files = changed.files.map(({ path, bytes }) => ({ path, bytes: withoutMarks(bytes) }));
    return { ...changed, files };
  }

  #ownerOf(path: string): string {
    return this.packed.files.find((file) => isWithin(path, file.path))!.path;
  }
}

/** The extension of a decoded file, if it chooses a language. Any other would count as a word. */
function plainExtension(path: string): string {
  return languageNamed(extname(path).slice(1)) ? extname(path) : "";
}

function relabelled(layers: readonly Layer[], relabel: Relabel): Layer[] {
  return layers.map(({ openings, decodings }) =>
    new Layer(
      openings,
      decodings.map((one) => ({ ...one, encode: one.relabelled?.(relabel) ?? one.encode })),
    )
  );
}

/** The labels that these layers write when they encode some files. */
async function labelsOf(layers: readonly Layer[], files: FileSet): Promise<string[]> {
  const labels = new Set<string>();
  await encodeAll(relabelled(layers, (label) => (labels.add(label), label)), files);
  return [...labels].filter(Boolean);
}
