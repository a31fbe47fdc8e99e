import { Document } from "../../../edit/document.ts";
import type { Hints } from "../../../model/hints.ts";
import type { SourcePiece } from "../../../predicate/failure.ts";
import { baseName } from "../../../predicate/masking/vocabulary.ts";
import type { FileSet } from "../../../source/file_set.ts";
import { Modules } from "../../../syntax/modules/modules.ts";
import { Names } from "../../../syntax/names/names.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { inputsOf, isLoneCall, largestFirst, locate, type Records } from "../inputs.ts";
import { isCode, isCompiled, isTestFile, parsed } from "../project_files.ts";
import { Criterion, type Reach } from "./criterion.ts";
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

  slice(document: Document, reach: Reach): Sliced {
    this.#unread ??= programOf(this.original.filter(isCode).map(parsed)).unreadNames();
    const code = document.files.filter(({ source }) => isCode(source));
    const loaded = this.loaded(document);
    const program = programOf(reach === "all" || reach === "plugins" ? code : loaded, this.#unread);
    const plugins = reach === "plugins" ? code.filter((file) => !loaded.includes(file)) : [];
    const pinned = this.pinned.flatMap((piece) => {
      const file = program.files.find(({ path }) => path === piece.path);
      const found = file && locate(piece, inputsOf(file.source, file));
      return found && outlineOf(file).owners[file.tokenAt(found.records[found.index].start)] || [];
    });
    const criterion = new Criterion(program, document.clues, [
      ...pinned,
      ...plugins.flatMap((file) => outlineOf(file).steps),
    ], reach);
    return { program, criterion, slice: new Slice(program, criterion) };
  }

  /** The lists of records in the original's code that its failure depends on, the longest first. */
  inputs(hints: Hints | undefined): Records[] {
    const document = new Document(this.original.map(parsed), { hints });
    const { slice } = this.slice(document, "imported");
    return [...slice.files].flatMap((file) =>
      inputsOf(file.source, file).filter((records) =>
        !isLoneCall(records) &&
        records.some(({ start }) => slice.needed.has(outlineOf(file).owners[file.tokenAt(start)]!))
      )
    ).sort(largestFirst);
  }

  /** The files of code that the stack or the command names, with all that they import. */
  loaded({ files, clues, sealed }: Document): ParsedFile[] {
    const code = files.filter(({ source }) => isCode(source));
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
