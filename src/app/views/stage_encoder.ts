import type { SearchOptions } from "../../model/search_options.ts";
import { realFiles } from "../../source/argument_list.ts";
import { type FileSet, sameFiles, type SourceFile } from "../../source/file_set.ts";
import type { Meter } from "../run/meter.ts";
import { encodeAll, type Layer } from "./layers.ts";
import { isSecret, type Opener } from "./opener.ts";
import { type Stage, withHeld } from "./stage.ts";
import { isText, weightOf } from "./weight.ts";

export interface StageContext {
  readonly original: FileSet;
  readonly options: SearchOptions;
  readonly meter: Meter;
  readonly opener: Opener;
}

/** How the candidates of a stage become real files, and which of them get no test. */
export interface StageEncoder {
  /** The real files for the search's files. Without any, the candidate is rejected untested. */
  encode(files: FileSet, signal?: AbortSignal): Promise<FileSet | undefined>;
  /** Whether these files, which are an edit of `base`, are worth a test. */
  allows(files: FileSet, base: FileSet): Promise<boolean>;
  /** A secret file is open, so no value of a run may reach the search, which could copy it. */
  readonly hidesValues: boolean;
  /** The real files that are the best result now. */
  best(): FileSet;
}

export function encoderOf(
  stage: Stage,
  layers: readonly Layer[],
  { original, options, opener, meter }: StageContext,
): StageEncoder {
  /** Whether a changed file that a view has reduced is still of that format. */
  async function isValid(file: SourceFile, base: FileSet): Promise<boolean> {
    const { reducedBy, isLast } = stage.tried.get(file.path) ?? {};
    const view = reducedBy === undefined ? undefined : opener.named(reducedBy);
    if (!view) return true;
    if (isLast || view.spoils?.(file, base.find(({ path }) => path === file.path)!)) return false;
    if (!view.staysValid) return true;
    const decodings = view.claims(file) && await opener.open(file, view, layers);
    return Array.isArray(decodings) && decodings.length > 0;
  }

  return {
    hidesValues: layers.some(({ decodings }) =>
      decodings.some(({ files }) => files.some(isSecret))
    ),
    best: () => meter.best,
    async encode(seen, signal) {
      const files = await encodeAll(layers, withHeld(stage, seen), signal);
      const losesFile = options.keepFiles && files && realFiles(files).length < original.length;
      return losesFile ? undefined : files;
    },
    async allows(files, base) {
      if (sameFiles(files, base)) return true;
      // The layout of a text was made in its own languages, and is not to be squeezed.
      if (stage.isFinish && base.every(isText) && weightOf(files) >= weightOf(base)) return false;
      const unchanged = new Set(base);
      for (const file of files) {
        if (!unchanged.has(file) && !await isValid(file, base)) return false;
      }
      return true;
    },
  };
}
