import type { SearchOptions } from "../../model/search_options.ts";
import { Document } from "../../edit/document.ts";
import { layoutChanges } from "../../passes/finish/layout.ts";
import type { Selection } from "../catalog.ts";
import { Memory } from "./memory.ts";
import { merge } from "./merge.ts";
import { type Effort, type Offer, Planner } from "./plan.ts";
import type { Revision } from "../revision.ts";
import { runRound } from "./round.ts";
import { type Next, Probe } from "../step.ts";

const FIRST_QUOTA = 4;
const LARGEST_QUOTA = 64;
const LARGEST_LAYOUT_BYTES = 1024 * 1024;

interface State {
  readonly planner: Planner;
  readonly memory: Memory;
  /** Grows while successes combine and shrinks when they clash. */
  readonly quota: number;
}

type Plan = (state: State) => Offer[];

/** The default search: rounds of the most promising offers, with no restarts, and then a layout. */
export function adaptiveSearch(
  start: Revision,
  selection: Selection,
  options: SearchOptions,
): Next {
  const { passes } = selection;
  const keepsFiles = options.keepFiles ?? false;

  const untilFixpoint = (state: State, plan: Plan, then: (state: State) => Next): Next => {
    const offers = plan(state);
    if (!offers.length) return then(state);
    const { revision, document } = state.planner;
    return runRound({
      revision,
      document,
      offers,
      quota: state.quota,
      keepsFiles,
      end(lessons, successes) {
        const memory = state.memory.after(lessons);
        if (!successes.length) return untilFixpoint({ ...state, memory }, plan, then);
        return merge(successes, (merged, hadConflict) => {
          const wanted = hadConflict ? state.quota / 2 : state.quota + successes.length / 2;
          const quota = Math.min(LARGEST_QUOTA, Math.max(1, wanted));
          return untilFixpoint(
            { planner: new Planner(merged.result, passes), memory, quota },
            plan,
            then,
          );
        });
      },
    });
  };

  const search = (effort: Effort): Plan => ({ planner, memory }) => planner.plan(memory, effort);

  /** Blanks are worth a search only when they are to stay out; otherwise they get one try. */
  const squeeze: Plan = ({ planner, memory }) =>
    planner.revision.size.bytes > LARGEST_LAYOUT_BYTES ? [] : [...planner.offers("finish", memory)]
      .filter(({ attempt }) => options.minify ? attempt !== "retry" : attempt === "first");

  const finish = (state: State): Next => {
    // The layout starts from the text before the squeeze, whose spacing is the author's.
    const spaced = state.planner.revision;
    return untilFixpoint(state, squeeze, ({ planner }) => {
      const isWanted = selection.has("layout") && spaced.size.bytes <= LARGEST_LAYOUT_BYTES;
      const draft = isWanted ? spaced.draft(layoutChanges(new Document(spaced.parsed))) : undefined;
      if (!draft || (!draft.edits.length && planner.revision === spaced)) return undefined;
      return { probe: new Probe("layout", draft, 0.9, { isLayout: true }), after: () => undefined };
    });
  };

  const state = { planner: new Planner(start, passes), memory: new Memory(), quota: FIRST_QUOTA };
  const effort = options.effort ?? "normal";
  if (effort !== "max") return untilFixpoint(state, search(effort), finish);
  // Going through the fixpoint of normal effort is what makes `max` never larger.
  return untilFixpoint(
    state,
    search("normal"),
    (normal) => untilFixpoint(normal, search("max"), finish),
  );
}
