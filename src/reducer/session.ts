import type { Pass } from "../edit/pass.ts";
import type { Hints } from "../model/hints.ts";
import type { PassFault, PassStatistics } from "../model/pass_statistics.ts";
import type { SearchOptions } from "../model/search_options.ts";
import type { Answer, Verdict } from "../model/verdict.ts";
import { candidateFiles } from "../source/candidate.ts";
import type { Span } from "../source/edit.ts";
import { type FileSet, sameFiles } from "../source/file_set.ts";
import { adaptiveSearch } from "./adaptive/search.ts";
import { selectLanguage, selectPasses } from "./catalog.ts";
import { classicSearch } from "./classic.ts";
import { Faults } from "./faults.ts";
import { forecast } from "./forecast.ts";
import type { Question, Request } from "./question.ts";
import { Revision } from "./revision.ts";
import { compareSizes } from "./size.ts";
import { LazyStep } from "./step.ts";

export type { Request };

/** Raise this whenever the same verdicts would lead to other requests. */
export const SEARCH_VERSION = 2;

/** What a session is given besides its options. */
export interface Givens {
  /** The passes of the adaptive strategy. The default is the built-in ones. */
  readonly passes?: readonly Pass[];
  /** What the failing run of the files said. Only a test that has output gives any, even empty ones. */
  readonly hints?: Hints;
}

/** An answer that came before the logical run asked for it. */
interface Early extends Answer {
  /** An acceptance keeps its request, since no digest alone may accept anything. */
  readonly accepted?: Request;
}

const REJECTED: Answer = { verdict: "uninteresting" };

/**
 * One reduction, as a pure state machine: ask `next`, run the request, `record` the verdict.
 *
 * The logical run takes verdicts in one fixed order. Verdicts that come early wait until it asks
 * for them, so the result does not depend on how many requests run at once.
 */
export class Session {
  #step: LazyStep;
  #best: Revision;
  #bestPass: string | undefined;
  /** An interesting layout of the best, which takes its place at the end. */
  #layout: Question | undefined;
  #consumed = 0;
  #cached = 0;
  readonly #faults = new Faults();
  readonly #tests = new Map<string, number>();
  readonly #rejected = new Set<string>();
  readonly #early = new Map<string, Early>();

  /** The files are taken to be interesting as they are. */
  constructor(files: FileSet, options: SearchOptions = {}, { passes, hints }: Givens = {}) {
    const setup = {
      selection: selectPasses(options, passes),
      options,
      faults: this.#faults,
      hints,
    };
    const original = this.#best = Revision.original(files, selectLanguage(options));
    const search = options.strategy === "classic" ? classicSearch : adaptiveSearch;
    this.#step = new LazyStep(() => search(original, setup));
  }

  /** The request that the logical run waits for, or nothing at the fixpoint. */
  next(): Request | undefined {
    this.#catchUp();
    return this.#step.question?.request;
  }

  /** `next()`, and then the requests likeliest to follow. It is stale after any `record`. */
  forecast(): Generator<Request> {
    this.#catchUp();
    return forecast(this.#step, (id) => this.#rejected.has(id) ? REJECTED : this.#early.get(id));
  }

  /** Takes the verdict on any request from `next` or `forecast`, in any order. */
  record(request: Request, verdict: Verdict, hints?: Hints): void {
    if (this.#rejected.has(request.id)) return;
    const accepted = verdict === "interesting" ? request : undefined;
    this.#early.set(request.id, { verdict, hints, accepted });
    this.#catchUp(false);
  }

  /** The smallest files that were found interesting; at the fixpoint, their layout. */
  get best(): FileSet {
    return this.#best.files;
  }

  get bestPass(): string | undefined {
    return this.#bestPass;
  }

  /** The verdicts that the logical run has used, and the rejections that it has used again. */
  get counts(): { consumed: number; cached: number } {
    return { consumed: this.#consumed, cached: this.#cached };
  }

  get passes(): PassStatistics[] {
    return Array.from(this.#tests, ([name, tests]) => {
      const { accepted = 0, bytesRemoved = 0 } = this.#best.credits.get(name) ?? {};
      return { name, tests, accepted, bytesRemoved };
    });
  }

  /** The first fault of each pass that has thrown, in the order that they came. */
  get faults(): readonly PassFault[] {
    return this.#faults.list;
  }

  /** The spans of the original files that are still in `best`. */
  survivors(): Span[] {
    return this.#best.survivors();
  }

  /** Uses every verdict that is at hand. Planning can wait until somebody wants a request. */
  #catchUp(plans = true): void {
    while (plans || this.#step.isReady || this.#early.size) {
      const { question } = this.#step;
      if (!question) return this.#layout && this.#moveTo(this.#layout);
      const answer = this.#takeAnswer(question);
      if (!answer) return;
      if (answer.verdict === "interesting") this.#accept(question);
      this.#step = this.#step.after(answer);
    }
  }

  #takeAnswer(question: Question): Answer | undefined {
    const { request, pass } = question;
    if (this.#rejected.has(request.id)) {
      this.#cached++;
      return REJECTED;
    }
    const early = this.#early.get(request.id);
    if (!early) return undefined;
    this.#early.delete(request.id);
    const { verdict, hints, accepted } = early;
    if (accepted && accepted !== request) {
      if (!sameFiles(candidateFiles(accepted.candidate), question.result.files)) return undefined;
    }
    if (verdict === "uninteresting") this.#rejected.add(request.id);
    this.#consumed++;
    this.#tests.set(pass, (this.#tests.get(pass) ?? 0) + 1);
    return { verdict, hints };
  }

  #accept(question: Question): void {
    const { role, draft } = question;
    if (role === "probe") return;
    if (compareSizes(draft.size, this.#best.size) < 0) this.#moveTo(question);
    else if (role === "layout") this.#layout = question;
  }

  #moveTo({ result, pass, draft }: Question): void {
    this.#best = result;
    this.#bestPass = pass;
    this.#layout = undefined;
    // Guesses that the run has left far behind would keep their large bases in memory.
    for (const [id, { accepted }] of this.#early) {
      if (accepted && accepted.bytes > 2 * draft.revision.size.bytes) this.#early.delete(id);
    }
  }
}
