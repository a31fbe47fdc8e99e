import type { SearchOptions } from "../../model/search_options.ts";
import { looksBinary } from "../../report/safe_text.ts";
import { hasKeepRegion } from "../../search/keep_regions.ts";
import { ARGUMENT_LIST } from "../../source/argument_list.ts";
import { type FileSet, type SourceFile, totalBytes } from "../../source/file_set.ts";
import { foldersOf } from "../../views/members.ts";
import type { Decoding, Programs, View } from "../../views/view.ts";
import { VIEWS } from "../../views/views.ts";
import { LIMITS } from "../../workspace/listing/manifest.ts";
import { isSecretFile } from "../../workspace/listing/secret_files.ts";
import { withDatabase } from "./databases.ts";
import { isViewError, isWithin, Layer, type Opening } from "./layers.ts";
import { isText } from "./weight.ts";

export const MOST_DEPTH = 6;
/** One deflate stream expands at most 1,032 times, so only a nested bomb gets past that. */
const EXPANSION = { factor: 1032, slack: 16 * 2 ** 20 };

/** The most bytes that may be decoded from these real files, in all layers together. */
export function roomFor(files: FileSet): number {
  return Math.min(LIMITS.fileBytes, EXPANSION.slack + EXPANSION.factor * totalBytes(files));
}

/** Finds the views of files, and opens them within the limits. */
export class Opener {
  readonly #claims = new WeakMap<SourceFile, readonly View[]>();

  /** `own` is the view of `--decode`, which goes before the others. */
  constructor(
    private readonly options: SearchOptions,
    private readonly programs?: Programs,
    private readonly own?: View,
  ) {}

  viewsOf(file: SourceFile): readonly View[] {
    if (!this.#claims.has(file)) {
      const own = this.own?.claims(file) ? [this.own] : [];
      const mayOpen = !this.options.noViews && file.path !== ARGUMENT_LIST;
      const builtIn = mayOpen ? VIEWS.filter((view) => view.claims(file)) : [];
      this.#claims.set(
        file,
        builtIn.length && this.#isMeantAsText(file) ? own : [...own, ...builtIn],
      );
    }
    return this.#claims.get(file)!;
  }

  named(name: string): View | undefined {
    return [this.own, ...VIEWS].find((view) => view?.name === name);
  }

  /** The decodings of a file within these layers, or else why it has none. */
  async open(file: SourceFile, view: View, layers: readonly Layer[]): Promise<Decoding[] | string> {
    const around = layers.filter(({ openings }) =>
      openings.some((opening) => isWithin(file.path, opening.file.path))
    );
    if (around.length >= MOST_DEPTH) return `it is nested more than ${MOST_DEPTH} deep`;
    const held = layers.flatMap(({ decodings }) => decodings.map(({ files }) => totalBytes(files)));
    const opened = [...layers.flatMap(({ openings }) => openings.map(({ file }) => file)), file];
    const paths = new Set(opened.map(({ path }) => path));
    const real = opened.filter(({ path }) => !foldersOf(path).some((outer) => paths.has(outer)));
    const room = held.reduce((left, bytes) => left - bytes, roomFor(real));
    const decodings = await this.decode(file, view, room);
    if (typeof decodings === "string") return decodings;
    return [...decodings.flatMap(withoutSecretFiles), ...decodings];
  }

  /** The view's own decodings, without the check of depth or a variant that lacks secret files. */
  async decode(file: SourceFile, view: View, room: number): Promise<Decoding[] | string> {
    const { programs } = this;
    try {
      return await view.open(file, { room, programs, withDatabase: programs && withDatabase });
    } catch (error) {
      if (!isViewError(error)) throw error;
      return error.message;
    }
  }

  /** The layers of a stored stage, unless a program that they need is gone. */
  async reopen(stored: readonly (readonly Opening[])[]): Promise<Layer[] | undefined> {
    const layers: Layer[] = [];
    for (const openings of stored) {
      const decodings: Decoding[] = [];
      for (const { file, view: name, choice } of openings) {
        const view = this.named(name);
        const all = view && await this.open(file, view, layers);
        if (!Array.isArray(all) || !all[choice]) return undefined;
        decodings.push(all[choice]);
      }
      layers.push(new Layer(openings, decodings));
    }
    return layers;
  }

  /** With `--language` or a keep region, the user means the text as it is, so it is not decoded. */
  #isMeantAsText(file: SourceFile): boolean {
    return isText(file) && (this.options.language !== undefined || hasKeepRegion(file));
  }
}

/** Whether a file may be reduced through a view, be it a built-in one or the user's. */
export function isEncoded(file: SourceFile): boolean {
  return looksBinary(file.bytes) || VIEWS.some((view) => view.claims(file));
}

export function isSecret({ path, bytes }: SourceFile): boolean {
  return isSecretFile(path, () => bytes);
}

/** The decoding without its secret files, if it has any. It is tried first. */
function withoutSecretFiles(decoding: Decoding): Decoding[] {
  const files = decoding.files.filter((file) => !isSecret(file));
  return files.length > 0 && files.length < decoding.files.length ? [{ ...decoding, files }] : [];
}
