import { isUtf8 } from "node:buffer";
import type { Change } from "../../src/edit/pass.ts";
import { withRepairs } from "../../src/edit/repairs.ts";
import type { Hints } from "../../src/model/hints.ts";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { CLASSIC_PASSES } from "../../src/passes/classic/passes.ts";
import { layoutChanges } from "../../src/passes/finish/layout.ts";
import { Revision } from "../../src/search/revision.ts";
import { Session } from "../../src/search/session.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { type Problem, textOf } from "./problem.ts";

/** Every proposal is built on the input, on the result, and after this many successes. */
const CHECKPOINT = 3;

export interface Examination {
  proposals: number;
  calls: number;
  /** Each starts with the name of the pass. */
  readonly faults: Set<string>;
}

/**
 * Reduces a problem, and checks every candidate that the search runs or that any pass could make.
 * Of a large problem, it makes all of those only for the result.
 */
export function examine(problem: Problem, isLarge = false): Examination {
  const found: Examination = { proposals: 0, calls: 0, faults: new Set() };
  const session = new Session(problem.files, {}, { hints: problem.hintsFor(problem.files) });
  const states = [problem.files];
  let successes = 0;
  for (let request; (request = session.next()); found.calls++) {
    const files = candidateFiles(request.candidate);
    const broken = brokenPromise(problem, files);
    if (broken) found.faults.add(`${request.pass}: ${broken}`);
    if (!problem.test(files)) session.record(request, "uninteresting");
    else {
      if (!request.isProbe && ++successes === CHECKPOINT) states.push(files);
      session.record(request, "interesting", problem.hintsFor(files));
    }
  }
  for (const { pass, message } of session.faults) found.faults.add(`${pass}: ${message}`);
  if (!problem.test(session.best)) found.faults.add("search: the result fails the test");
  for (const files of [...isLarge ? [] : states, session.best]) {
    buildProposals(problem, Revision.original(files), problem.hintsFor(files), found);
  }
  return found;
}

function buildProposals(problem: Problem, revision: Revision, hints: Hints, found: Examination) {
  const document = revision.document.withHints(hints);
  const check = (changes: readonly Change[]): void => {
    found.proposals++;
    if (!changes.every(({ file, start, end }) => 0 <= start && start <= end && end <= file.size)) {
      throw new Error("a change lies outside its file");
    }
    const draft = revision.draft(changes);
    // The engine refuses to break a character, but a pass should not even ask, unless it cuts bytes.
    const mayBeRefused = problem.kept ||
      changes.some(({ file, text }) => text === null || file.isBinary);
    if (!draft && !mayBeRefused) throw new Error("a change breaks a character");
    const broken = draft && brokenPromise(problem, candidateFiles(draft));
    if (broken) throw new Error(broken);
  };
  const guarded = (name: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      found.faults.add(`${name}: ${error}`);
    }
  };
  guarded("layout", () => check(layoutChanges(document)));
  for (const pass of [...ADAPTIVE_PASSES, ...CLASSIC_PASSES]) {
    guarded(pass.name, () => {
      for (const proposal of pass.propose(document)) {
        const { units } = proposal;
        if (!units.every(({ gain }) => Number.isFinite(gain))) {
          throw new Error("a gain is no number");
        }
        for (const [from, to] of runsOf(units.length)) {
          check(withRepairs(document, proposal.change(from, to)));
        }
      }
    });
  }
}

/** Each unit alone, and all together. */
function* runsOf(count: number): Generator<[from: number, to: number]> {
  for (let from = 0; from < count; from++) yield [from, from + 1];
  if (count > 1) yield [0, count];
}

function brokenPromise({ isValid, kept }: Problem, files: FileSet): string | undefined {
  if (isValid && !files.every(({ bytes }) => isUtf8(bytes))) return "valid UTF-8 became invalid";
  if (kept && !files.some((file) => textOf(file).includes(kept))) return "protected text changed";
}
