import type { Pass, Proposal } from "../passes/pass.ts";
import { firstIndex } from "../source/first_index.ts";
import type { Failure } from "./memory.ts";
import type { Revision } from "./revision.ts";

/** A proposal on one revision, with the names and sums that the search needs of it. */
export class Lead {
  readonly pass: Pass;
  readonly proposal: Proposal;
  readonly kind: string;
  /** The same on every revision that still has this proposal. */
  readonly key: string;
  readonly count: number;
  readonly #revision: Revision;
  readonly #gains: number[] = [0];
  readonly #masses: number[] = [0];

  constructor(pass: Pass, proposal: Proposal, revision: Revision) {
    this.pass = pass;
    this.proposal = proposal;
    this.#revision = revision;
    this.count = proposal.units.length;
    this.kind = `${pass.name} ${proposal.kind}`;
    this.key = `${this.kind} ${proposal.label ?? ""}`;
    for (const place of proposal.key) {
      this.key += ` ${revision.originOf(place)}-${revision.originOfEnd(place)}`;
    }
    for (let index = 0; index < this.count; index++) {
      // An edit that only makes the text plainer still has a little worth.
      const gain = Math.max(0.5, proposal.units[index].gain);
      this.#gains.push(this.#gains[index] + gain);
      // A large unit is likelier to be needed than a small one, but not in proportion.
      this.#masses.push(this.#masses[index] + Math.sqrt(gain));
    }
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

  failure(from: number, to: number): Failure {
    const { units } = this.proposal;
    const revision = this.#revision;
    const last = revision.originOf(units[to - 1]);
    const limit = to < this.count ? revision.originOf(units[to]) : Infinity;
    return {
      from: revision.originOf(units[from]),
      // A unit is still the same one after it has lost its first tokens.
      to: Math.max(last, Math.min(revision.originOfEnd(units[to - 1]), limit) - 1),
      generation: revision.generation,
      solid: revision.size.solid,
    };
  }

  /** The units that lie in a failure now. */
  unitsIn({ from, to }: Failure): [from: number, to: number] {
    const origin = (index: number): number => this.#revision.originOf(this.proposal.units[index]);
    return [
      firstIndex(this.count, (index) => origin(index) >= from),
      firstIndex(this.count, (index) => origin(index) > to),
    ];
  }
}
