import type { Group } from "../group_test.ts";
import { attemptFeatures, proposalFeatures, rounded } from "../model/features.ts";
import type { Prediction } from "../model/model.ts";
import { testsFaults } from "./faulty.ts";
import { type Failure, hangRisk, recordOf, type TrackRecord } from "./history.ts";
import type { State } from "./state.ts";
import type { TrackedProposal } from "./tracked_proposal.ts";

/** A group of a proposal's units, and why it is next. */
interface Choice {
  readonly group: Group;
  /**
   * - `first`: all the units, never tried.
   * - `half`: half of a group that failed.
   * - `rest`: units of which nothing is known.
   * - `retry`: one unit that failed on an earlier revision.
   * - `named`: one unit that holds a place which the failure names.
   * - `beside`: what is left of a group without those.
   */
  readonly basis: "first" | "half" | "rest" | "retry" | "named" | "beside";
  /** Of the group that this is half of, or of the unit that it tries again. */
  readonly failure?: Failure;
}

/** A group of units to change at once, and what trying that is worth. */
export interface Attempt extends Choice, Prediction {
  readonly tracked: TrackedProposal;
  readonly features: readonly string[];
  /** The bytes that a success would save, for the time of one ordinary test. */
  readonly worth: number;
  /** Its chance times its worth. Attempts are tried in this order. */
  readonly score: number;
}

/** What the model makes of all the attempts that have the same features. */
interface Rating {
  readonly features: readonly string[];
  readonly prediction: Prediction;
}

/** A test that hangs is taken to cost as much as this many that end. */
const HANG_COST = 16;
/** A probe has no verdict to learn from. It is taken to be this likely to lead to its gain. */
const PROBE: Prediction = { passing: [1, 1, 0.5], chance: 0.5, streak: 0, hope: 0.5 };

/** All that can be tried with these proposals and has not failed on their revision. */
export function* attemptsOn(
  all: readonly TrackedProposal[],
  state: State,
  isDue: (failure: Failure) => boolean = () => true,
): Generator<Attempt> {
  const { history, proposals: { document: { clues: { spots } } } } = state;
  const isCleared = ({ breakage }: Failure): boolean =>
    !!breakage && state.proposals.fateOf(breakage) === "gone";
  const { justFailed } = history;
  const ratings = new Map<string, Rating>();
  for (const tracked of all) {
    const named = spots.length ? tracked.unitsAt(spots) : [];
    for (const whole of choicesOf(tracked, recordOf(history, tracked.key))) {
      const retried = whole.basis === "retry" && whole.failure;
      const isOwedATest = retried && retried.outcome === "faulty" && testsFaults(state);
      if (
        retried && !isOwedATest &&
        (tracked.hasFailedHere(retried) || !isDue(retried) && !isCleared(retried))
      ) {
        continue;
      }
      for (const choice of retried || !named.length ? [whole] : apartFrom(whole, named)) {
        if (!isOwedATest && justFailed.size && justFailed.has(tracked.groupKey(choice.group))) {
          continue;
        }
        yield rated(tracked, choice, state, ratings);
      }
    }
  }
}

/** The group test of a proposal: the disjoint groups to try next, from the last to the first. */
function* choicesOf(
  tracked: TrackedProposal,
  { failures, cleared }: TrackRecord,
): Generator<Choice> {
  const { items, proposal } = tracked;
  const failed = failures.map((failure) => ({ failure, group: tracked.unitsIn(failure) }))
    .filter(({ group: [from, to] }) => from < to);
  if (!failed.length) {
    const all: Group = [0, items.count];
    if (!proposal.keepsOne) yield { group: all, basis: "first" };
    else if (items.count > 1) yield { group: items.tail(all, 1 / 2), basis: "half" };
    return;
  }
  const examined = failed.reduce((sum, { group }) => sum + items.mass(group), cleared);
  const untested = (stretch: Group) =>
    items.groups(stretch, failed.length, examined).map((group): Choice => ({
      group,
      basis: "rest",
    }));
  let end = items.count;
  for (const { failure, group } of failed.toReversed()) {
    yield* untested([group[1], end]);
    yield group[1] - group[0] > 1
      ? { group: items.tail(group, 1 / 2), basis: "half", failure }
      : { group, basis: "retry", failure };
    end = group[0];
  }
  yield* untested([0, end]);
}

/** Takes the units that the failure names out of a group, since they would fail the others' test. */
function* apartFrom(choice: Choice, named: readonly number[]): Generator<Choice> {
  let [from, to] = choice.group;
  const inside = named.filter((unit) => from <= unit && unit < to);
  if (!inside.length) return yield choice;
  for (const unit of inside.reverse()) {
    if (unit + 1 < to) yield { group: [unit + 1, to], basis: "beside" };
    yield { group: [unit, unit + 1], basis: "named" };
    to = unit;
  }
  if (from < to) yield { group: [from, to], basis: "beside" };
}

function rated(
  tracked: TrackedProposal,
  choice: Choice,
  state: State,
  ratings: Map<string, Rating>,
): Attempt {
  const { group, basis, failure } = choice;
  const { pass, proposal } = tracked;
  const gain = tracked.gain(group);
  const isNew = basis === "retry" && /^(skipped|faulty)$/.test(failure?.outcome ?? "");
  const circumstances = rounded({
    basis: isNew ? "first" : basis,
    failure: isNew ? undefined : failure,
    hasChanged: failure?.length !== tracked.lengthOf(group),
    fate: basis === "retry" && failure?.breakage
      ? state.proposals.fateOf(failure.breakage)
      : undefined,
    units: group[1] - group[0],
    gain,
    isolates: !!pass.isolates,
    size: state.proposals.revision.size.solid,
  });
  const key = `${tracked.family} ${Object.values(circumstances).join()}`;
  let rating = ratings.get(key);
  if (!rating) {
    const features = proposalFeatures(pass, proposal)
      .concat(attemptFeatures(pass.name, proposal.kind, circumstances));
    ratings.set(key, rating = { features, prediction: state.model.predict(features) });
  }
  const { features } = rating;
  const { passing, chance, streak, hope } = proposal.isProbe ? PROBE : rating.prediction;
  const risk = hangRisk(state.history, tracked.kind, () => tracked.extent(group));
  const worth = gain / (1 + HANG_COST * risk);
  const score = chance * worth;
  // Spreading objects here would take longer than all the rest.
  return { group, basis, failure, passing, chance, streak, hope, tracked, features, worth, score };
}
