import { serveWorker } from "../../../src/evaluator/remote/serve_worker.ts";

Deno.exit(await serveWorker({ jobs: Number(Deno.args[0] ?? 1) }));
