import type { Change, Pass } from "../edit/pass.ts";
import type { Hints } from "../model/hints.ts";
import type { Manifests } from "../model/manifests.ts";
import type { Origin } from "../model/origin.ts";
import type { PassFault, PassStatistics } from "../model/pass_statistics.ts";
import type { SearchOptions } from "../model/search_options.ts";
import type { Answer, Verdict } from "../model/verdict.ts";
import { argumentListOf } from "../source/argument_list.ts";
import { unedited } from "../source/candidate.ts";
import type { Span } from "../source/edit.ts";
import type { FileSet, SourceFile } from "../source/file_set.ts";
import type { Bookmark } from "./adaptive/bookmark.ts";
import { adaptiveSearch } from "./adaptive/search.ts";
import { selectLanguage, selectPasses } from "./catalog.ts";
import { changeSearch } from "./change/search.ts";
import { classicSearch } from "./classic.ts";
import { Answers } from "./answers.ts";
import { digest } from "./digest.ts";
import { Faults } from "./faults.ts";
import { forecast, type Guesses } from "./forecast.ts";
import { lineOrigins } from "./line_origins.ts";
import type { Weights } from "./model/model.ts";
import type { Question, TestRequest } from "./question.ts";
import { Revision, type SavedRevision } from "./revision.ts";
import { compareSizes } from "./size.ts";
import { Step } from "./step.ts";
import { type Kept, Validity } from "./validity/validity.ts";

export type { TestRequest };

/** Raise this whenever the same verdicts would lead to other requests. */
export const SEARCH_VERSION = 3;

/** Follows the logical run, and may hold it for a while. */
export interface Watch {
  see(session: Session, request: TestRequest, verdict: Verdict): void;
  /** The session has no request for as long as this is so. */
  readonly isPaused: boolean;
}

/** What a session is given besides its options. */
export interface Givens {
  /** The passes of the adaptive strategy. The default is the built-in ones. */
  readonly passes?: readonly Pass[];
  /** What the failing run of the files said. Only a test that has output gives any, even empty ones. */
  readonly hints?: Hints;
  readonly manifests?: Manifests;
  /** The files are lists of changes, as under `--since`. */
  readonly isChange?: boolean;
  /** With it: the test rejects a change that breaks what works at both ends. */
  readonly isGuarded?: boolean;
  /** What may go from the command. Unless the files have such a list, the search adds this one. */
  readonly argumentList?: SourceFile;
  /** How many editors the adaptive strategy may ask for edits at a fixpoint. */
  readonly editors?: number;
  /** The result keeps the layout that its author gave it. */
  readonly keepsLayout?: boolean;
  /** Spares the search the changes that its test is known to refuse. It reads only the change. */
  readonly permits?: (change: Change) => boolean;
  /** What no candidate may lose. One that does is rejected without a request. */
  readonly kept?: Kept;
  readonly watch?: Watch;
  /** The weights of the model, in place of the shipped ones. */
  readonly weights?: Weights;
  /** Where to go on from. It is that of a session with the same files, options and passes. */
  readonly checkpoint?: Checkpoint;
}

/** All of a session as plain data, but for the answers that have come early. */
export interface Checkpoint {
  /** The digest of the files that the session started from. */
  readonly start: string;
  readonly bookmark: Bookmark;
  readonly best: Result<SavedRevision>;
  readonly layout: Result<SavedRevision> | undefined;
  readonly counts: Session["counts"];
  readonly tests: ReadonlyMap<string, number>;
  readonly faults: readonly PassFault[];
  readonly rejected: Answers["rejected"];
}

interface Result<R = Revision> {
  readonly revision: R;
  /** The pass that led to it. */
  readonly pass?: string;
}

/**
 * One reduction, as a pure state machine: ask `next`, run the request, `record` the verdict.
 *
 * The logical run takes verdicts in one fixed order. Verdicts that come early wait until it asks
 * for them, so the result does not depend on how many requests run at once.
 */
export class Session {
  readonly #start: FileSet;
  #step: Step<Bookmark>;
  #best: Result;
  /** An interesting layout of the best, which takes its place at the end. */
  #layout: Result | undefined;
  readonly #counts: Session["counts"];
  readonly #faults = new Faults();
  readonly #tests: Map<string, number>;
  readonly #answers: Answers;
  readonly #validity: Validity;
  readonly #watch: Watch | undefined;
  /** What the run of the latest accepted candidate said. */
  #failure: Hints | undefined;

  /** The files are taken to be interesting as they are. */
  constructor(files: FileSet, options: SearchOptions = {}, givens: Givens = {}) {
    const { passes, hints, manifests, checkpoint } = givens;
    if (givens.keepsLayout) {
      options = { ...options, skipPasses: [...options.skipPasses ?? [], "layout"] };
    }
    const setup = {
      selection: selectPasses(options, passes),
      options,
      faults: this.#faults,
      hints,
      editors: givens.editors,
      permits: givens.permits,
      weights: givens.weights,
    };
    const { argumentList } = givens;
    const all = argumentList && !argumentListOf(files) ? [...files, argumentList] : files;
    const original = Revision.original(all, selectLanguage(options), manifests);
    const restore = ({ revision, pass }: Result<SavedRevision>): Result => (
      { revision: original.restore(revision), pass }
    );
    this.#start = files;
    this.#watch = givens.watch;
    this.#failure = hints;
    this.#best = checkpoint ? restore(checkpoint.best) : { revision: original };
    this.#layout = checkpoint?.layout && restore(checkpoint.layout);
    this.#counts = { consumed: 0, cached: 0, ...checkpoint?.counts };
    this.#tests = new Map(checkpoint?.tests);
    this.#faults.list.push(...checkpoint?.faults ?? []);
    this.#answers = new Answers(checkpoint?.rejected);
    this.#validity = new Validity(original, givens.kept);
    if (givens.isChange) {
      this.#step = Step.first(changeSearch(original, setup, givens.isGuarded));
    } else if (options.strategy === "classic") {
      this.#step = Step.first(classicSearch(original, setup));
    } else this.#step = Step.first(adaptiveSearch(original, setup, checkpoint?.bookmark));
  }

  /** The request that the logical run waits for, or nothing at the fixpoint. */
  next(): TestRequest | undefined {
    while (this.advance());
    return this.#watch?.isPaused ? undefined : this.#step.prompt?.question.request;
  }

  /** What the model knows of the request that `next` has given. The weights are fitted to these. */
  get features(): readonly string[] | undefined {
    return this.#step.prompt?.features;
  }

  /** How likely the search takes that request to be accepted. */
  get chance(): number | undefined {
    return this.#step.prompt?.chance;
  }

  /** Does one bounded piece of the work of `next`, if any is left. */
  advance(): boolean {
    if (this.#watch?.isPaused) return false;
    if (this.#step.isReady) return this.#useAnswer();
    this.#step.work();
    return true;
  }

  /** `next()`, and then the requests likeliest to follow. It is stale after any `record`. */
  *forecast(): Generator<TestRequest> {
    for (const request of this.forecastInPieces()) if (request) yield request;
  }

  /** The same, with an `undefined` after each piece of planning. */
  forecastInPieces(): Generator<TestRequest | undefined> {
    this.next();
    return forecast(this.#step, this.#guesses());
  }

  /**
   * The two answers that the request from `next` may get, the likelier first. `work` does one piece
   * of the planning that would follow, if any is left, and `advance` is then spared it.
   */
  prospects(): { chance: number; work(): boolean }[] {
    const step = this.#step;
    const { question, chance = 0 } = step.prompt ?? {};
    if (!question || question.role === "probe") return [];
    const { acceptance, rejection } = this.#guesses();
    const prospect = (answer: Answer, chance: number) => ({
      chance,
      work(): boolean {
        const following = step.after(answer);
        following.work();
        return !following.isReady;
      },
    });
    return [prospect(acceptance, chance), prospect(rejection, 1 - chance)]
      .sort((a, b) => b.chance - a.chance);
  }

  /** Takes the verdict on any request from `next` or `forecast`, in any order. */
  record(request: TestRequest, verdict: Verdict, hints?: Hints): void {
    this.receive(request, { verdict, hints });
    // Planning can wait until somebody wants a request.
    while ((this.#step.isReady || this.#answers.areWaiting) && this.advance());
  }

  /** The same, but it is left to `advance` to use it. */
  receive(request: TestRequest, answer: Answer): void {
    this.#answers.add(request, answer);
  }

  /** What a new session needs to go on from here. There is one only at the start of a round. */
  checkpoint(): Checkpoint | undefined {
    const bookmark = this.#watch?.isPaused ? undefined : this.#step.save();
    const save = ({ revision, pass }: Result) => ({ revision: revision.save(), pass });
    return bookmark && {
      start: digest(unedited(this.#start)),
      bookmark,
      best: save(this.#best),
      layout: this.#layout && save(this.#layout),
      counts: this.counts,
      tests: new Map(this.#tests),
      faults: [...this.faults],
      rejected: this.#answers.rejected,
    };
  }

  /** The smallest files that were found interesting; at the fixpoint, their layout. */
  get best(): FileSet {
    const { serial, files } = this.#best.revision;
    return serial === 0 ? this.#start : files;
  }

  /** The files that it was given. */
  get start(): FileSet {
    return this.#start;
  }

  get bestPass(): string | undefined {
    return this.#best.pass;
  }

  /** The verdicts that the logical run has used, and the rejections that it has used again. */
  get counts(): { consumed: number; cached: number } {
    return { ...this.#counts };
  }

  get passes(): PassStatistics[] {
    return Array.from(this.#tests, ([name, tests]) => {
      const { accepted = 0, bytesRemoved = 0 } = this.#best.revision.credits.get(name) ?? {};
      return { name, tests, accepted, bytesRemoved };
    });
  }

  /** The first fault of each pass that has thrown, in the order that they came. */
  get faults(): readonly PassFault[] {
    return this.#faults.list;
  }

  /** The spans of the original files that are still in `best`. */
  survivors(): Span[] {
    return this.#best.revision.survivors();
  }

  /** Where in the original files each line of `best` comes from. */
  origins(): Origin[] {
    return lineOrigins(this.#best.revision, this.#start);
  }

  /** The work that follows a guess is kept if even its hints were right. Only places tend to move. */
  #guesses(): Guesses {
    const last = this.#failure;
    const hints = last?.positions?.length ? { ...last, positions: [] } : last;
    return {
      known: (question) =>
        this.#validity.rejection(question) ?? this.#answers.peek(question.request.id),
      acceptance: { verdict: "interesting", hints },
      rejection: { verdict: "uninteresting" },
    };
  }

  /** Goes on to the next step, if the answer is at hand. */
  #useAnswer(): boolean {
    const question = this.#step.prompt?.question;
    if (!question) {
      this.#best = this.#layout ?? this.#best;
      return false;
    }
    const rejection = this.#validity.rejection(question);
    if (rejection) {
      this.#step = this.#step.after(rejection);
      return true;
    }
    const answer = this.#answers.take(question);
    if (!answer) return false;
    if (answer.isRemembered) this.#counts.cached++;
    else if (!question.asks) {
      this.#counts.consumed++;
      this.#tests.set(question.pass, (this.#tests.get(question.pass) ?? 0) + 1);
    }
    if (this.#step.weigh(answer).verdict === "interesting") this.#accept(question, answer);
    else question.dropResult();
    this.#step = this.#step.after(answer);
    this.#watch?.see(this, question.request, answer.verdict);
    return true;
  }

  #accept(question: Question, { hints }: Answer): void {
    const { role, pass } = question;
    if (role === "probe") return;
    this.#failure = hints;
    if (compareSizes(question.wholeSize, this.#best.revision.size) < 0) {
      this.#best = { revision: question.wholeResult, pass };
      this.#layout = undefined;
    } else if (role === "layout") this.#layout = { revision: question.wholeResult, pass };
  }
}
