import type { Answer } from "../model/verdict.ts";
import type { Question, TestRequest } from "./question.ts";
import type { Step } from "./step.ts";

const FUTURES = 64;
/** Planning a round takes time, so it is not done for a future that only one sample sees. */
const LEAST_SUPPORT = 2;

interface Future {
  readonly seed: number;
  step: Step;
  /** How many of its requests have been given out. */
  served: number;
}

/**
 * The requests that the search is likeliest to make, the one that it waits for first. Each of many
 * sampled futures guesses the missing verdicts by their chances, and the request that most of them
 * need next is given out. The guesses depend on the request alone, so that forecasts stay steady.
 * After each piece of planning it gives `undefined`, so that its reader can leave off.
 */
export function* forecast(
  root: Step,
  knownAnswer: (question: Question) => Answer | undefined,
): Generator<TestRequest | undefined> {
  if (!root.prompt) return;
  const first = root.prompt.question.request;
  yield first;
  const given = new Set([first.id]);
  const waiting = new Map<string | Step, Future[]>();

  const advance = (future: Future): void => {
    let need: string | Step = future.step;
    while (future.step.isReady) {
      const { question, chance = 0 } = future.step.prompt ?? {};
      // An editor may be slow or cost money, and what it answers cannot be guessed.
      if (!question || question.asks) return;
      const { id } = question.request;
      const known = knownAnswer(question);
      if (known === undefined && !given.has(id)) {
        need = id;
        break;
      }
      if (known === undefined) future.served++;
      const verdict = draw(id, future.seed) < chance ? "interesting" : "uninteresting";
      need = future.step = future.step.after(known ?? { verdict });
    }
    if (!waiting.get(need)?.push(future)) waiting.set(need, [future]);
  };

  for (let seed = 0; seed < FUTURES; seed++) advance({ seed, step: root, served: 0 });
  while (true) {
    let best: [string | Step, Future[]] | undefined;
    for (const entry of waiting) {
      if (typeof entry[0] !== "string" && entry[1].length < LEAST_SUPPORT) continue;
      const margin = best
        ? entry[1].length - best[1].length || best[1][0].served - entry[1][0].served
        : 1;
      if (margin > 0) best = entry;
    }
    if (!best) return;
    const [need, futures] = best;
    waiting.delete(need);
    const { step } = futures[0];
    while (!step.isReady) {
      step.work();
      yield undefined;
    }
    if (typeof need === "string") {
      given.add(need);
      yield step.prompt!.question.request;
    }
    futures.forEach(advance);
  }
}

/** From 0 up to 1. For one request, the futures' draws are spread evenly, in an order of its own. */
function draw(id: string, seed: number): number {
  const stride = parseInt(id.slice(0, 2), 16) | 1;
  const shift = parseInt(id.slice(2, 4), 16);
  const shuffled = ((seed ^ parseInt(id.slice(4, 6), 16)) * stride + shift) % FUTURES;
  return (((shuffled * 37) ^ (shuffled >> 3)) % FUTURES + 0.5) / FUTURES;
}
