import { coreOf, type Spot } from "../../edit/clues.ts";
import type { Pass, Proposal } from "../../edit/pass.ts";
import { encloses, sizeOf } from "../../edit/places.ts";
import { firstIndex } from "../../source/first_index.ts";
import { type Group, Items } from "../group_test.ts";
import type { Breakage } from "../model/breakage.ts";
import type { Extent } from "../model/losses.ts";
import type { Revision } from "../revision.ts";
import type { Failure, Trial } from "./history.ts";

const DEEPEST = 16;

/** A proposal on one revision, with the names and sums that the search needs of it. */
export class TrackedProposal {
  readonly kind: string;
  /** The same for all proposals that have the same features. */
  readonly family: string;
  /** The same on every revision that still has this proposal. */
  readonly key: string;
  /** Its units, for the group test. */
  readonly items: Items;
  readonly #gains: Items;

  /** `open` has, by key, where the pass's earlier proposals end. */
  constructor(
    readonly pass: Pass,
    readonly proposal: Proposal,
    private readonly revision: Revision,
    open: Map<string, number[]>,
  ) {
    const { kind, variant = "-", rank = "", label = "", units } = proposal;
    this.kind = `${pass.name} ${kind}`;
    this.family = `${this.kind} ${variant} ${rank}`;
    this.key = `${this.family} ${label}`;
    for (const place of proposal.key) {
      this.key += ` ${revision.originOf(place)}-${revision.originOfLast(place)}`;
    }
    // Lists side by side can share a record, but one inside another would overwrite it.
    const start = revision.originOf(units[0]);
    const around = open.get(this.key)?.filter((end) => end >= start) ?? [];
    const end = revision.originOfLast(units[units.length - 1]);
    open.set(this.key, around.length ? [...around.slice(-DEEPEST), end] : [end]);
    this.key += ` ${around.length}`;
    // An edit that only makes the text plainer still has a little worth.
    const gains = units.map(({ gain }) => Math.max(0.5, gain));
    this.#gains = new Items(gains);
    // A large unit is likelier to be needed than a small one, but not in proportion.
    this.items = new Items(gains.map(Math.sqrt));
  }

  gain(group: Group): number {
    return this.#gains.mass(group);
  }

  /** Names a group of units on this revision alone. */
  groupKey([from, to]: Group): string {
    return `${this.key} ${this.#originOf(from)} ${from} ${to}`;
  }

  extent([from, to]: Group): Extent {
    return {
      from: this.#originOf(from),
      to: this.revision.originOfLast(this.proposal.units[to - 1]),
    };
  }

  lengthOf([first]: Group): number {
    return sizeOf(this.proposal.units[first]);
  }

  /** The units that lie in an extent now. */
  unitsIn({ from, to }: Extent): Group {
    return [
      firstIndex(this.items.count, (unit) => this.#originOf(unit) >= from),
      firstIndex(this.items.count, (unit) => this.#originOf(unit) > to),
    ];
  }

  /** The units whose change would lose a place that the failure names, in order. */
  unitsAt(spots: readonly Spot[]): number[] {
    if (!this.pass.discards) return [];
    const { units, key: [, kept] } = this.proposal;
    const lost = spots.map(coreOf).filter((core) => !kept || !encloses(kept, core));
    if (!lost.length) return [];
    return [...units.keys()].filter((at) => lost.some((core) => encloses(units[at], core)));
  }

  /** The record of an attempt on a group. */
  trial(group: Group, outcome: Failure["outcome"], breakage?: Breakage): Trial {
    const { generation, serial, size: { solid } } = this.revision;
    const { from, to } = this.extent(group);
    const limit = group[1] < this.items.count ? this.#originOf(group[1]) : Infinity;
    // A unit is still the same one after it has lost its first tokens.
    const extent = { from, to: to < limit ? to : this.#originOf(group[1] - 1) };
    // What was skipped may be of use after any change, and costs no test to look at again.
    const when = outcome === "skipped" ? { generation: -1, serial: -1 } : { generation, serial };
    return {
      kind: this.kind,
      proposalKey: this.key,
      groupKey: this.groupKey(group),
      units: group[1] - group[0],
      mass: this.items.mass(group),
      failure: outcome === "accepted"
        ? undefined
        : { ...extent, ...when, outcome, solid, length: this.lengthOf(group), breakage },
    };
  }

  /** Whether a failure still stands for this revision, so that no other try is due. */
  hasFailedHere({ generation, serial }: Failure): boolean {
    const { revision } = this;
    return this.proposal.isEssential
      ? serial === revision.serial
      : generation === revision.generation;
  }

  #originOf(unit: number): number {
    return this.revision.originOf(this.proposal.units[unit]);
  }
}
