import { toByteString } from "../source/byte_string.ts";
import type { Edit, Span } from "../source/edit.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";

// Passes write moved text as new text. This finds where it stood, so that no pass has to say.

/** One step looks through no more bytes than this. What is then left counts as new. */
const EFFORT_BYTES = 2 ** 24;
/** What each search costs besides the text that it looks through. */
const SEARCH_BYTES = 1024;
/** Any match counts in so short a stretch. */
const NEAR_BYTES = 200;
/** A shorter match is taken for chance: in a longer stretch that the edit replaces, and elsewhere. */
const LEAST_BYTES = 3;
const LEAST_FAR_BYTES = 6;
/** A call or an index is no chance, however short. */
const TELLING_START = /^\w{2,}[([]/;
/** Of the other places that the same step changes, so many are looked at before all the text. */
const MOST_CUTS = 16;
const TOKEN = /[\w\x80-\xff]+|[^ \t\r\n]/g;
const WORD = /[\w\x80-\xff]/;

/** Some bytes of an edit's text, and where they stood before it, if anywhere. */
export interface TracedRun {
  readonly length: number;
  readonly from?: Span;
}

/** Traces the texts of one step's edits to the files that they are edits of. */
export class TextTracer {
  readonly #far: Span[];
  #effort = EFFORT_BYTES;

  constructor(private readonly files: readonly ParsedFile[], edits: readonly Edit[]) {
    const cuts = edits.filter(({ start, end }) => end - start >= LEAST_FAR_BYTES)
      .sort((a, b) => b.end - b.start - (a.end - a.start)).slice(0, MOST_CUTS);
    this.#far = [...cuts, ...files.map(({ size }, file) => ({ file, start: 0, end: size }))];
  }

  /** Runs that make up the whole of the edit's text. Each is the longest match that can be found. */
  *trace(edit: Edit, bytes: Uint8Array): Generator<TracedRun> {
    const text = this.#effort > 0 ? toByteString(bytes) : "";
    let [done, near] = [0, [edit] as Span[]];
    for (const { index, 0: token } of text.matchAll(TOKEN)) {
      if (index < done) continue;
      if (this.#effort <= 0) break;
      const from = this.#longest(text, index, token.length, near) ??
        this.#assigned(text, index, token);
      if (!from) continue;
      if (index > done) yield { length: index - done };
      yield { length: from.end - from.start, from };
      done = index + from.end - from.start;
      near = [this.#lineAfter(from), edit];
    }
    if (done < bytes.length) yield { length: bytes.length - done };
  }

  /** A variable that a pass binds to an observed value goes with the user's own assignment to it. */
  #assigned(text: string, at: number, word: string): Span | undefined {
    const isBound = word.length >= LEAST_BYTES &&
      /^=[^=]/.test(text.slice(at + word.length, at + word.length + 2));
    const found = isBound && this.#longest(`${word} =`, 0, word.length + 2, this.#far);
    return found ? { ...found, end: found.start + word.length } : undefined;
  }

  /** Where a text goes on after a gap, such as a parameter that became an argument. */
  #lineAfter({ file, end }: Span): Span {
    const rest = this.files[file].text.slice(end, end + NEAR_BYTES);
    return { file, start: end, end: end + /^\s*[^\n]*/.exec(rest)![0].length };
  }

  /** Of equally long matches, the first wins. */
  #longest(text: string, at: number, least: number, near: readonly Span[]): Span | undefined {
    let best: Span | undefined;
    for (const span of near) {
      const isShort = span.end - span.start <= NEAR_BYTES;
      best = this.#longer(text, at, Math.max(least, isShort ? 1 : LEAST_BYTES), span, best);
    }
    const phrase = TELLING_START.exec(text.slice(at, at + LEAST_FAR_BYTES))?.[0].length;
    const leastFar = Math.max(least + 1, phrase ?? LEAST_FAR_BYTES);
    for (const span of this.#far) best = this.#longer(text, at, leastFar, span, best);
    return best;
  }

  #longer(text: string, at: number, least: number, span: Span, best?: Span): Span | undefined {
    let wanted = Math.max(least, best ? best.end - best.start + 1 : 0);
    if (at + wanted > text.length) return best;
    if ((this.#effort -= span.end - span.start + SEARCH_BYTES) < 0) return best;
    const pool = this.files[span.file].text.slice(span.start, span.end);
    for (let found = -1; at + wanted <= text.length;) {
      if ((found = pool.indexOf(text.slice(at, at + wanted), found + 1)) < 0) break;
      let length = wanted;
      while (at + length < text.length && text[at + length] === pool[found + length]) length++;
      if ((this.#effort -= length) < 0) break;
      while (length && (splitsWord(text, at + length) || splitsWord(pool, found + length))) {
        length--;
      }
      if (length < wanted || splitsWord(pool, found)) continue;
      best = { file: span.file, start: span.start + found, end: span.start + found + length };
      wanted = length + 1;
    }
    return best;
  }
}

function splitsWord(text: string, at: number): boolean {
  return WORD.test(text[at - 1] ?? "") && WORD.test(text[at] ?? "");
}
