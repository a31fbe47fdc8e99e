import { type Branch, type Request, requestFor } from "./branch.ts";

const FUTURES = 64;
/** Planning a round takes time, so it is not done for a future that only one sample sees. */
const LEAST_SUPPORT = 2;

interface Future {
  readonly seed: number;
  branch: Branch;
  /** How many of its requests have been given out. */
  served: number;
}

/**
 * The requests that the search is likeliest to make, the one that it waits for first. Each of many
 * sampled futures guesses the missing verdicts by their chances, and the request that most of them
 * need next is given out. The guesses depend on the request alone, so that forecasts stay steady.
 */
export function* forecast(
  root: Branch,
  knownVerdict: (id: string) => boolean | undefined,
): Generator<Request> {
  if (!root.step) return;
  const first = requestFor(root.step.probe);
  yield first;
  const given = new Set([first.id]);
  const waiting = new Map<string | Branch, Future[]>();

  const advance = (future: Future): void => {
    let need: string | Branch = future.branch;
    while (future.branch.isReady) {
      const probe = future.branch.step?.probe;
      if (!probe) return;
      const { id } = requestFor(probe);
      const known = knownVerdict(id);
      if (known === undefined && !given.has(id)) {
        need = id;
        break;
      }
      if (known === undefined) future.served++;
      need = future.branch = future.branch.after(known ?? draw(id, future.seed) < probe.chance);
    }
    if (!waiting.get(need)?.push(future)) waiting.set(need, [future]);
  };

  for (let seed = 0; seed < FUTURES; seed++) advance({ seed, branch: root, served: 0 });
  while (true) {
    let best: [string | Branch, Future[]] | undefined;
    for (const entry of waiting) {
      if (typeof entry[0] !== "string" && entry[1].length < LEAST_SUPPORT) continue;
      const lead = best
        ? entry[1].length - best[1].length || best[1][0].served - entry[1][0].served
        : 1;
      if (lead > 0) best = entry;
    }
    if (!best) return;
    const [need, futures] = best;
    waiting.delete(need);
    const { step } = futures[0].branch;
    if (typeof need === "string") {
      given.add(need);
      yield requestFor(step!.probe);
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
