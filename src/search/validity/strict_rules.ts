// Some profiles say enough to tell from its text that a candidate is invalid.

import { concat } from "@std/bytes/concat";
import type { Stage } from "../../edit/pass.ts";
import { candidateParts } from "../../source/candidate.ts";
import type { Edit } from "../../source/edit.ts";
import { firstIndex } from "../../source/first_index.ts";
import { isSoundModule, isWellFormed, mayLack, namesWhatItLost } from "../../syntax/flow/check.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import { sortingOf } from "../../syntax/sorts/check.ts";
import type { Draft } from "../revision.ts";

/** A larger file takes too long to check for each candidate. Graphs need a tree, and sorts do not. */
const MOST_CHECKED_BYTES = { sorts: 256 * 1024, flow: 4 * 1024 };

/** Whether a candidate breaks rules that its file keeps. At `--effort max`, characters go unchecked. */
export function breaksRules(draft: Draft, stage: Stage | undefined): boolean {
  const strict = draft.revision.parsed.filter(({ language: { profile }, size }) =>
    (profile.sorts && size <= MOST_CHECKED_BYTES.sorts) ||
    (profile.flow && size <= MOST_CHECKED_BYTES.flow)
  );
  if (!strict.length || stage === "max") return false;
  return [...candidateParts(draft)].some(({ original, edits, chunks }) => {
    const file = edits.length ? strict.find(({ source }) => source === original) : undefined;
    if (!file) return false;
    const edited = new ParsedFile(
      { ...original, bytes: concat(chunks) },
      file.language,
      file.newline,
    );
    return breaksSorts(file, edited) || breaksGraphs(file, edited, stage === "last" ? edits : []);
  });
}

/** A form that neither the rules nor the file knows counts too, such as an undeclared name. */
function breaksSorts(file: ParsedFile, edited: ParsedFile): boolean {
  const before = sortingOf(file);
  return !!before && !sortingOf(edited)?.unknownForms.isSubsetOf(before.unknownForms);
}

function breaksGraphs(file: ParsedFile, edited: ParsedFile, blindCuts: readonly Edit[]): boolean {
  const isHopeless = ({ start, end }: Edit): boolean => {
    const { tokens } = file;
    const indexOf = (offset: number) =>
      firstIndex(tokens.count, (at) => tokens.start(at) >= offset);
    return !mayLack(file, indexOf(start), indexOf(end));
  };
  return isSoundModule(file) &&
    (blindCuts.some(isHopeless) || !isWellFormed(edited) || namesWhatItLost(file, edited));
}
