import { EDIT_WITH, type OutsideEdit } from "../../model/outside_edit.ts";
import { Question } from "../question.ts";
import { compareSizes } from "../size.ts";
import type { Next } from "../step.ts";
import type { Effort } from "./patience.ts";
import { Planner } from "./plan.ts";
import type { Success } from "./round.ts";
import { movedTo, type RoundPlan, type State, type Then, untilFixpoint } from "./rounds.ts";

/** How often one editor is asked about the same files. */
const MOST_ATTEMPTS: Record<Effort, number> = { quick: 4, normal: 16, max: 64 };
/** It is left alone after this many attempts in a row that bring nothing new. */
const MOST_IDLE = 3;

interface Turn {
  readonly editor: number;
  readonly attempt: number;
  readonly idle: number;
  /** The ids of the files and of all that has been proposed for them. */
  readonly seen: readonly string[];
}

/**
 * At a fixpoint, asks the user's editors for edits, and reduces each that keeps the failure. With
 * the first that ends smaller it goes on to `then`. If there is none, the search is over.
 */
export function consult(home: State, editors: number, effort: Effort, then: Then): Next {
  const unchanged = editors > 0 && home.proposals.revision.draft([]);
  if (!unchanged) return undefined;

  const ask = ({ editor, attempt, idle, seen }: Turn): Next => {
    if (editor === editors) return undefined;
    if (attempt > MOST_ATTEMPTS[effort] || idle === MOST_IDLE) {
      return ask({ editor: editor + 1, attempt: 1, idle: 0, seen });
    }
    return {
      question: new Question(EDIT_WITH, unchanged, 0, { role: "probe", asks: { editor, attempt } }),
      after: ({ hints }) => () => {
        const question = proposed(home, hints?.edits ?? []);
        const next = { editor, attempt: attempt + 1, idle: idle + 1, seen };
        if (!question || seen.includes(question.request.id)) return ask(next);
        const giveUp = () => ask({ ...next, idle: 0, seen: [...seen, question.request.id] });
        return {
          question,
          after: ({ verdict, hints }) => () =>
            verdict === "interesting"
              ? reduce(home, { question, hints }, effort, then, giveUp)
              : giveUp(),
        };
      },
    };
  };
  const seen = [new Question(EDIT_WITH, unchanged, 0).request.id];
  return ask({ editor: 0, attempt: 1, idle: 0, seen });
}

function proposed({ proposals }: State, edits: readonly OutsideEdit[]): Question | undefined {
  const { revision, document, toolkit: { keepsFiles } } = proposals;
  const files = new Map(document.files.map((file) => [file.path, file]));
  const draft = revision.draft(edits.flatMap(({ path, start, end, text }) => {
    const file = files.get(path);
    return file ? [{ file, start, end, text: keepsFiles ? text ?? "" : text, exact: true }] : [];
  }));
  return draft && new Question(EDIT_WITH, draft, 0.5);
}

/** Reduces an edit until it is smaller than where it began, or can go no further. */
function reduce(home: State, edit: Success, effort: Effort, then: Then, giveUp: () => Next): Next {
  const hasPaid = ({ toBeat }: State) => compareSizes(toBeat, home.toBeat) < 0;
  const plan: RoundPlan = {
    attempts: (state) =>
      hasPaid(state) ? undefined : new Planner(state.proposals, state.memory, effort).thorough(),
  };
  const memory = home.memory.onNewText();
  const start = { ...movedTo(home, edit), memory, toBeat: edit.question.draft.size };
  return untilFixpoint(start, plan, (state) => hasPaid(state) ? then(state) : giveUp());
}
