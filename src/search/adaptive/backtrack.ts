// An input may hold its failure several times over, and the search keeps whichever instance its
// early cuts happen to leave. Another may have a smaller form.

import type { Place } from "../../edit/pass.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { ask, call, once, type Program } from "../program.ts";
import type { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import { isSmaller, reduceOnTrial } from "./escape.ts";
import { FULLY_SEEN_BYTES } from "./limits.ts";
import { structural } from "./plan.ts";
import { Proposals } from "./proposals.ts";
import type { Effort, Milestone, State } from "./state.ts";

/** The search goes back to a revision this many times as large as its result, or to its first. */
const DISTANCE = 6;
/** A result shorter than this has too little left to gain. */
const LEAST_BYTES = 20;
/** The most tests that going back may take, and the most parts of the result that are left out. */
const LIMITS: Record<Effort, { tests: number; parts: number }> = {
  quick: { tests: 0, parts: 0 },
  normal: { tests: 96, parts: 6 },
  max: { tests: 768, parts: 24 },
};

/** Notes the revision if it is small, and at most half of the one that was noted last. */
export function withMilestone(state: State): State {
  const { milestones, tests, proposals: { revision, revision: { frame, size } } } = state;
  const last = milestones.at(-1)?.revision.size.solid ?? Infinity;
  const isDue = !frame && size.bytes <= FULLY_SEEN_BYTES && size.solid < last / 2;
  return isDue ? { ...state, milestones: [...milestones, { revision, tests }] } : state;
}

/**
 * Deletes a part of the result from an earlier revision. If that still fails, other code can play
 * the part, and it is reduced on trial. Where no other code can, this costs one test for each part.
 */
export function* backtrack(home: State): Program<State> {
  const { tests, parts } = LIMITS[home.effort];
  const earlier = milestoneOf(home, 2 * tests);
  const questions = yield* once(() => earlier ? exclusions(home, earlier.revision, parts) : []);
  let state = home;
  for (const question of questions) {
    const testsLeft = home.tests + tests - state.tests;
    // A trial is of no use unless it can get to its end.
    if (testsLeft < tests / 2) break;
    const { verdict, hints } = yield* ask({ question, chance: 0.1 });
    state = { ...state, tests: state.tests + 1 };
    if (verdict !== "interesting") continue;
    state = yield* call(reduceOnTrial, state, { question, hints }, structural, testsLeft);
    if (isSmaller(state, home)) return { ...state, tidiedAt: undefined, level: 0 };
  }
  return { ...state, backtrackedAt: home.toBeat };
}

/** There is none if the way from it took more than so many tests, since a second would too. */
function milestoneOf(
  { milestones, toBeat: { solid }, tests }: State,
  mostTests: number,
): Milestone | undefined {
  const far = milestones.findLast(({ revision }) => revision.size.solid >= DISTANCE * solid);
  const earlier = far ?? milestones[0];
  const isOfUse = earlier && solid >= LEAST_BYTES && earlier.revision.size.solid >= 2 * solid &&
    tests - earlier.tests <= mostTests;
  return isOfUse ? earlier : undefined;
}

/** The earlier revision without each of the heaviest items of the result that hold no statement. */
function exclusions({ proposals }: State, earlier: Revision, count: number): Question[] {
  const { revision, document, toolkit } = proposals;
  const items = toolkit.faults.guard(
    "syntax",
    () =>
      document.heaviest(document.nodes.filter(isLeaf), count)
        .flatMap((leaf) => counterpart(leaf, revision, earlier) ?? []),
  );
  const before = new Proposals(earlier, undefined, toolkit);
  return [...new Set(items)].flatMap((item) => deletionOf(item, before) ?? []);
}

/** It must be one that a pass proposes, since a run may forbid some, as one that keeps the cause does. */
function deletionOf({ file, start, end }: Place, proposals: Proposals): Question | undefined {
  for (const { pass, proposal } of proposals.at("main")) {
    if (!pass.discards || pass.invents) continue;
    const at = proposal.units.findIndex((unit) =>
      unit.file === file && unit.start === start && unit.end === end
    );
    if (at >= 0) return proposals.question(pass, proposal, [at, at + 1]);
  }
  return undefined;
}

function isLeaf(node: Node): boolean {
  return node.isItem && !node.nearest(({ shape }) => shape === "statement").length;
}

/** The statement or list item of the earlier revision that an item has come from. */
function counterpart(item: Node, now: Revision, earlier: Revision): Node | undefined {
  const { file, file: { tokens }, first, last, shape } = item;
  const nodes = Array.from(tokens.starts.slice(first, last)).flatMap((start) => {
    const place = earlier.placeOf(now.originOf({ file, start, end: start + 1 }));
    const token = place?.file.tokenAt(place.start) ?? Infinity;
    return place && token < place.file.tokens.count ? place.file.nodeAt(token) : [];
  });
  return nodes[0]?.closest((around) =>
    around.isItem && (shape !== "statement" || around.shape === shape) &&
    nodes.every((node) => around.contains(node))
  );
}
