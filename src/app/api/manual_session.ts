import type { SearchOptions } from "../../model/search_options.ts";
import type { Verdict } from "../../model/verdict.ts";
import { digest } from "../../search/digest.ts";
import { Session as Engine, type TestRequest as EngineRequest } from "../../search/session.ts";
import { candidateFiles } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import { checkOptions } from "./check_options.ts";
import { type Input, openInput, type Reduced } from "./input.ts";
import { warnOfFaults } from "./warn_of_faults.ts";

/** A candidate that a {@linkcode Session} wants a verdict on. */
export interface Request<T> {
  /** Equal for equal candidates. */
  readonly id: string;
  /** The pass that proposed it. */
  readonly pass: string;
  /** The candidate. It is built each time it is read. */
  readonly candidate: T;
}

/**
 * A reduction as a pure state machine, for callers that run the tests themselves. It reads no
 * clock and no file, so the same verdicts always lead to the same requests.
 *
 * @example
 * ```ts
 * import { Session } from "@mbr/reduce";
 * import { assertEquals } from "@std/assert";
 *
 * const session = new Session("f(g(1, bug), 2)", { minify: true });
 * for (let request; (request = session.next());) {
 *   session.record(request, request.candidate.includes("bug") ? "interesting" : "uninteresting");
 * }
 * assertEquals(session.best, "bug");
 * ```
 */
export class Session<T extends Input> {
  readonly #engine: Engine;
  readonly #restore: (files: FileSet) => Reduced<T>;
  readonly #issued = new WeakMap<Request<Reduced<T>>, EngineRequest>();
  #faultsTold = 0;

  /** The input is taken to be interesting as it is. */
  constructor(input: T, options: SearchOptions = {}) {
    checkOptions(options);
    const { files, restore } = openInput(input);
    this.#engine = new Engine(files, options, { kept: { balance: !options.minify } });
    this.#restore = restore;
  }

  /** The request that the search waits for, until it is recorded. There is none at the end. */
  next(): Request<Reduced<T>> | undefined {
    const request = this.#engine.next();
    const { faults } = this.#engine;
    warnOfFaults(faults.slice(this.#faultsTold));
    this.#faultsTold = faults.length;
    return request && this.#issue(request);
  }

  /** `next()`, then the requests likeliest to follow, to test in parallel. A `record` ends its use. */
  *forecast(): Generator<Request<Reduced<T>>> {
    for (const request of this.#engine.forecast()) yield this.#issue(request);
  }

  /** Takes the verdict on any request from `next` or `forecast`, in any order. */
  record(request: Request<Reduced<T>>, verdict: Verdict): void {
    const issued = this.#issued.get(request);
    if (!issued) throw new TypeError("the request is not from this session");
    if (!["interesting", "uninteresting", "timeout"].includes(verdict)) {
      throw new TypeError(
        `a verdict is "interesting", "uninteresting" or "timeout", not ${verdict}`,
      );
    }
    this.#engine.record(issued, verdict);
  }

  /** The best input that was found interesting. */
  get best(): Reduced<T> {
    return this.#restore(this.#engine.best);
  }

  #issue(inner: EngineRequest): Request<Reduced<T>> {
    const restore = this.#restore;
    let id: string | undefined;
    const request = {
      // The engine may name a candidate by the part of a large input that it changes.
      get id() {
        return id ??= digest(inner.candidate);
      },
      pass: inner.pass,
      get candidate() {
        return restore(candidateFiles(inner.candidate));
      },
    };
    this.#issued.set(request, inner);
    return request;
  }
}
