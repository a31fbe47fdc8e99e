import { layoutChanges } from "../../passes/finish/layout.ts";
import type { SearchSetup } from "../catalog.ts";
import { ask, once, type Program } from "../program.ts";
import { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import { attemptsOn } from "./attempts.ts";
import { onNewText } from "./history.ts";
import { isTooLargeToParse } from "./limits.ts";
import { firstOf, type Planner } from "./plan.ts";
import { runRounds } from "./round.ts";
import { movedTo, type State } from "./state.ts";

/** Lays the text out. If that is unwanted or loses the failure, squeezes its blanks instead. */
export function* tidy(state: State, { selection, options, faults }: SearchSetup): Program<State> {
  const { revision, document } = state.proposals;
  if (isTooLargeToParse(revision)) return state;
  const question = yield* once(() => {
    const draft = selection.has("layout") &&
      faults.guard("layout", () => revision.draft(layoutChanges(document)));
    return draft && new Question("layout", draft, { role: "layout", isCosmetic: true });
  });
  if (question) {
    const { edits, size } = question.draft;
    if (!edits.length) return state;
    const { verdict, hints } = yield* ask({ question, chance: 0.9 });
    yield;
    if (verdict === "interesting") {
      const toBeat = compareSizes(size, state.toBeat) < 0 ? size : state.toBeat;
      return { ...movedTo(state, { question, hints }), history: onNewText(state.history), toBeat };
    }
  }
  // Blanks are worth a search only when they are to stay out; otherwise they get one try.
  const squeezing: Planner = (now) =>
    firstOf(
      attemptsOn(now.proposals.at("finish"), now, () => false)
        .filter(({ basis }) => options.minify || basis === "first"),
    );
  return yield* runRounds(state, squeezing);
}
