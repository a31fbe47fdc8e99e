import type { Answer } from "../model/verdict.ts";
import { candidateFiles } from "../source/candidate.ts";
import { type FileSet, sameFiles, totalBytes } from "../source/file_set.ts";
import type { Question, TestRequest } from "./question.ts";

/** At least so many of the latest rejections are remembered, and at most twice as many. */
const REJECTIONS = 10_000;
/** Answers to wrong guesses are never asked for, so the oldest go to stay within this room. */
const EARLY_ROOM = { answers: 4096, bytes: 16 * 2 ** 20 };

export const REJECTED_BEFORE: Answer = { verdict: "uninteresting" };

/** An answer that came before the logical run asked for it. */
interface Early extends Answer {
  /** An acceptance keeps its request, since no digest alone may accept anything. */
  readonly accepted?: TestRequest;
}

/** The answers that a session has at hand, in bounded memory. To forget one only costs a test. */
export class Answers {
  #older: ReadonlySet<string>;
  #newer: Set<string>;
  readonly #early = new Map<string, Early>();

  constructor([older, newer]: Answers["rejected"] = []) {
    this.#older = new Set(older);
    this.#newer = new Set(newer);
  }

  /** The rejections that the logical run has used, as the constructor takes them. */
  get rejected(): readonly (readonly string[])[] {
    return [[...this.#older], [...this.#newer]];
  }

  get areWaiting(): boolean {
    return this.#early.size > 0;
  }

  add(request: TestRequest, answer: Answer): void {
    if (this.#isRejected(request.id)) return;
    const accepted = answer.verdict === "interesting" ? request : undefined;
    this.#early.set(request.id, { ...answer, accepted });
    if (this.#early.size > EARLY_ROOM.answers) this.#early.delete(this.#early.keys().next().value!);
    if (accepted) this.#releaseBases(accepted.candidate.base);
  }

  peek(id: string): Answer | undefined {
    return this.#isRejected(id) ? REJECTED_BEFORE : this.#early.get(id);
  }

  /** Gives the logical run its answer, if that has come. */
  take(question: Question): Answer | undefined {
    const { request } = question;
    if (this.#isRejected(request.id)) return REJECTED_BEFORE;
    const early = this.#early.get(request.id);
    if (!early) return undefined;
    this.#early.delete(request.id);
    const { verdict, hints, accepted } = early;
    if (accepted && accepted !== request) {
      const tested = candidateFiles(accepted.candidate);
      if (!sameFiles(tested, question.wholeResult.files)) return undefined;
    }
    if (verdict === "uninteresting" && this.#newer.add(request.id).size === REJECTIONS) {
      [this.#older, this.#newer] = [this.#newer, new Set()];
    }
    return { verdict, hints };
  }

  #isRejected(id: string): boolean {
    return this.#newer.has(id) || this.#older.has(id);
  }

  /** An acceptance holds all the files that it is an edit of. Those of the last two always stay. */
  #releaseBases(latest: FileSet): void {
    const held = new Set([latest]);
    let bytes = 0;
    for (const [id, { accepted }] of [...this.#early].reverse()) {
      const base = accepted?.candidate.base;
      if (!base || held.has(base)) continue;
      if (bytes > EARLY_ROOM.bytes) this.#early.delete(id);
      else if (held.add(base)) bytes += totalBytes(base);
    }
  }
}
