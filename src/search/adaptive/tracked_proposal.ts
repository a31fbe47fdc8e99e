import { coreOf, type Spot } from "../../edit/clues.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { encloses } from "../../edit/places.ts";
import { firstIndex } from "../../source/first_index.ts";
import type { Extent, FailedRun } from "./memory.ts";
import type { Revision } from "../revision.ts";

const DEEPEST = 16;

/** A proposal on one revision, with the names and sums that the search needs of it. */
export class TrackedProposal {
  readonly pass: Pass;
  readonly proposal: Proposal;
  readonly kind: string;
  /** The same on every revision that still has this proposal. */
  readonly key: string;
  readonly count: number;
  readonly #revision: Revision;
  readonly #gains: number[] = [0];
  readonly #masses: number[] = [0];

  /** `open` has, by key, where the pass's earlier proposals end. */
  constructor(pass: Pass, proposal: Proposal, revision: Revision, open: Map<string, number[]>) {
    this.pass = pass;
    this.proposal = proposal;
    this.#revision = revision;
    this.count = proposal.units.length;
    this.kind = `${pass.name} ${proposal.kind} ${proposal.variant ?? ""} ${proposal.rank ?? 0}`;
    this.key = `${this.kind} ${proposal.label ?? ""}`;
    for (const place of proposal.key) {
      this.key += ` ${revision.originOf(place)}-${revision.originOfLast(place)}`;
    }
    // Lists side by side can share a history, but one inside another would overwrite it.
    const start = revision.originOf(proposal.units[0]);
    const around = open.get(this.key)?.filter((end) => end >= start) ?? [];
    open.set(this.key, [...around.slice(-DEEPEST), revision.originOfLast(proposal.units.at(-1)!)]);
    this.key += ` ${around.length}`;
    for (let index = 0; index < this.count; index++) {
      // An edit that only makes the text plainer still has a little worth.
      const gain = Math.max(0.5, proposal.units[index].gain);
      this.#gains.push(this.#gains[index] + gain);
      // A large unit is likelier to be needed than a small one, but not in proportion.
      this.#masses.push(this.#masses[index] + Math.sqrt(gain));
    }
  }

  /** The units whose change would lose a place that the failure names, in order. */
  unitsAt(spots: readonly Spot[]): number[] {
    if (!this.pass.discards) return [];
    const { units, key: [, kept] } = this.proposal;
    const lost = spots.map(coreOf).filter((core) => !kept || !encloses(kept, core));
    if (!lost.length) return [];
    return [...units.keys()].filter((at) => lost.some((core) => encloses(units[at], core)));
  }

  /** The proposal's other try, now that these names were missed, if it has one. */
  amended(missing: readonly string[]): TrackedProposal | undefined {
    const { amend } = this.proposal;
    const proposal = amend && { ...this.proposal, change: () => amend(missing) };
    return proposal && new TrackedProposal(this.pass, proposal, this.#revision, new Map());
  }

  /** Names a run of units on this revision alone. */
  runKey(from: number, to: number): string {
    return `${this.key} ${this.#revision.originOf(this.proposal.units[from])} ${from} ${to}`;
  }

  gain(from: number, to: number): number {
    return this.#gains[to] - this.#gains[from];
  }

  mass(from: number, to: number): number {
    return this.#masses[to] - this.#masses[from];
  }

  /** The boundary between `from` and `to`, both left out, that is nearest this share of the mass. */
  boundary(from: number, to: number, share: number): number {
    const masses = this.#masses;
    const wanted = masses[from] + share * this.mass(from, to);
    const passed = (offset: number): boolean =>
      masses[from + 1 + offset] + masses[from + 2 + offset] >= 2 * wanted;
    return from + 1 + firstIndex(to - from - 2, passed);
  }

  failure(from: number, to: number, wasTested: boolean, hung: boolean): FailedRun {
    const { units } = this.proposal;
    const revision = this.#revision;
    const last = revision.originOfLast(units[to - 1]);
    const limit = to < this.count ? revision.originOf(units[to]) : Infinity;
    return {
      from: revision.originOf(units[from]),
      // A unit is still the same one after it has lost its first tokens.
      to: last < limit ? last : revision.originOf(units[to - 1]),
      // A change that was not smaller may be so after any other, and costs nothing to look at.
      generation: wasTested ? revision.generation : -1,
      serial: wasTested ? revision.serial : -1,
      solid: revision.size.solid,
      hung,
    };
  }

  /** Whether a failure still stands for this revision, so that no other try is due. */
  hasFailedHere({ generation, serial }: FailedRun): boolean {
    const revision = this.#revision;
    return this.proposal.isEssential
      ? serial === revision.serial
      : generation === revision.generation;
  }

  extent(from: number, to: number): Extent {
    const { units } = this.proposal;
    return {
      from: this.#revision.originOf(units[from]),
      to: this.#revision.originOfLast(units[to - 1]),
    };
  }

  /** The units that lie in a failure now. */
  unitsIn({ from, to }: FailedRun): [from: number, to: number] {
    const origin = (index: number): number => this.#revision.originOf(this.proposal.units[index]);
    return [
      firstIndex(this.count, (index) => origin(index) >= from),
      firstIndex(this.count, (index) => origin(index) > to),
    ];
  }
}
