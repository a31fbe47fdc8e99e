import { cutLines, linesOf } from "../passes/classic/lines.ts";
import { Document } from "../edit/document.ts";
import type { Change, Pass } from "../edit/pass.ts";
import type { Selection } from "./catalog.ts";
import type { Revision } from "./revision.ts";
import { type Next, Probe } from "./step.ts";

const COARSEST = 2;
const CHANCE = 0.1;

/**
 * The reference schedule: ddmin over the complements of balanced runs of lines, then each pass in
 * a fixed order, and back to the coarse start after each success.
 */
export function classicSearch(start: Revision, selection: Selection): Next {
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
      changesOf(pass, revision),
      (smaller) => ddmin(smaller, COARSEST),
      () => runPass(revision, index + 1),
    );
  };

  return ddmin(start, COARSEST);
}

function* changesOf(pass: Pass, revision: Revision): Generator<readonly Change[]> {
  for (const proposal of pass.propose(new Document(revision.parsed))) yield proposal.change(0, 1);
}

/** Only the path of rejections reads the iterator, and the session follows each path once. */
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
    const probe = new Probe(pass, draft, CHANCE);
    return {
      probe,
      after: (interesting) =>
        interesting
          ? () => onSuccess(probe.result)
          : firstSuccess(revision, pass, proposals, onSuccess, onNone),
    };
  }
  return onNone;
}
