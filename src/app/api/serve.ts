import { serveWorker } from "../../evaluator/remote/serve_worker.ts";
import { Refusal } from "../../model/refusal.ts";

/** `mbr worker`. It gives the exit code. */
export function serve(jobs: number | undefined): Promise<number> {
  if (jobs === 0) throw new Refusal("a worker needs at least one job", { hint: "raise --jobs" });
  return serveWorker({ jobs });
}
