import { basename, resolve } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { shellJoin } from "../../model/shell.ts";
import { shorten, transcribe } from "../../predicate/output/transcript.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { pasteable } from "../../report/pasteable.ts";
import { unedited } from "../../source/candidate.ts";
import { bytesIfReadable } from "../../workspace/looking.ts";
import type { RunOptions } from "../judge/trials.ts";
import { listed } from "../startup/left_out.ts";
import type { StartUpContext } from "../startup/context.ts";
import { describeFilesLeft, type FileLeft, filesLeft } from "./files_left.ts";
import { placesLeftBehind, programsOf } from "./missing_parts.ts";
import { runInOwnFolder } from "./own_folder.ts";
import { type Step, stepsOf, type Tracer, tracerOf } from "./shell_trace.ts";

const SHOWN_STEPS = 6;
/** Among its own files, a command may have far more to do than it had in the copy. */
const PATIENCE = { milliseconds: 30_000, times: 5 };
const SCRIPT_BYTES = 2 ** 20;
const LIST_MISSING = 'for name do command -v "$name" >/dev/null || echo "$name"; done';

/** A run of the original that did not go as it must. */
export interface Rejected {
  readonly command: number;
  readonly observation: Observation;
  /** Whether the command must exit 0, as an interestingness script does. */
  readonly mustSucceed: boolean;
  /** Whether another run went as it must. */
  readonly passes: (observation: Observation) => boolean;
}

/**
 * Adds to a refusal what a script did not say: its last steps, the files that it left, what it
 * lacks, and whether it passes in the user's own folder.
 */
export async function explainScript(
  refusal: Refusal,
  rejected: Rejected,
  context: StartUpContext,
): Promise<Refusal> {
  const { command, observation, mustSucceed } = rejected;
  const { plan, snapshot, surroundings, trials } = context;
  const { outcome, stdout, stderr, milliseconds } = observation;
  const read = (word: string) => scriptText(word, context);
  const { argv } = snapshot.commands[command];
  const isScript = tracerOf(argv, read) ?? argv.some((word) => read(word)?.startsWith("#!"));
  const isSilent = stdout.bytes.length + stderr.bytes.length === 0;
  if (outcome.kind !== "exit" || !mustSucceed && !(isSilent && isScript)) return refusal;

  const limit = plan.options.timeoutMilliseconds ??
    PATIENCE.milliseconds + PATIENCE.times * milliseconds;
  const run = (options: RunOptions) =>
    trials.once(unedited(snapshot.files), command, options, limit);
  const tracer = mayRunShell(context) ? tracerOf(argv, read) : undefined;
  const given = new Set([...snapshot.files, ...snapshot.support].map(({ path }) => path));
  let left: FileLeft[] = [];
  const again = await run({
    wrapper: tracer && instead(tracer.argv),
    inspect: (workspace) => left = filesLeft(workspace, given),
  });
  // A trace that changes how the script ends shows another run than the one that was refused.
  const isFaithful = describeEnding(again.outcome) === describeEnding(outcome);
  const steps = tracer && isFaithful ? stepsOf(transcribe(again).stderr, tracer) : [];
  const programs = tracer ? programsOf(steps, tracer) : [];
  const lister = tracer && instead([tracer.argv[0], "-c", LIST_MISSING, "sh", ...programs]);
  const missing = programs.length
    ? transcribe(await run({ wrapper: lister })).stdout.split("\n").filter((name) =>
      programs.includes(name)
    )
    : [];
  const behind = placesLeftBehind(steps, snapshot, surroundings.top)
    .filter((place) => !left.some(({ name }) => name === place));
  const own = await runInOwnFolder(command, limit, context);
  const passesThere = typeof own === "string" ? undefined : rejected.passes(own);

  return new Refusal(refusal.message, {
    status: refusal.status,
    details: [
      ...refusal.details,
      ...steps.length ? [describeSteps(steps, tracer!)] : [],
      ...describeFilesLeft(left),
      ...missing.length ? [`not installed, or not on PATH: ${listed(missing)}`] : [],
      ...behind.length && passesThere !== false
        ? [`in your folder, but not in the copy: ${listed(behind)}`]
        : [],
      describeOwnRun(own, passesThere, mustSucceed),
    ],
    hint: hintFor({ missing, behind, passesThere, mustSucceed }) ?? refusal.hint,
  });
}

/** A wrapper that runs these words in place of the command that follows it. */
function instead(argv: readonly string[]): string[] {
  return ["sh", "-c", `exec ${shellJoin(argv)}`];
}

function mayRunShell({ plan }: StartUpContext): boolean {
  return Deno.build.os !== "windows" &&
    (plan.jobs === 0 || isGranted({ name: "run", command: "sh" }));
}

function scriptText(word: string, { snapshot, surroundings }: StartUpContext): string | undefined {
  const source = snapshot.support.find(({ path }) => [path, `./${path}`].includes(word))?.source;
  const bytes = bytesIfReadable(source ?? resolve(surroundings.top, word), SCRIPT_BYTES);
  return bytes && new TextDecoder().decode(bytes);
}

function describeSteps(steps: readonly Step[], { path }: Tracer): string {
  const lines = steps.slice(-SHOWN_STEPS)
    .map(({ line, text }) => `${line ? `line ${line}: ` : ""}${shorten(text)}`);
  return [`the last steps of ${path ? basename(path) : "the command"}:`, ...lines].join("\n");
}

function describeOwnRun(
  own: Observation | string,
  passes: boolean | undefined,
  mustSucceed: boolean,
): string {
  if (typeof own === "string") return `it was not tried in your own folder, since ${own}`;
  const verb = mustSucceed ? "pass" : "show the failure";
  return passes
    ? `it does ${verb} in your own folder, which was tried and left unchanged`
    : `it does not ${verb} in your own folder either, where it ends with ${
      describeEnding(own.outcome)
    }`;
}

interface Clues {
  readonly missing: readonly string[];
  readonly behind: readonly string[];
  readonly passesThere: boolean | undefined;
  readonly mustSucceed: boolean;
}

function hintFor({ missing, behind, passesThere, mustSucceed }: Clues): string | undefined {
  if (passesThere !== false && behind.length) {
    const flags = pasteable(behind.slice(0, 4).flatMap((place) => ["--with", place]));
    return `it runs in a copy that holds only the files you name; add ${flags}, or --workspace .`;
  }
  if (passesThere) {
    return "it needs a file that the copy lacks, or the real path of your folder; " +
      "name the file with --with, or add --workspace .";
  }
  if (missing.length) return `install ${missing[0]}, or put its folder on PATH`;
  if (!mustSucceed) return undefined;
  return passesThere === false
    ? "the copy is not the cause: mend the test or the input until it exits 0 when you run it"
    : "it runs in a copy that holds only the files you name; if it needs more, add --workspace .";
}
