import type { Change, Pass } from "../edit/pass.ts";
import { cutLines, linesOf } from "../passes/classic/lines.ts";
import type { SearchSetup } from "./catalog.ts";
import type { Faults } from "./faults.ts";
import { ask, type Strategy } from "./program.ts";
import { Question } from "./question.ts";
import type { Revision } from "./revision.ts";

const COARSEST = 2;
const CHANCE = 0.1;

/** The questions that are left, each made when it is first wanted. */
type Questions = () => { question: Question; parts: number; rest: Questions } | undefined;

/**
 * The reference schedule: ddmin over the complements of balanced runs of lines, then each pass in
 * a fixed order, and back to the coarse start after each success.
 */
export function classicSearch(
  start: Revision,
  { selection, faults }: SearchSetup,
): Strategy<Questions> {
  /** Each candidate, with the number of parts that ddmin starts from if it is accepted. */
  function* candidates(
    revision: Revision,
    parts: number,
  ): Generator<[string, readonly Change[], number]> {
    const lines = selection.has("ddmin") ? revision.parsed.flatMap(linesOf) : [];
    for (let count = 0; count < lines.length; parts *= 2) {
      count = Math.min(parts, lines.length);
      const edge = (part: number): number => Math.floor(part * lines.length / count);
      for (let part = 0; part < count; part++) {
        yield [
          "ddmin",
          cutLines(lines.slice(edge(part), edge(part + 1))),
          Math.max(COARSEST, count - 1),
        ];
      }
    }
    for (const pass of selection.passes) {
      for (const changes of changesOf(pass, revision, faults)) yield [pass.name, changes, COARSEST];
    }
  }

  const questionsOn = (revision: Revision, parts: number): Questions =>
    lazyList(
      candidates(revision, parts).flatMap(([pass, changes, parts]) => {
        const draft = revision.draft(changes);
        const isSmaller = draft && draft.size.bytes < revision.size.bytes;
        return isSmaller ? [{ question: new Question(pass, draft), parts }] : [];
      }),
    );

  return {
    start: questionsOn(start, COARSEST),
    *turn(questions) {
      const next = questions();
      if (!next) return undefined;
      const { verdict } = yield* ask({ question: next.question, chance: CHANCE });
      if (verdict !== "interesting") return next.rest;
      yield;
      return questionsOn(next.question.result, next.parts);
    },
  };
}

/** An iterator can be read only once, but several guesses may follow the same question. */
function lazyList(source: Iterator<{ question: Question; parts: number }>): Questions {
  let read: [ReturnType<Questions>] | undefined;
  const readNext = (): ReturnType<Questions> => {
    const { done, value } = source.next();
    return done ? undefined : { ...value, rest: lazyList(source) };
  };
  return () => (read ??= [readNext()])[0];
}

function* changesOf(pass: Pass, revision: Revision, faults: Faults): Generator<readonly Change[]> {
  const proposals = faults.guard(
    pass.name,
    () => pass.propose(revision.document)[Symbol.iterator](),
  );
  const next = (): readonly Change[] | undefined => proposals?.next().value?.change(0, 1);
  for (let changes; (changes = faults.guard(pass.name, next));) yield changes;
}
