import type { Place } from "../../edit/pass.ts";
import { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import type { Next } from "../step.ts";
import { deletions, editsIn } from "./parts.ts";

/** Each edit is tried alone only among so few. */
const FEW = 16;

/** Edits that need each other can only go together. These are the sets worth a try. */
export interface Tangles {
  readonly pass: string;
  setsIn(edits: readonly Place[]): Place[][];
}

/** The same edit in several places, as a renaming makes. */
export const ALIKE: Tangles = {
  pass: "alike",
  setsIn(edits) {
    const textOf = ({ file, start, end }: Place) =>
      file.text.slice(file.text.indexOf(" ", start), end);
    const withinLines = edits.filter((edit) => /^ -"(?!.*\\n")/.test(textOf(edit)));
    return [...Map.groupBy(withinLines, textOf).values()].filter((set) => set.length > 1);
  },
};

/** All but one, since a fault is often one edit, and the rest a sound change around it. */
export const ALL_BUT_ONE: Tangles = {
  pass: "all-but-one",
  setsIn: (edits) =>
    edits.length > FEW ? [] : edits.map((kept) => edits.filter((edit) => edit !== kept)),
};

export function untangle(
  revision: Revision,
  tangles: Tangles,
  then: (revision: Revision) => Next,
  first = 0,
): Next {
  const sets = tangles.setsIn(revision.parsed.flatMap(editsIn));
  const from = (at: number): Next => {
    if (at >= sets.length) return () => then(revision);
    const draft = sets[at].length && revision.draft(deletions(sets[at]));
    if (!draft) return () => from(at + 1);
    const question = new Question(tangles.pass, draft, 0.3);
    return {
      question,
      after: ({ verdict }) => () =>
        verdict === "interesting" ? untangle(question.result, tangles, then, at) : from(at + 1),
    };
  };
  return from(first);
}
