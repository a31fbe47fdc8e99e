import type { Runner } from "../../evaluator/trial.ts";
import { EDIT_WITH, type EditRequest } from "../../model/outside_edit.ts";
import type { Answer } from "../../model/verdict.ts";
import type { TestRequest } from "../../search/session.ts";
import type { Editors } from "../editors/editors.ts";
import type { ShownRuns } from "../filing/shown_runs.ts";
import type { SearchJudge } from "../flaky/self_check.ts";
import type { TestBench } from "../judge/test_bench.ts";
import type { HintFilter } from "../secrets/hint_filter.ts";
import type { Journal } from "../store/journal.ts";
import type { Tester } from "./drive.ts";

export interface Sources {
  readonly judge: SearchJudge;
  readonly journal: Journal | undefined;
  readonly shown: ShownRuns;
  readonly editors: Editors;
  readonly hintFilter: HintFilter;
  readonly isTimed: boolean;
}

/** Answers a search from the journal, or else by the command, and journals that. */
export function searchTester(
  { meter, pool, wakeup }: TestBench,
  { judge, journal, shown, editors, hintFilter, isTimed }: Sources,
): Tester {
  async function edited(
    { id, candidate }: TestRequest,
    asks: EditRequest,
    signal: AbortSignal,
  ): Promise<Answer> {
    const edits = await editors.propose(candidate.base, asks, signal);
    const answer = { verdict: "uninteresting", hints: { edits } } as const;
    journal?.add(id, answer);
    return answer;
  }

  async function tested(
    { id, pass, candidate, outlook, isProbe }: TestRequest,
    signal: AbortSignal,
  ): Promise<Answer> {
    const run = (runner?: Runner) =>
      judge.judge(candidate, { signal, budgeted: true, isProbe, runner });
    const judgement = await run();
    const hints = await hintFilter.filter(judgement.hints, run);
    signal.throwIfAborted();
    const { verdict, observation } = judgement;
    journal?.add(id, { verdict, hints });
    if (verdict === "interesting") shown.offer(id, judgement);
    else if (pass === EDIT_WITH) editors.rejected(judgement.reason);
    meter.emit({ type: "tested", pass, verdict, worker: observation?.worker, outlook });
    return { verdict, hints };
  }

  return {
    wakeup,
    isTimed,
    get capacity() {
      return pool.capacity;
    },
    recall: ({ id }) => journal?.take(id),
    record: ({ id }, answer) => journal?.add(id, answer),
    test: (request, signal) =>
      request.asks ? edited(request, request.asks, signal) : tested(request, signal),
  };
}
