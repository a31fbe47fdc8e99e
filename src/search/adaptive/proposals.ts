import type { Document } from "../../edit/document.ts";
import type { Change, Pass, Proposal, Stage } from "../../edit/pass.ts";
import { withRepairs } from "../../edit/repairs.ts";
import type { Outlook } from "../../model/event.ts";
import type { Hints } from "../../model/hints.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Faults } from "../faults.ts";
import type { Group } from "../group_test.ts";
import { type Breakage, type Fate, fateOf } from "../model/breakage.ts";
import type { TokenRuns } from "../model/token_runs.ts";
import { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import { breaksRules } from "../validity/strict_rules.ts";
import { isTooLargeToParse, LARGE_BYTES } from "./limits.ts";
import { TrackedProposal } from "./tracked_proposal.ts";

/** What stays the same for a whole search. */
export interface Toolkit {
  readonly passes: readonly Pass[];
  readonly faults: Faults;
  readonly tokenRuns: TokenRuns;
  readonly keepsFiles: boolean;
  readonly permits?: (change: Change) => boolean;
}

/** A guessed answer and the real one may lead to the same revision, and then share the work. */
const latest = new WeakMap<Revision, Proposals>();

/** What the passes propose for one revision. Each is asked once, however many rounds follow. */
export class Proposals {
  readonly revision: Revision;
  /** There are none if the test is a function, and then a probe would be of no use. */
  readonly hints: Hints | undefined;
  readonly document: Document;
  readonly toolkit: Toolkit;
  readonly #views = new Map<number, Document>();
  readonly #fates = new Map<Breakage, Fate>();
  readonly #known = new Map<string, TrackedProposal[]>();

  constructor(revision: Revision, hints: Hints | undefined, toolkit: Toolkit) {
    this.revision = revision;
    this.hints = hints;
    this.document = revision.document.withHints(
      // Lines are counted in the whole file.
      revision.frame ? hints && { ...hints, positions: [] } : hints,
    );
    this.toolkit = toolkit;
  }

  /** The proposals for a later revision. What a probe has printed carries over. */
  on(revision: Revision, hints: Hints | undefined): Proposals {
    const carried = this.hints && { ...hints, probed: this.hints.probed, unrun: this.hints.unrun };
    const fresh = new Proposals(revision, carried ?? hints, this.toolkit);
    const known = latest.get(revision);
    const isSame = known?.toolkit === this.toolkit &&
      JSON.stringify(known.hints) === JSON.stringify(fresh.hints);
    if (!isSame) latest.set(revision, fresh);
    return isSame ? known : fresh;
  }

  withReports(reports: Hints): Proposals {
    return new Proposals(this.revision, { ...this.hints, ...reports }, this.toolkit);
  }

  /** The proposals of a stage on about `breadth` of the heaviest nodes. */
  at(stage: Stage, breadth: number = Infinity): TrackedProposal[] {
    const key = `${stage} ${breadth}`;
    if (!this.#known.has(key)) {
      const passes = this.toolkit.passes.filter((pass) => (pass.stage ?? "main") === stage);
      this.#known.set(key, passes.flatMap((pass) => this.#of(pass, this.#view(breadth))));
    }
    return this.#known.get(key)!;
  }

  /** No node that this breadth leaves out weighs more than this. It is 0 when none is left out. */
  floor(breadth: number): number {
    return this.toolkit.faults.guard("syntax", () => this.#view(breadth).floor) ?? 0;
  }

  get nodeCount(): number {
    const count = () => this.document.files.reduce((sum, file) => sum + file.nodes.length, 0);
    return this.toolkit.faults.guard("syntax", count) ?? 0;
  }

  /** Whether the names are known by the time that this pass has its turn. */
  hasNames({ stage }: Pass): boolean {
    if (stage !== "coarse" && stage !== "large") return true;
    const { revision } = this;
    return !revision.frame && revision.size.bytes <= LARGE_BYTES && !isTooLargeToParse(revision);
  }

  /** The candidate that changes a group of a proposal's units, if it may be tried. */
  question(pass: Pass, proposal: Proposal, group: Group, outlook?: Outlook): Question | undefined {
    const { faults, keepsFiles, permits } = this.toolkit;
    const emptying = (change: Change): Change => ({ ...change, text: change.text ?? "" });
    const draft = faults.guard(pass.name, () => {
      const own = proposal.change(...group);
      const changes = this.hasNames(pass) ? withRepairs(this.document, own) : own;
      if (permits && !changes.every(permits)) return undefined;
      return this.revision.draft(keepsFiles ? changes.map(emptying) : changes);
    });
    if (!draft?.edits.length) return undefined;
    if (faults.guard("syntax", () => breaksRules(draft, pass.stage))) return undefined;
    const role = proposal.isProbe ? "probe" : "edit";
    return new Question(pass.name, draft, { isCosmetic: pass.isCosmetic, outlook, role });
  }

  fateOf(breakage: Breakage): Fate {
    if (!this.#fates.has(breakage)) this.#fates.set(breakage, fateOf(breakage, this.revision));
    return this.#fates.get(breakage)!;
  }

  /** Whether a file may only go whole: not even the empty change is permitted in it. */
  isFrozen(file: ParsedFile): boolean {
    return this.toolkit.permits?.({ file, start: 0, end: 0, text: "" }) === false;
  }

  #isFutile({ units, change }: Proposal): boolean {
    return !!this.toolkit.permits && units.every(({ file }) => this.isFrozen(file)) &&
      change(0, 1).some(({ text }) => text !== null);
  }

  #view(breadth: number): Document {
    if (!this.#views.has(breadth)) this.#views.set(breadth, this.document.withBreadth(breadth));
    return this.#views.get(breadth)!;
  }

  #of(pass: Pass, view: Document): TrackedProposal[] {
    return this.toolkit.faults.guard(pass.name, () => {
      const open = new Map<string, number[]>();
      const tracked = [];
      for (const proposal of pass.propose(view)) {
        const { units, isProbe, isDetour } = proposal;
        if (!units.length || isProbe && !this.hints) continue;
        if (this.revision.frame && (isProbe || isDetour) || this.#isFutile(proposal)) continue;
        tracked.push(new TrackedProposal(pass, proposal, this.revision, open));
      }
      return tracked;
    }) ?? [];
  }
}
