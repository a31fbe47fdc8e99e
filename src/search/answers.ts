import type { RejectionClass } from "../model/hints.ts";
import type { Answer } from "../model/verdict.ts";
import { candidateFiles } from "../source/candidate.ts";
import { type FileSet, sameFiles, totalBytes } from "../source/file_set.ts";
import type { Question, TestRequest } from "./question.ts";

/** At least so many of the latest rejections are remembered, and at most twice as many. */
const REJECTIONS = 10_000;
/** Answers to wrong guesses are never asked for, so the oldest go to stay within this room. */
const EARLY_ROOM = { answers: 4096, bytes: 16 * 2 ** 20 };

/** Of a rejection's hints, only its class is remembered. */
type Rejections = readonly (readonly [id: string, RejectionClass | null])[];

/** An answer that came before the logical run asked for it. */
interface Early extends Answer {
  /** An acceptance keeps its request, since no digest alone may accept anything. */
  readonly accepted?: TestRequest;
}

/** The answers that a session has at hand, in bounded memory. To forget one only costs a test. */
export class Answers {
  #older: ReadonlyMap<string, RejectionClass | null>;
  #newer: Map<string, RejectionClass | null>;
  readonly #early = new Map<string, Early>();

  constructor([older, newer]: Answers["rejected"] = []) {
    this.#older = new Map(older);
    this.#newer = new Map(newer);
  }

  /** The rejections that the logical run has used, as the constructor takes them. */
  get rejected(): readonly Rejections[] {
    return [[...this.#older], [...this.#newer]];
  }

  get areWaiting(): boolean {
    return this.#early.size > 0;
  }

  add(request: TestRequest, answer: Answer): void {
    if (this.#remembered(request.id)) return;
    const accepted = answer.verdict === "interesting" ? request : undefined;
    this.#early.set(request.id, { ...answer, accepted });
    if (this.#early.size > EARLY_ROOM.answers) this.#early.delete(this.#early.keys().next().value!);
    if (accepted) this.#releaseBases(accepted.candidate.base);
  }

  peek(id: string): Answer | undefined {
    return this.#remembered(id) ?? this.#early.get(id);
  }

  /** Gives the logical run its answer, if that has come. */
  take(question: Question): Answer & { isRemembered?: true } | undefined {
    const { request } = question;
    const remembered = this.#remembered(request.id);
    if (remembered) return { ...remembered, isRemembered: true };
    const early = this.#early.get(request.id);
    if (!early) return undefined;
    this.#early.delete(request.id);
    const { verdict, hints, accepted } = early;
    if (accepted && accepted !== request) {
      const tested = candidateFiles(accepted.candidate);
      if (!sameFiles(tested, question.wholeResult.files)) return undefined;
    }
    if (verdict === "uninteresting") this.#newer.set(request.id, hints?.rejection ?? null);
    if (this.#newer.size === REJECTIONS) [this.#older, this.#newer] = [this.#newer, new Map()];
    return { verdict, hints };
  }

  #remembered(id: string): Answer | undefined {
    const rejection = (this.#newer.has(id) ? this.#newer : this.#older).get(id);
    if (rejection === undefined) return undefined;
    return { verdict: "uninteresting", hints: rejection ? { rejection } : undefined };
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
