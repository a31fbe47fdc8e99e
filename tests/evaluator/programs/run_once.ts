// Runs its arguments once on the file `input`, and prints the outcome.

import { LocalRunner } from "../../../src/evaluator/local_runner.ts";
import { unedited } from "../../../src/source/candidate.ts";
import { loadSnapshot } from "../../../src/workspace/load_snapshot.ts";

const { snapshot } = loadSnapshot({ paths: ["input"], commands: [Deno.args] });
const runner = new LocalRunner({ ...snapshot, sandbox: { off: true } });
const trial = { candidate: unedited(snapshot.files), timeoutMilliseconds: 60_000 };
const { outcome } = await runner.run(trial).finally(() => runner.close());
console.log(JSON.stringify(outcome));
