import type { Answer } from "../model/verdict.ts";
import type { Question, TestRequest } from "./question.ts";
import type { Step } from "./step.ts";

const FUTURES = 128;
/** Planning a round takes time, so it is not done for a step that fewer futures reach. */
const LEAST_SUPPORT = 4;
/** Its multiples are spread more evenly between whole numbers than those of any other. */
const GOLDEN_RATIO = 1.618033988749895;

/** What stands in for the answers that the search has yet to get. */
export interface Guesses {
  known(question: Question): Answer | undefined;
  readonly acceptance: Answer;
  readonly rejection: Answer;
}

/** The futures that have guessed alike so far: `count` of them, numbered from `first`. */
interface Branch {
  readonly step: Step;
  readonly first: number;
  readonly count: number;
  /** How many of its requests have been given out. */
  readonly served: number;
}

/** The branches that wait for one request, or for the planning of one step. */
interface Demand {
  support: number;
  readonly branches: Branch[];
}

/**
 * The requests that the search is likeliest to make, the one that it waits for first. Many futures
 * divide at each missing verdict by its chance, and the request that most of them need next is given
 * out. After each piece of planning it gives `undefined`, so that its reader can leave off.
 */
export function* forecast(root: Step, guesses: Guesses): Generator<TestRequest | undefined> {
  if (!root.prompt) return;
  const awaited = root.prompt.question.request;
  yield awaited;
  const given = new Set([awaited.id]);
  const demands = new Map<string | Step, Demand>();

  const wait = (need: string | Step, branch: Branch): void => {
    const demand = demands.get(need) ?? { support: 0, branches: [] };
    demand.support += branch.count;
    demand.branches.push(branch);
    demands.set(need, demand);
  };
  const advance = (pending: Branch[]): void => {
    for (let branch; (branch = pending.pop());) {
      const { step } = branch;
      if (!step.isReady) wait(step, branch);
      // An editor may be slow or cost money, and what it answers cannot be guessed.
      else if (step.prompt && !step.prompt.question.asks) {
        const { question, chance } = step.prompt;
        const { id } = question.request;
        const known = guesses.known(question);
        if (known) pending.push({ ...branch, step: step.after(known) });
        else if (given.has(id)) pending.push(...divided(branch, id, chance, guesses));
        else wait(id, branch);
      }
    }
  };

  advance([{ step: root, first: 0, count: FUTURES, served: 0 }]);
  for (let greatest; (greatest = greatestDemand(demands));) {
    const [need, { branches }] = greatest;
    demands.delete(need);
    const { step } = branches[0];
    while (!step.isReady) {
      step.work();
      yield undefined;
    }
    if (typeof need === "string") {
      given.add(need);
      yield step.prompt!.question.request;
    }
    advance(branches);
  }
}

/** The rounding depends on the request and the branch alone, so that forecasts stay steady. */
function* divided(
  { step, first, count, served }: Branch,
  id: string,
  chance: number,
  { acceptance, rejection }: Guesses,
): Generator<Branch> {
  const dither = (parseInt(id.slice(0, 4), 16) / 0x10000 + first * GOLDEN_RATIO) % 1;
  const accepted = Math.floor(count * chance + dither);
  served++;
  if (accepted > 0) yield { step: step.after(acceptance), first, count: accepted, served };
  if (accepted < count) {
    yield { step: step.after(rejection), first: first + accepted, count: count - accepted, served };
  }
}

function greatestDemand(
  demands: ReadonlyMap<string | Step, Demand>,
): [string | Step, Demand] | undefined {
  let greatest: [string | Step, Demand] | undefined;
  for (const [need, demand] of demands) {
    if (typeof need !== "string" && demand.support < LEAST_SUPPORT) continue;
    const [, rival] = greatest ?? [];
    const margin = rival
      ? demand.support - rival.support || rival.branches[0].served - demand.branches[0].served
      : 1;
    if (margin > 0) greatest = [need, demand];
  }
  return greatest;
}
