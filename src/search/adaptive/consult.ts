import { EDIT_WITH, type OutsideEdit } from "../../model/outside_edit.ts";
import { ask, call, once, type Program } from "../program.ts";
import { Question } from "../question.ts";
import { isSmaller, reduceOnTrial } from "./escape.ts";
import { thorough } from "./plan.ts";
import type { Effort, State } from "./state.ts";

/** How often one editor is asked about the same files. */
const MOST_ATTEMPTS: Record<Effort, number> = { quick: 4, normal: 16, max: 64 };
/** It is left alone after this many attempts in a row that bring nothing new. */
const MOST_IDLE = 3;

/**
 * Asks the user's editors for edits, and reduces each that keeps the failure. It gives the state
 * after the first that ends smaller, if any does.
 */
export function* consult(home: State, editors: number): Program<State | undefined> {
  const unchanged = editors > 0 && home.proposals.revision.draft([]);
  if (!unchanged) return undefined;
  const seen = new Set([new Question(EDIT_WITH, unchanged).request.id]);
  for (let editor = 0; editor < editors; editor++) {
    for (
      let attempt = 1, idle = 0;
      attempt <= MOST_ATTEMPTS[home.effort] && idle++ < MOST_IDLE;
      attempt++
    ) {
      const asking = new Question(EDIT_WITH, unchanged, {
        role: "probe",
        asks: { editor, attempt },
      });
      const edits = (yield* ask({ question: asking, chance: 0 })).hints?.edits ?? [];
      const question = yield* once(() => proposed(home, edits));
      if (!question || seen.has(question.request.id)) continue;
      seen.add(question.request.id);
      idle = 0;
      const { verdict, hints } = yield* ask({ question, chance: 0.5 });
      if (verdict !== "interesting") continue;
      const end = yield* call(reduceOnTrial, home, { question, hints }, thorough);
      if (isSmaller(end, home)) return { ...end, tidiedAt: undefined, level: 0 };
    }
  }
  return undefined;
}

function proposed({ proposals }: State, edits: readonly OutsideEdit[]): Question | undefined {
  const { revision, document, toolkit: { keepsFiles } } = proposals;
  const files = new Map(document.files.map((file) => [file.path, file]));
  const draft = revision.draft(edits.flatMap(({ path, start, end, text }) => {
    const file = files.get(path);
    return file ? [{ file, start, end, text: keepsFiles ? text ?? "" : text, exact: true }] : [];
  }));
  return draft && new Question(EDIT_WITH, draft);
}
