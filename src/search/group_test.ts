import { firstIndex } from "../source/first_index.ts";

// Group testing finds the few items of a list that are needed, by testing many at once. A group
// that fails is halved, later half first, so that uses go before definitions. If that half passes,
// the other is known to fail, and is halved in turn with no test.

/** The items from `from` up to `to`. */
export type Group = readonly [from: number, to: number];

/** A group with this many needed items on average fails half the time, which tells the most. */
const NEEDED_PER_GROUP = Math.LN2;

/** A list whose items have masses: an item of twice the mass is twice as likely to be needed. */
export class Items {
  readonly count: number;
  readonly #sums = [0];

  /** `isJoint` tells the items before which a group is better cut than before any other. */
  constructor(masses: readonly number[], private readonly isJoint?: (item: number) => boolean) {
    this.count = masses.length;
    for (let at = 0; at < masses.length; at++) this.#sums.push(this.#sums[at] + masses[at]);
  }

  static alike(count: number): Items {
    return new Items(new Array(count).fill(1));
  }

  mass([from, to]: Group): number {
    return this.#sums[to] - this.#sums[from];
  }

  /** The last part of a group of several, with about this share of its mass. It is never all. */
  tail([from, to]: Group, share: number): Group {
    const sums = this.#sums;
    const wanted = sums[to] - share * this.mass([from, to]);
    const isPast = (at: number) => sums[from + 1 + at] + sums[from + 2 + at] >= 2 * wanted;
    const cut = from + 1 + firstIndex(to - from - 2, isPast);
    for (let distance = 0; this.isJoint && distance < to - from; distance++) {
      for (const at of [cut - distance, cut + distance]) {
        if (from < at && at < to && this.isJoint(at)) return [at, to];
      }
    }
    return [cut, to];
  }

  /** Divides untested items into groups, last first, after so many failures in `examined` mass. */
  *groups([from, to]: Group, failures: number, examined: number): Generator<Group> {
    // One failure is certain in any list that holds the bug, and says little about the rest.
    const wanted = NEEDED_PER_GROUP * examined / (failures - 0.5);
    for (let left = Math.round(this.mass([from, to]) / wanted); from < to; left--) {
      const group: Group = left > 1 && to - from > 1 ? this.tail([from, to], 1 / left) : [from, to];
      yield group;
      to = group[0];
    }
  }
}

/**
 * Tests a whole list, from its last item to its first. Iterate over it, try each group on top of
 * those that have passed, and call `pass` if that works.
 */
export class GroupTest {
  #hasPassed = false;

  constructor(private readonly items: Items) {}

  pass(): void {
    this.#hasPassed = true;
  }

  *[Symbol.iterator](): Generator<Group> {
    const { items } = this;
    for (let end = items.count, needed = 0; end > 0;) {
      let [group]: Iterable<Group> = needed
        ? items.groups([0, end], needed, items.mass([end, items.count]))
        : [[0, end]];
      if (!(yield* this.#passes(group))) {
        while (group[1] - group[0] > 1) {
          const half = items.tail(group, 1 / 2);
          group = (yield* this.#passes(half)) ? [group[0], half[0]] : half;
        }
        needed++;
      }
      end = group[0];
    }
  }

  *#passes(group: Group): Generator<Group, boolean> {
    this.#hasPassed = false;
    yield group;
    return this.#hasPassed;
  }
}
