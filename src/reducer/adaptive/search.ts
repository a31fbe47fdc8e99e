import { layoutChanges } from "../../passes/finish/layout.ts";
import type { SearchSetup } from "../catalog.ts";
import { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import { compareSizes } from "../size.ts";
import type { Next } from "../step.ts";
import { attemptsOn } from "./attempts.ts";
import { Memory } from "./memory.ts";
import type { Effort } from "./patience.ts";
import { Planner } from "./plan.ts";
import { Proposals } from "./proposals.ts";
import { movedTo, type Plan, type State, type Then, untilFixpoint } from "./rounds.ts";

const FIRST_QUOTA = 4;
const LARGEST_LAYOUT_BYTES = 1024 * 1024;

/** The default search: rounds of the most promising attempts, with no restarts. */
export function adaptiveSearch(start: Revision, setup: SearchSetup): Next {
  const { selection: { passes }, options: { effort = "normal", keepFiles = false } } = setup;
  const toolkit = { passes, faults: setup.faults, keepsFiles: keepFiles };
  const state = {
    proposals: new Proposals(start, setup.hints, toolkit),
    memory: new Memory(),
    quota: FIRST_QUOTA,
    toBeat: start.size,
  };
  // Going through the fixpoint of normal effort is what makes `max` never larger.
  const firstEffort = effort === "max" ? "normal" : effort;
  const end: Then = (last) =>
    effort === "max" ? finish(last, "max", setup, () => undefined) : undefined;
  return untilFixpoint(
    state,
    ({ proposals, memory }) => new Planner(proposals, memory, firstEffort).structural(),
    (reduced) => finish(reduced, firstEffort, setup, end),
  );
}

/**
 * Tidies the text and then tries everything on it, until that finds nothing. The last tests thus
 * run on the very bytes that the user gets, which makes those a local minimum.
 */
function finish(state: State, effort: Effort, setup: SearchSetup, then: Then): Next {
  const plan: Plan = ({ proposals, memory }) => new Planner(proposals, memory, effort).thorough();
  return tidy(
    state,
    setup,
    (tidied) =>
      untilFixpoint(
        tidied,
        plan,
        (last) => last.toBeat === tidied.toBeat ? then(last) : finish(last, effort, setup, then),
      ),
  );
}

/** Lays the text out. If that is unwanted or loses the failure, squeezes its blanks instead. */
function tidy(state: State, { selection, options, faults }: SearchSetup, then: Then): Next {
  const { revision, document } = state.proposals;
  if (revision.size.bytes > LARGEST_LAYOUT_BYTES) return then(state);
  // Blanks are worth a search only when they are to stay out; otherwise they get one try.
  const squeeze: Plan = ({ proposals, memory }) =>
    [...attemptsOn(proposals.at("finish"), memory)]
      .filter(({ basis }) => options.minify ? basis !== "retry" : basis === "first");
  const draft = selection.has("layout")
    ? faults.guard("layout", () => revision.draft(layoutChanges(document)))
    : undefined;
  if (!draft) return untilFixpoint(state, squeeze, then);
  if (!draft.edits.length) return then(state);
  const question = new Question("layout", draft, 0.9, { role: "layout", isCosmetic: true });
  return {
    question,
    after: ({ verdict, hints }) => () => {
      if (verdict !== "interesting") return untilFixpoint(state, squeeze, then);
      const toBeat = compareSizes(draft.size, state.toBeat) < 0 ? draft.size : state.toBeat;
      return then({
        ...movedTo(state, { question, hints }),
        memory: state.memory.onNewText(),
        toBeat,
      });
    },
  };
}
