import { concat } from "@std/bytes/concat";
import { Document } from "../edit/document.ts";
import type { Change, Place } from "../edit/pass.ts";
import type { Manifests } from "../model/manifests.ts";
import { ARGUMENT_LIST } from "../source/argument_list.ts";
import { type Candidate, candidateParts } from "../source/candidate.ts";
import type { Edit, Span } from "../source/edit.ts";
import type { FileSet } from "../source/file_set.ts";
import { firstIndex } from "../source/first_index.ts";
import { type CopiedRun, OriginMap, type Tracer } from "../source/origin_map.ts";
import { isUtf8, splitsCharacter } from "../source/utf8.ts";
import { languagesOf } from "../syntax/languages.ts";
import type { Elsewhere } from "../syntax/names/names.ts";
import { ParsedFile } from "../syntax/parsed_file.ts";
import type { Profile } from "../syntax/profile.ts";
import { compose } from "./compose.ts";
import { outsideKeepRegions } from "./keep_regions.ts";
import { countBytes, type Size } from "./size.ts";
import { TextTracer } from "./trace_text.ts";

/** What ties a file to the original that it came from. */
interface Lineage {
  readonly original: number;
  /** Where that original starts if all of them are laid end to end. */
  readonly offset: number;
  readonly origins: OriginMap;
  readonly hasKeepRegion: boolean;
  readonly isUtf8: boolean;
}

export interface Credit {
  readonly pass: string;
  readonly accepted: number;
  readonly bytesRemoved: number;
}

/** Changes to a revision, made ready to test. */
export interface Draft extends Candidate {
  readonly revision: Revision;
  readonly changes: readonly Change[];
  readonly size: Size;
}

/** What surrounds files that are only a part of the input. */
export interface WindowFrame {
  readonly elsewhere: Elsewhere;
  admit(change: Change): Change;
  wholeSize(size: Size): Size;
  wholeCandidate(candidate: Candidate): { id: string; candidate: Candidate };
  wholeRevision(revision: Revision): Revision;
}

/** What stays the same from one revision to the next. */
interface Setting {
  readonly frame?: WindowFrame;
  readonly manifests?: Manifests;
}

interface Start extends Setting {
  /** Those of the lineages of all the original files. */
  readonly offsets: readonly number[];
  readonly originals: FileSet;
}

/** A revision as plain data. */
export interface SavedRevision
  extends Pick<Revision, "size" | "generation" | "serial" | "credits"> {
  readonly files: readonly { original: number; bytes: Uint8Array; origins: Float64Array }[];
}

function isReal({ path }: ParsedFile): boolean {
  return path !== ARGUMENT_LIST;
}

/** One state of the files, with where each byte came from. It never changes. */
export class Revision {
  readonly files: FileSet;
  readonly parsed: readonly ParsedFile[];
  readonly size: Size;
  /** How many revisions came before, not counting the cosmetic ones. */
  readonly generation: number;
  /** The same, counting all. */
  readonly serial: number;
  /** What each pass has done towards this revision. */
  readonly credits: ReadonlyMap<string, Credit>;
  readonly frame: WindowFrame | undefined;
  readonly #setting: Start;
  readonly #lineages: readonly Lineage[];
  readonly #indexes: ReadonlyMap<ParsedFile, number>;
  #document: Document | undefined;

  private constructor(
    parsed: ParsedFile[],
    lineages: Lineage[],
    size: Size,
    [generation, serial]: [number, number],
    credits: ReadonlyMap<string, Credit>,
    setting: Start,
  ) {
    this.files = parsed.map((file) => file.source);
    this.parsed = parsed;
    this.size = size;
    this.generation = generation;
    this.serial = serial;
    this.credits = credits;
    this.frame = setting.frame;
    this.#setting = setting;
    this.#lineages = lineages;
    this.#indexes = new Map(parsed.map((file, index) => [file, index]));
  }

  static original(files: FileSet, language?: string | Profile, manifests?: Manifests): Revision {
    const languages = languagesOf(files, language);
    return Revision.of(files.map((file, at) => new ParsedFile(file, languages[at])), { manifests });
  }

  /** The start of a search. */
  static of(parsed: ParsedFile[], setting: Setting = {}): Revision {
    const size = { solid: 0, files: parsed.filter(isReal).length, bytes: 0, byteSum: 0 };
    const lineages = parsed.map((file, original) => {
      const offset = size.bytes + original;
      countBytes(size, file.source.bytes, 1, file.isBinary);
      const hasKeepRegion = file.text.includes("mbr:keep-begin");
      const origins = OriginMap.identity(file.size, offset);
      return { original, offset, origins, hasKeepRegion, isUtf8: isUtf8(file.source.bytes) };
    });
    return new Revision(parsed, lineages, size, [0, 0], new Map(), {
      ...setting,
      offsets: lineages.map(({ offset }) => offset),
      originals: parsed.map(({ source }) => source),
    });
  }

  get document(): Document {
    const { manifests } = this.#setting;
    return this.#document ??= new Document(this.parsed.filter((file) => !this.isSealed(file)), {
      sealed: manifests &&
        { ...manifests, files: this.parsed.filter(({ path }) => manifests.paths.has(path)) },
      argumentList: this.parsed.find((file) => !isReal(file)),
      originOf: (place) => this.originOf(place),
      originalOf: (file) =>
        this.#setting.originals[this.#lineages[this.#indexes.get(file)!].original].bytes,
      elsewhere: this.frame?.elsewhere,
    });
  }

  isSealed({ path }: ParsedFile): boolean {
    return path === ARGUMENT_LIST || (this.#setting.manifests?.paths.has(path) ?? false);
  }

  /** A number for where a place starts that other edits do not change. It keeps places in order. */
  originOf({ file, start, end }: Place): number {
    const { offset, origins } = this.#lineages[this.#indexes.get(file)!];
    // The very start of a file stands for the file, whatever is cut from it.
    return offset + (end === 0 ? 0 : origins.origin(start));
  }

  /** The same for its last byte. */
  originOfLast({ file, start, end }: Place): number {
    return this.originOf({ file, start: Math.max(start, end - 1), end });
  }

  /** The byte that has this origin, if it is still here. */
  placeOf(origin: number): Place | undefined {
    const lineages = this.#lineages;
    const file = this.parsed[firstIndex(lineages.length, (at) => lineages[at].offset > origin) - 1];
    const byteAt = (start: number): Place => ({ file, start, end: start + 1 });
    const start = file && firstIndex(file.size, (at) => this.originOf(byteAt(at)) >= origin);
    return start < file?.size && this.originOf(byteAt(start)) === origin
      ? byteAt(start)
      : undefined;
  }

  /** Gives nothing for changes that touch a keep region, break a character or leave no file. */
  draft(proposed: readonly Change[]): Draft | undefined {
    const indexOf = (file: ParsedFile): number => this.#indexes.get(file)!;
    const isGuarded = proposed.some(({ file }) => this.#lineages[indexOf(file)].hasKeepRegion);
    const { frame } = this;
    const admitted = frame ? proposed.map((change) => frame.admit(change)) : proposed;
    const changes = isGuarded ? outsideKeepRegions(admitted) : admitted;
    if (!changes) return undefined;
    const edits = compose(changes, indexOf);
    if (edits.some((edit) => this.#breaksCharacter(edit))) return undefined;
    const size = { ...this.size };
    for (const { file, start, end, text } of edits) {
      const { source, isBinary } = this.parsed[file];
      countBytes(size, source.bytes.subarray(start, end), -1, isBinary);
      if (text) countBytes(size, text, 1, isBinary);
      else size.files--;
    }
    if (!(frame?.wholeSize(size) ?? size).files) return undefined;
    return { revision: this, base: this.files, edits, changes, size };
  }

  after(
    draft: Candidate & { size: Size },
    earned: readonly Credit[],
    isCosmetic: boolean,
  ): Revision {
    const parsed: ParsedFile[] = [];
    const lineages: Lineage[] = [];
    // The whole input traces a window's edits, once they reach it.
    const trace = this.frame || isCosmetic ? undefined : this.#tracer(draft.edits);
    let index = 0;
    for (const { original, edits, chunks } of candidateParts(draft)) {
      while (this.files[index] !== original) index++;
      const file = this.parsed[index];
      const lineage = this.#lineages[index];
      const source = edits.length ? { path: file.path, bytes: concat(chunks) } : undefined;
      parsed.push(source ? new ParsedFile(source, file.language, file.newline) : file);
      const origins = source ? lineage.origins.after(edits, isCosmetic, trace) : lineage.origins;
      lineages.push(source ? { ...lineage, origins } : lineage);
    }
    const credits = new Map(this.credits);
    for (const { pass, accepted, bytesRemoved } of earned) {
      const before = credits.get(pass) ?? { accepted: 0, bytesRemoved: 0 };
      credits.set(pass, {
        pass,
        accepted: before.accepted + accepted,
        bytesRemoved: before.bytesRemoved + bytesRemoved,
      });
    }
    const generation = this.generation + (isCosmetic ? 0 : 1);
    return new Revision(
      parsed,
      lineages,
      draft.size,
      [generation, this.serial + 1],
      credits,
      this.#setting,
    );
  }

  /** The spans of the original files that are still here. */
  survivors(): Span[] {
    return this.#lineages.slice(0, this.size.files).flatMap(({ origins }) =>
      Array.from(origins.survivors(), ({ start, end }) => {
        const { file, offset } = this.#inOriginal(start);
        return { file, start: offset, end: offset + end - start };
      })
    );
  }

  /** Where in the original files a byte comes from, and whether it is no mere stand-in for that. */
  sourceOf(file: number, at: number): { file: number; offset: number; isKept: boolean } {
    const { offset, isKept } = this.#lineages[file].origins.source(at);
    return { ...this.#inOriginal(offset), isKept };
  }

  copiedRuns(file: number): Iterable<CopiedRun> {
    return this.#lineages[file].origins.copiedRuns();
  }

  save(): SavedRevision {
    const { size, generation, serial, credits } = this;
    const files = this.#lineages.map(({ original, origins }, at) => (
      { original, bytes: this.files[at].bytes, origins: origins.rows }
    ));
    return { files, size, generation, serial, credits };
  }

  /** A saved revision of the search that starts from this one. */
  restore({ files, size, generation, serial, credits }: SavedRevision): Revision {
    if (serial === 0) return this;
    const parsed = files.map(({ original, bytes }) => {
      const { path, language, newline } = this.parsed[original];
      return new ParsedFile({ path, bytes }, language, newline);
    });
    const lineages = files.map(({ original, bytes, origins }) => (
      { ...this.#lineages[original], origins: new OriginMap(origins, bytes.length) }
    ));
    return new Revision(parsed, lineages, size, [generation, serial], credits, this.#setting);
  }

  #inOriginal(offset: number): { file: number; offset: number } {
    const { offsets } = this.#setting;
    const file = firstIndex(offsets.length, (at) => offsets[at] > offset) - 1;
    return { file, offset: offset - offsets[file] };
  }

  #tracer(edits: readonly Edit[]): Tracer {
    const { parsed } = this;
    const lineages = this.#lineages;
    let tracer: TextTracer | undefined;
    return function* (edit, text) {
      for (const { length, from } of (tracer ??= new TextTracer(parsed, edits)).trace(edit, text)) {
        yield* from ? lineages[from.file].origins.sources(from.start, from.end) : [length];
      }
    };
  }

  #breaksCharacter({ file, start, end, text }: Edit): boolean {
    const { source: { bytes }, isBinary } = this.parsed[file];
    const isValid = this.#lineages[file].isUtf8;
    if (isBinary && !isValid) return false;
    return splitsCharacter(bytes, start) || splitsCharacter(bytes, end) ||
      (isValid && !!text?.length && !isUtf8(text));
  }
}
