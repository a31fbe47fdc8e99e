import { Pool } from "../../evaluator/pool.ts";
import type { Runner } from "../../evaluator/trial.ts";
import type { Observation, Output } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Failure } from "../../predicate/failure.ts";
import { selectLanguage } from "../../search/catalog.ts";
import { GroupTest, Items } from "../../search/group_test.ts";
import { toByteString } from "../../source/byte_string.ts";
import { unedited } from "../../source/candidate.ts";
import type { Language } from "../../syntax/language.ts";
import { languagesOf } from "../../syntax/languages.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { Judge } from "../judge/judge.ts";
import { isHit, type Judgement } from "../judge/judgement.ts";
import { printed } from "../judge/printed.ts";
import type { TestBench } from "../judge/test_bench.ts";
import { Trials } from "../judge/trials.ts";
import type { Plan } from "../startup/plan.ts";
import type { Opener } from "../views/opener.ts";
import { AliasMaker } from "./aliases.ts";
import { type Sample, sampleOf, withScripts } from "./sample.ts";
import { ownWords, REDACTIONS } from "./redactions.ts";
import type { Redaction, Toolbox } from "./replacing.ts";
import { Unpacked } from "./unpacked.ts";
import { restored, textsOf } from "./wording.ts";

/** A sample, and a run of it that shows the failure. */
export interface Shown {
  readonly sample: Sample;
  readonly run: Judgement;
}

export interface Anonymous extends Shown {
  /** The words of the original that are still in a sample, as byte strings. */
  wordsIn(sample: Sample): string[];
  /** The sample is decoded. This gives the files to share. */
  pack(sample: Sample): Promise<Sample | undefined>;
}

type Bench = Pick<TestBench, "meter" | "trials">;
type SampleTest = (sample: Sample) => Promise<Judgement>;

/** Hides all that a result gives away and its failure does not need. Every change is tested. */
export async function anonymize(
  result: Snapshot,
  plan: Plan,
  failure: Failure,
  bench: Bench,
  opener: Opener,
): Promise<Anonymous> {
  const testPacked: SampleTest = (sample) => judgeSample(sample, plan, failure, bench);
  let shown = await firstSample({
    ...result,
    commands: result.commands.slice(0, plan.commands.length),
  }, testPacked);
  const unpacked = await Unpacked.of(shown.sample, opener, async (sample) => {
    const run = await testPacked(sample);
    if (isHit(run)) shown = { sample, run };
    return isHit(run);
  });
  shown = { ...shown, sample: unpacked.sample };
  const test: SampleTest = async (sample) => {
    const packed = await unpacked.pack(sample);
    return packed ? testPacked(packed) : { verdict: "uninteresting" };
  };
  const language = selectLanguage(plan.options);
  const tools: Toolbox = {
    maker: new AliasMaker([...textsOf(shown.sample, { flags: true }), printedBy(shown)].join("\n")),
    languagesOf: (sample): Language[] => languagesOf(restoredFiles(sample), language),
  };
  for (const redaction of REDACTIONS) {
    shown = await hideMost(shown, redaction(shown.sample, tools), test);
  }
  return {
    ...shown,
    wordsIn: (sample) => ownWords(unpacked.legible(sample), tools),
    pack: (sample) => unpacked.pack(sample),
  };
}

/** As a byte string, with the words of the original. */
function printedBy({ sample, run: { observation, reference } }: Shown): string {
  return [observation, reference].flatMap((run) => run ? [run.stdout, run.stderr] : [])
    .map(({ bytes }) => toByteString(restored(bytes, sample))).join("\n");
}

async function firstSample(result: Snapshot, test: SampleTest): Promise<Shown> {
  const plain = sampleOf(result);
  let run: Judgement | undefined;
  // A script may need its own neighbours.
  for (const sample of new Set([withScripts(plain), plain])) {
    run = await test(sample);
    if (run.verdict === "interesting") return { sample, run };
  }
  throw new Refusal(
    `there is no share folder, since the result did not fail again: ${run?.reason}`,
    {
      details: printed(run?.observation),
      hint: "run mbr --anonymize on the files in reduced/",
      status: "execution-failed",
    },
  );
}

/** Hides all the items that the failure does not need. */
async function hideMost(start: Shown, redaction: Redaction, test: SampleTest): Promise<Shown> {
  let shown = start;
  let hidden: readonly string[] = [];
  const before = printedBy(start);
  const groups = new GroupTest(Items.alike(redaction.items.length));
  for (const group of groups) {
    const items = redaction.items.slice(...group);
    const sample = redaction.hiding([...hidden, ...items]);
    const next = { sample, run: await test(sample) };
    const isQuoted = (item: string) => printedBy(next).includes(item) && !before.includes(item);
    if (next.run.verdict !== "interesting" || redaction.isQuiet && items.some(isQuoted)) continue;
    [shown, hidden] = [next, [...hidden, ...items]];
    groups.pass();
  }
  return shown;
}

/**
 * The judge sees the output with the old words put back, so the failure needs no translation. A
 * sample has its own paths and commands, and so its own copies.
 */
async function judgeSample(
  sample: Sample,
  plan: Plan,
  failure: Failure,
  { meter, trials }: Bench,
): Promise<Judgement> {
  const { jobs, workers, commands, options } = plan;
  const { outputLimit } = options;
  const { offline, withoutNamespaces } = trials.view;
  const pool = new Pool(sample, { jobs, workers: jobs ? [] : workers.slice(0, 1), outputLimit });
  const asPrinted = new Map<Observation | undefined, Observation>();
  const asOriginal = (output: Output) => ({ ...output, bytes: restored(output.bytes, sample) });
  const runner: Runner = {
    async run(trial) {
      const run = await pool.run({ ...trial, candidate: unedited(sample.files) });
      const seen = { ...run, stdout: asOriginal(run.stdout), stderr: asOriginal(run.stderr) };
      asPrinted.set(seen, run);
      return seen;
    },
  };
  const timeoutMilliseconds = Math.max(...commands.map((_, command) => trials.limit(command)));
  const limited = { ...plan, options: { ...options, timeoutMilliseconds } };
  // New words cannot take the cause away, so what guards it against cuts is of no use here.
  const kept = {
    ...failure,
    limits: undefined,
    trigger: undefined,
    testOrder: undefined,
    witnesses: undefined,
  };
  try {
    const judge = new Judge(
      kept,
      new Trials(limited, runner, meter, sample, { offline, withoutNamespaces }),
    );
    const { verdict, reason, observation, reference } = await judge.judge(
      unedited(restoredFiles(sample)),
    );
    return {
      verdict,
      reason,
      observation: asPrinted.get(observation),
      reference: asPrinted.get(reference),
    };
  } catch (error) {
    // Without its `#!` line's words, or without itself, a script cannot start.
    if (!(error instanceof Refusal) || !/cannot start/.test(error.message)) throw error;
    return { verdict: "uninteresting", reason: error.message };
  } finally {
    await pool.close();
  }
}

function restoredFiles(sample: Sample): Sample["files"] {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  return sample.files.map(({ path, bytes }) => ({
    path: decoder.decode(restored(encoder.encode(path), sample)),
    bytes: restored(bytes, sample),
  }));
}
