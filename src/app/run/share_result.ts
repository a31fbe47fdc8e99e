import type { Failure } from "../../predicate/failure.ts";
import type { Environment } from "../../report/run_summary.ts";
import { unedited } from "../../source/candidate.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { TestBench } from "../judge/test_bench.ts";
import { anonymize } from "../share/anonymize.ts";
import { writeShare } from "../share/share_folder.ts";
import { ConfinedPrograms, openerFor, projectOf } from "../views/programs.ts";
import { Meter } from "./meter.ts";
import type { Setup } from "./setup.ts";

interface Kept {
  readonly files: FileSet;
  readonly failure: Failure;
  readonly environment: Environment | undefined;
}

/** Writes `share/` for a result, if `--anonymize` asks for it. */
export async function shareResult(
  { files, failure, environment }: Kept,
  setup: Setup,
  { meter, trials }: TestBench,
  signal: AbortSignal | undefined,
): Promise<void> {
  const { plan, folder } = setup;
  if (!plan.options.anonymize || !folder) return;
  const result = { ...trials.snapshotOf(files), files: trials.filesOf(unedited(files)) };
  // Like the checks around the search, these tests are counted, but no budget cuts them.
  const unbudgeted = new Meter(files, { signal });
  const programs = new ConfinedPrograms(projectOf(setup), unbudgeted.signal);
  try {
    const anonymous = await anonymize(
      result,
      plan,
      failure,
      { meter: unbudgeted, trials },
      openerFor(projectOf(setup), programs),
    );
    meter.notice(await writeShare(folder, plan, anonymous, environment));
  } finally {
    await programs.close();
    unbudgeted.close();
    meter.tests += unbudgeted.tests;
  }
}
