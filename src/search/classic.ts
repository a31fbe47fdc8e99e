import { cutLines, linesOf } from "../passes/classic/lines.ts";
import type { Change, Pass } from "../edit/pass.ts";
import type { SearchSetup } from "./catalog.ts";
import type { Faults } from "./faults.ts";
import { Question } from "./question.ts";
import type { Revision } from "./revision.ts";
import type { Next } from "./step.ts";

const COARSEST = 2;
const CHANCE = 0.1;

/**
 * The reference schedule: ddmin over the complements of balanced runs of lines, then each pass in
 * a fixed order, and back to the coarse start after each success.
 */
export function classicSearch(start: Revision, { selection, faults }: SearchSetup): Next {
  const ddmin = (revision: Revision, wanted: number): Next => {
    const lines = selection.has("ddmin") ? revision.parsed.flatMap(linesOf) : [];
    const count = Math.min(wanted, lines.length);
    function* complements(): Generator<Change[]> {
      const edge = (part: number): number => Math.floor(part * lines.length / count);
      for (let part = 0; part < count; part++) {
        yield cutLines(lines.slice(edge(part), edge(part + 1)));
      }
    }
    return firstSuccess(
      revision,
      "ddmin",
      complements(),
      (smaller) => ddmin(smaller, Math.max(COARSEST, count - 1)),
      () => count < lines.length ? ddmin(revision, count * 2) : runPass(revision, 0),
    );
  };

  const runPass = (revision: Revision, index: number): Next => {
    const pass = selection.passes[index];
    return pass && firstSuccess(
      revision,
      pass.name,
      changesOf(pass, revision, faults),
      (smaller) => ddmin(smaller, COARSEST),
      () => runPass(revision, index + 1),
    );
  };

  return ddmin(start, COARSEST);
}

function* changesOf(pass: Pass, revision: Revision, faults: Faults): Generator<readonly Change[]> {
  const proposals = faults.guard(
    pass.name,
    () => pass.propose(revision.document)[Symbol.iterator](),
  );
  const next = (): readonly Change[] | undefined => proposals?.next().value?.change(0, 1);
  for (let changes; (changes = faults.guard(pass.name, next));) yield changes;
}

function firstSuccess(
  revision: Revision,
  pass: string,
  proposals: Iterator<readonly Change[]>,
  onSuccess: (smaller: Revision) => Next,
  onNone: () => Next,
): Next {
  for (let proposal = proposals.next(); !proposal.done; proposal = proposals.next()) {
    const draft = revision.draft(proposal.value);
    if (!draft || draft.size.bytes >= revision.size.bytes) continue;
    const question = new Question(pass, draft, CHANCE);
    // Every kind of rejection leads to one step, since the iterator can be read only once.
    let rejected: Next;
    return {
      question,
      after: ({ verdict }) =>
        verdict === "interesting"
          ? () => onSuccess(question.result)
          : rejected ??= firstSuccess(revision, pass, proposals, onSuccess, onNone),
    };
  }
  return onNone;
}
