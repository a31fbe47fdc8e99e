import { GroupTest, Items } from "../group_test.ts";
import { ask, once, type Program } from "../program.ts";
import { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import { movedTo, type State, type Success } from "./state.ts";

const LARGEST_QUOTA = 64;

/**
 * Joins the successes of a round, which were each tested alone. The smallest is always kept, and a
 * group test adds as many of the others as go together with it.
 */
export function* merge(state: State, successes: readonly Success[]): Program<State> {
  const others = successes.toSorted((a, b) =>
    compareSizes(b.question.draft.size, a.question.draft.size)
  );
  let kept = others.pop()!;
  let hadConflict = false;
  const test = new GroupTest(Items.alike(others.length));
  for (const group of test) {
    const question = yield* once(() => union(kept, others.slice(...group)));
    const answer = question && (yield* ask({ question, chance: hadConflict ? 0.5 : 0.85 }));
    if (question && answer?.verdict === "interesting") {
      kept = { question, hints: answer.hints };
      test.pass();
    } else hadConflict = true;
  }
  yield;
  const quota = hadConflict ? state.quota / 2 : state.quota + successes.length / 2;
  return { ...movedTo(state, kept), quota: Math.min(LARGEST_QUOTA, Math.max(1, quota)) };
}

function union(kept: Success, added: readonly Success[]): Question | undefined {
  const parts = [kept, ...added].map(({ question }) => question);
  const { revision, size } = kept.question.draft;
  const draft = revision.draft(parts.flatMap((part) => part.draft.changes));
  if (!draft || compareSizes(draft.size, size) >= 0) return undefined;
  return new Question("merge", draft, {
    credits: parts.flatMap((part) => part.credits),
    isCosmetic: parts.every((part) => part.isCosmetic),
  });
}
