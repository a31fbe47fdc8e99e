import { Document } from "../../../edit/document.ts";
import type { Hints } from "../../../model/hints.ts";
import type { SourcePiece } from "../../../predicate/failure.ts";
import { baseName } from "../../../predicate/masking/vocabulary.ts";
import type { FileSet } from "../../../source/file_set.ts";
import { Modules } from "../../../syntax/modules/modules.ts";
import { Names } from "../../../syntax/names/names.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { inputsOf, locate, type Records } from "../inputs.ts";
import { isCode, isCompiled, isTestFile, parsed } from "../project_files.ts";
import { Criterion } from "./criterion.ts";
import type { Sliced } from "./cuts.ts";
import { outlineOf } from "./outline.ts";
import { Program } from "./program.ts";
import { Slice } from "./slice.ts";

/** Slices the revisions of one program. A slice depends only on the revision and the original. */
export class Slicer {
  #unread: ReadonlySet<string> | undefined;

  constructor(
    private readonly original: FileSet,
    private readonly command: readonly string[],
    private readonly pinned: readonly SourcePiece[] = [],
  ) {}

  /** A `narrow` slice takes it that only imported files are loaded, and that a stack has no gaps. */
  slice(document: Document, isNarrow: boolean): Sliced {
    this.#unread ??= programOf(this.original.filter(isCode).map(parsed)).unreadNames();
    const code = document.files.filter(({ source }) => isCode(source));
    const program = programOf(isNarrow ? this.#loaded(code, document) : code, this.#unread);
    const pinned = this.pinned.flatMap((piece) => {
      const file = program.files.find(({ path }) => path === piece.path);
      const found = file && locate(piece, inputsOf(file.source, file));
      return found && outlineOf(file).owners[file.tokenAt(found.records[found.index].start)] || [];
    });
    const criterion = new Criterion(program, document.clues, pinned, isNarrow);
    return { program, criterion, slice: new Slice(program, criterion) };
  }

  /** The lists of records in the original's code that its failure depends on, the longest first. */
  inputs(hints: Hints | undefined): Records[] {
    const document = new Document(this.original.map(parsed), { hints });
    const { slice } = this.slice(document, true);
    const size = (records: Records) =>
      records.reduce((sum, { start, end }) => sum + end - start, 0);
    return [...slice.files].flatMap((file) =>
      inputsOf(file.source, file).filter((records) =>
        records.some(({ start }) => slice.needed.has(outlineOf(file).owners[file.tokenAt(start)]!))
      )
    ).sort((a, b) => size(b) - size(a));
  }

  #loaded(code: readonly ParsedFile[], { files, clues, sealed }: Document): ParsedFile[] {
    const texts = [...this.command, ...(sealed?.files ?? []).map(({ text }) => text)];
    const starts = code.filter((file) =>
      clues.spots.some((spot) => spot.file === file) ||
      texts.some((text) => text.includes(baseName(file.path))) ||
      isCompiled(file) && !file.language.profile.hasFileScope && !isTestFile(file.path)
    );
    const loaded = new Modules(files).closure(starts);
    return starts.length ? code.filter((file) => loaded.has(file)) : [...code];
  }
}

function programOf(code: readonly ParsedFile[], unread?: ReadonlySet<string>): Program {
  return new Program(code, new Names(code), new Modules(code), unread);
}
