import { type Hints, PROBE_UNHEARD } from "../../model/hints.ts";
import type { Answer, Verdict } from "../../model/verdict.ts";
import { byPosition, type Edit } from "../../source/edit.ts";
import type { Question } from "../question.ts";
import type { Size } from "../size.ts";
import type { Next } from "../step.ts";
import type { Attempt } from "./attempts.ts";
import type { Lesson, Memory, Need } from "./memory.ts";
import { isHopeless } from "./patience.ts";
import type { Proposals } from "./proposals.ts";
import { Queue, type Rest, toQuestion } from "./queue.ts";
import { weighWarnings } from "./warnings.ts";

/** A verdict that opens new work ends the round before attempts worth less than this share of it. */
const WINDOW = 0.3;
/** A round that falls this many successes short of its promise is planned anew. */
const SURPRISE = 3;
/** So is one that has tested this many doubts, to learn from them. */
const DOUBTS_TESTED = 8;
/** An attempt is amended for at most this many rejections. */
const AMENDMENTS = 8;

export interface Round {
  readonly proposals: Proposals;
  readonly memory: Memory;
  readonly attempts: readonly Attempt[];
  /** The round ends with this many successes. */
  readonly quota: number;
  /** A success is smaller than this. */
  readonly toBeat: Size;
}

/** A candidate that was found interesting, with what its run said. */
export interface Success {
  readonly question: Question;
  readonly hints: Hints | undefined;
}

export interface Harvest {
  readonly lessons: readonly Lesson[];
  readonly successes: readonly Success[];
  /** A candidate that is interesting but no smaller. It ends the round. */
  readonly detour?: Success;
  /** What a probe printed. It ends the round too. */
  readonly probed?: readonly string[];
}

type Missed = readonly (readonly string[])[];

/** How far one future of a round has come. */
interface RoundProgress {
  readonly rest: Rest;
  /** The round ends before an attempt that scores less. */
  readonly bar: number;
  readonly lessons: readonly Lesson[];
  readonly successes: readonly Success[];
  /** The successes that the chances of the attempts so far have promised. */
  readonly expected: number;
}

/**
 * Tries attempts in order, each on the same frozen revision, so that all can run at once. One that
 * overlaps a success is passed over. Where the round ends depends on the answers alone.
 */
export function runRound(round: Round, end: (harvest: Harvest) => Next): Next {
  const queue = new Queue(round);
  const isSmaller = (question: Question): boolean => queue.isSmaller(question);

  const goOn = (at: RoundProgress): Next => {
    while (!isOver(round, at)) {
      const turn = queue.take(at.rest, at.lessons);
      if (!turn || turn.attempt.score < at.bar) break;
      const { attempt, question } = turn;
      at = { ...at, rest: turn.rest };
      if (!question || isHopeless(attempt)) at = afterFailure(at, attempt, undefined);
      else if (!at.successes.some((success) => clashes(success.question, question))) {
        return ask(at, attempt, question, []);
      }
    }
    return () => end(at);
  };

  /** `missed` has what each earlier try of this attempt lacked. */
  const ask = (at: RoundProgress, attempt: Attempt, question: Question, missed: Missed): Next => ({
    question,
    chance: attempt.chance,
    weigh: (answer) => weighWarnings(answer, attempt, question.draft, round.proposals.hints),
    after(answer) {
      const missing = answer.verdict === "uninteresting" && answer.hints?.missing;
      const amended = missing && missed.length < AMENDMENTS &&
        toAmended(attempt, [...missed, missing], round.proposals);
      const isNew = amended && isSmaller(amended) && amended.request.id !== question.request.id &&
        !at.successes.some((success) => clashes(success.question, amended));
      return isNew
        ? ask(at, attempt, amended, [...missed, missing])
        : onAnswer(at, attempt, question, answer);
    },
  });

  const clashes = (success: Question, next: Question): boolean =>
    next.role === "probe" || !isSmaller(next) || overlap(success.draft.edits, next.draft.edits);

  const onAnswer = (
    at: RoundProgress,
    attempt: Attempt,
    question: Question,
    answer: Answer,
  ): Next => {
    const { verdict, hints } = answer;
    if (question.role === "probe") {
      const { lessons } = afterFailure(at, attempt, "probed");
      const isFinal = verdict === "interesting" || round.proposals.hints?.probed?.length === 0;
      const probed = hints?.probed ?? (isFinal ? [PROBE_UNHEARD] : []);
      return () => end({ lessons, successes: [], probed });
    }
    if (verdict !== "interesting") {
      return goOn(afterFailure(at, attempt, verdict, queue.needShownBy(attempt, question)));
    }
    if (isSmaller(question)) return goOn(afterSuccess(at, attempt, { question, hints }));
    // A detour counts as a failure unless it pays, and then its places are gone anyway.
    const { lessons } = afterFailure(at, attempt, "uninteresting");
    return () => end({ lessons, successes: [], detour: { question, hints } });
  };

  return goOn({ rest: { index: 0, putOff: [] }, bar: 0, lessons: [], successes: [], expected: 0 });
}

function toAmended(attempt: Attempt, missed: Missed, proposals: Proposals): Question | undefined {
  const tracked = attempt.tracked.amended(missed.flat());
  return tracked && toQuestion({ ...attempt, tracked }, proposals);
}

function isOver(
  { quota }: Round,
  { lessons, successes, expected }: RoundProgress,
): boolean {
  return successes.length >= quota || expected - successes.length > SURPRISE ||
    lessons.filter(({ counts }) => counts?.doubt).length >= DOUBTS_TESTED;
}

function afterSuccess(at: RoundProgress, attempt: Attempt, success: Success): RoundProgress {
  return {
    rest: at.rest,
    bar: Math.max(at.bar, attempt.score * WINDOW),
    lessons: [...at.lessons, lessonOf(attempt, "interesting")],
    successes: [...at.successes, success],
    expected: at.expected + attempt.chance,
  };
}

/** With no outcome, the attempt needed no test. */
function afterFailure(
  at: RoundProgress,
  attempt: Attempt,
  outcome?: Verdict | "probed",
  need?: Need,
): RoundProgress {
  const opensWork = attempt.basis === "half" || attempt.to - attempt.from > 1;
  return {
    rest: at.rest,
    bar: opensWork ? Math.max(at.bar, attempt.score * WINDOW) : at.bar,
    lessons: [...at.lessons, { ...lessonOf(attempt, outcome), need }],
    successes: at.successes,
    expected: at.expected + (outcome ? attempt.chance : 0),
  };
}

function lessonOf(attempt: Attempt, outcome: Verdict | "probed" | undefined): Lesson {
  const { tracked, from, to, sort, scale, doubt } = attempt;
  const hung = outcome === "timeout";
  return {
    key: tracked.key,
    runKey: tracked.runKey(from, to),
    mass: tracked.mass(from, to),
    failure: outcome === "interesting" ? undefined : tracked.failure(from, to, !!outcome, hung),
    counts: outcome && outcome !== "probed"
      ? { kind: tracked.kind, sort, scale, doubt }
      : undefined,
  };
}

/** Whether any two of these sorted edits share a byte, or start at the same one. */
function overlap(left: readonly Edit[], right: readonly Edit[]): boolean {
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    const leftLeads = byPosition(left[i], right[j]) <= 0;
    const [first, second] = leftLeads ? [left[i], right[j]] : [right[j], left[i]];
    const meets = second.start < first.end || second.start === first.start || first.text === null;
    if (first.file === second.file && meets) return true;
    if (leftLeads) i++;
    else j++;
  }
  return false;
}
