import type { PassStatistics } from "../model/pass_statistics.ts";
import type { SearchOptions } from "../model/search_options.ts";
import type { Verdict } from "../model/verdict.ts";
import { candidateFiles } from "../source/candidate.ts";
import type { Span } from "../source/edit.ts";
import { type FileSet, sameFiles } from "../source/file_set.ts";
import { adaptiveSearch } from "./adaptive/search.ts";
import { Branch, type Request, requestFor } from "./branch.ts";
import { selectLanguage, selectPasses } from "./catalog.ts";
import { classicSearch } from "./classic.ts";
import { forecast } from "./forecast.ts";
import { Revision } from "./revision.ts";
import { compareSizes } from "./size.ts";
import type { Probe } from "./step.ts";

export type { Request };

/** Raise this whenever the same verdicts would lead to other requests. */
export const SEARCH_VERSION = 1;

/**
 * One reduction, as a pure state machine: ask `next`, run the request, `record` the verdict.
 *
 * The logical run takes verdicts in one fixed order. Verdicts that come early wait until it asks
 * for them, so the result does not depend on how many requests run at once.
 */
export class Session {
  #branch: Branch;
  #best: Revision;
  #bestPass: string | undefined;
  #consumed = 0;
  #cached = 0;
  readonly #tests = new Map<string, number>();
  readonly #rejected = new Set<string>();
  /** An acceptance keeps its request, since no digest alone may accept anything. */
  readonly #early = new Map<string, Request | "uninteresting" | "timeout">();

  /** The files are taken to be interesting as they are. */
  constructor(files: FileSet, options: SearchOptions = {}) {
    const passes = selectPasses(options);
    const original = this.#best = Revision.original(files, selectLanguage(options));
    const search = options.strategy === "classic" ? classicSearch : adaptiveSearch;
    this.#branch = new Branch(() => search(original, passes, options));
  }

  /** The request that the logical run waits for, or nothing at the fixpoint. */
  next(): Request | undefined {
    this.#catchUp();
    const step = this.#branch.step;
    return step && requestFor(step.probe);
  }

  /** `next()`, and then the requests likeliest to follow. It is stale after any `record`. */
  forecast(): Generator<Request> {
    this.#catchUp();
    return forecast(this.#branch, (id) => {
      const early = this.#early.get(id);
      return this.#rejected.has(id) ? false : early && typeof early !== "string";
    });
  }

  /** Takes the verdict on any request from `next` or `forecast`, in any order. */
  record(request: Request, verdict: Verdict): void {
    if (this.#rejected.has(request.id)) return;
    this.#early.set(request.id, verdict === "interesting" ? request : verdict);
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

  /** The spans of the original files that are still in `best`. */
  survivors(): Span[] {
    return this.#best.survivors();
  }

  /** Uses every verdict that is at hand. Planning can wait until somebody wants a request. */
  #catchUp(plans = true): void {
    while (plans || this.#branch.isReady || this.#early.size) {
      const probe = this.#branch.step?.probe;
      const interesting = probe && this.#takeVerdict(probe);
      if (interesting === undefined) return;
      if (interesting) this.#accept(probe!);
      this.#branch = this.#branch.after(interesting);
    }
  }

  #takeVerdict(probe: Probe): boolean | undefined {
    const request = requestFor(probe);
    if (this.#rejected.has(request.id)) {
      this.#cached++;
      return false;
    }
    const early = this.#early.get(request.id);
    if (early === undefined) return undefined;
    this.#early.delete(request.id);
    const isAccepted = typeof early !== "string";
    if (isAccepted && early !== request) {
      if (!sameFiles(candidateFiles(early.candidate), probe.result.files)) return undefined;
    }
    if (early === "uninteresting") this.#rejected.add(request.id);
    this.#consumed++;
    this.#tests.set(probe.pass, (this.#tests.get(probe.pass) ?? 0) + 1);
    return isAccepted;
  }

  #accept(probe: Probe): void {
    if (!probe.isLayout && compareSizes(probe.draft.size, this.#best.size) >= 0) return;
    this.#best = probe.result;
    this.#bestPass = probe.pass;
    // Guesses that the run has left far behind would keep their large bases in memory.
    for (const [id, early] of this.#early) {
      const isLeftBehind = typeof early !== "string" &&
        early.bytes > 2 * probe.draft.revision.size.bytes;
      if (isLeftBehind) this.#early.delete(id);
    }
  }
}
