import type { Answer } from "../src/model/verdict.ts";
import type { Session, TestRequest } from "../src/search/session.ts";

export interface Simulation {
  readonly workers: number;
  /** Without an answer the run still holds its worker for the step, but nothing is recorded. */
  answerTo(request: TestRequest): Answer | undefined;
  /** The order in which the runs of one step finish. The default is the order they started in. */
  finishOrder?(started: TestRequest[]): TestRequest[];
}

export interface Simulated {
  /** The sequential steps: how long the search takes, in units of one test. */
  readonly steps: number;
  readonly calls: number;
  /** The calls whose verdict the logical run never used. */
  readonly wasted: number;
}

/** Drives a session to its fixpoint on a clock where every test takes one step. */
export function simulate(session: Session, simulation: Simulation): Simulated {
  const unanswered = new Set<string>();
  let steps = 0;
  let calls = 0;
  for (let awaited; (awaited = session.next()); steps++) {
    if (unanswered.has(awaited.id)) throw new Error(`no verdict for a ${awaited.pass} candidate`);
    const started: TestRequest[] = [];
    for (const request of session.forecast()) {
      if (!unanswered.has(request.id) && started.push(request) === simulation.workers) break;
    }
    calls += started.length;
    for (const request of simulation.finishOrder?.(started) ?? started) {
      const answer = simulation.answerTo(request);
      if (answer) session.record(request, answer.verdict, answer.hints);
      else unanswered.add(request.id);
    }
  }
  return { steps, calls, wasted: calls - session.counts.consumed };
}
