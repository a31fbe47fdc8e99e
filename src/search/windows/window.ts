import type { Change } from "../../edit/pass.ts";
import { type Candidate, candidateFiles, unedited } from "../../source/candidate.ts";
import type { Edit, Span } from "../../source/edit.ts";
import { findWords } from "../../syntax/names/find_words.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import { digest } from "../digest.ts";
import { Revision, type WindowFrame } from "../revision.ts";
import { shifted, type Size } from "../size.ts";

/**
 * Parts of a large revision, cut out as small files that a search can work on by themselves. The
 * rest stays as it is meanwhile, so a candidate costs only as much as the window holds.
 */
export class Window implements WindowFrame {
  readonly start: Revision;
  readonly #parts: ReadonlyMap<string, Span>;
  readonly #wholes = new WeakMap<Revision, Revision>();
  #name: string | undefined;
  #wordsElsewhere: ReadonlySet<string> | undefined;

  /** There is at most one part of each file. */
  constructor(private readonly whole: Revision, parts: readonly Span[]) {
    const files = parts.map(({ file, start, end }) => {
      const { path, source, language, newline } = whole.parsed[file];
      return new ParsedFile({ path, bytes: source.bytes.subarray(start, end) }, language, newline);
    });
    this.#parts = new Map(parts.map((part) => [whole.files[part.file].path, part]));
    this.start = Revision.of(files, { frame: this });
    this.#wholes.set(this.start, whole);
  }

  /** To remove a file of which the window has only a part is to empty that part. */
  admit(change: Change): Change {
    const part = this.#parts.get(change.file.path);
    const isPart = part && part.end - part.start < this.whole.parsed[part.file].size;
    return change.text === null && isPart ? { ...change, text: "" } : change;
  }

  wholeSize(size: Size): Size {
    return shifted(size, this.start.size, this.whole.size);
  }

  wholeCandidate(candidate: Candidate): { id: string; candidate: Candidate } {
    const texts = new Map(candidateFiles(candidate).map(({ path, bytes }) => [path, bytes]));
    const edits = this.start.files.flatMap(({ path, bytes }): Edit[] => {
      const [part, text = null] = [this.#parts.get(path), texts.get(path)];
      return part && text !== bytes ? [{ ...part, text }] : [];
    });
    this.#name ??= digest(unedited(this.whole.files), JSON.stringify([...this.#parts.values()]));
    return { id: digest(candidate, this.#name), candidate: { base: this.whole.files, edits } };
  }

  wholeRevision(revision: Revision): Revision {
    let whole = this.#wholes.get(revision);
    if (!whole) {
      const size = this.wholeSize(revision.size);
      const draft = { base: this.whole.files, edits: this.#editsTo(revision), size };
      whole = this.whole.after(draft, [...revision.credits.values()], revision.generation === 0);
      this.#wholes.set(revision, whole);
    }
    return whole;
  }

  readonly elsewhere = (words: readonly string[]): ReadonlySet<string> =>
    words.length ? this.#wordsElsewhere ??= this.#findWordsElsewhere() : new Set();

  /** As fine as the search made them, so that the text between them keeps its origins. */
  #editsTo(revision: Revision): Edit[] {
    const indexes = new Map(revision.files.map(({ path }, index) => [path, index]));
    return [...this.#parts].flatMap(([path, part]): Edit[] => {
      const index = indexes.get(path);
      if (index === undefined) return [{ ...part, text: null }];
      const { bytes } = revision.files[index];
      const last = { start: bytes.length, origin: part.end - part.start, length: 0 };
      const edits: Edit[] = [];
      let [before, now] = [0, 0];
      for (const { start, origin, length } of [...revision.copiedRuns(index), last]) {
        if (origin > before || start > now) {
          const text = bytes.subarray(now, start);
          edits.push({ ...part, start: part.start + before, end: part.start + origin, text });
        }
        [before, now] = [origin + length, start + length];
      }
      return edits;
    });
  }

  #findWordsElsewhere(): ReadonlySet<string> {
    const { parsed } = this.start;
    const outside = this.whole.files.flatMap(({ path, bytes }) => {
      const part = this.#parts.get(path);
      return part ? [bytes.subarray(0, part.start), bytes.subarray(part.end)] : [bytes];
    });
    return findWords(parsed.flatMap(({ tokens }) => tokens.texts), outside, parsed[0].language);
  }
}
