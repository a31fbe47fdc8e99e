import {
  complaints,
  FORBIDDEN,
  pathsIn,
  READ_ONLY,
  userMayWrite,
} from "../../evaluator/sandbox/denials.ts";
import { writablePaths } from "../../evaluator/sandbox/writable.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { shellQuote } from "../../model/shell.ts";
import { shorten } from "../../predicate/output/transcript.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { mayBeSeen } from "../../workspace/looking.ts";
import { isWithin, outermost } from "../../model/nesting.ts";
import { dirname } from "@std/path";
import { succeeded } from "../judge/judgement.ts";
import { listed } from "../startup/left_out.ts";
import type { StartUpContext } from "../startup/context.ts";
import { Sample } from "./sample.ts";

/** Tools do without these, and say nothing. */
const OPTIONAL_CACHE = /\/(?:__pycache__|hsperfdata_\w+|\.cache|\.cargo|\.npm)(?:\/|$)/;
/** A signal to a process outside, and the use of a program that has to gain rights. */
const KILL_FAILED = /\bkill\b\D{0,40}(\d+)\D{0,40}(?:No such process|not permitted)/i;
const SUDO_FAILED = /^sudo: .*(?:no new privileges|owned by uid|effective uid)/;
const UNCONFINED = "--no-sandbox turns all confinement off";

/** Refuses a failure that the confinement may have caused. It gives the notices for any other. */
export async function checkHindrances(sample: Sample, context: StartUpContext): Promise<string[]> {
  const [runs] = sample.runs;
  const [read] = sample.effects("originalsRead");
  if (read) throw readsOriginal(read);
  const [line] = runs.filter((run) => run.mechanism !== "none" && !succeeded(run))
    .flatMap(forbiddenActs);
  if (line) {
    throw new Refusal("the command does something that a confined test may not", {
      details: [`it printed: ${shorten(line)}`],
      hint:
        `leave that step out of the test; or, if no cut of the files can do harm, ${UNCONFINED}`,
      status: "baseline-failed",
    });
  }
  const named = runs.flatMap((run) => namedAsDenied(run, context));
  const denied = outermost([...sample.effects("denied"), ...named]);
  if (denied.length && await matters(denied, named, sample, context)) {
    throw new Refusal(
      `the command writes outside its copy, which is denied here: ${listed(summarized(denied))}`,
      {
        details: ["so how it ends may come from that, and not from the bug"],
        hint: `let it write there with ${writableFlag(named[0] ?? denied[0])}; ${UNCONFINED}`,
        status: "baseline-failed",
      },
    );
  }
  return outsideWrites(sample, denied);
}

/** What the original wrote outside, and what becomes of that. */
function outsideWrites(sample: Sample, denied: readonly string[]): string[] {
  const dropped = sample.effects("dropped");
  const paths = summarized([...dropped, ...denied]);
  if (paths.length === 0) return [];
  return [
    `the command writes outside its copy, to ${listed(paths)}; those writes are ` +
    `${dropped.length ? "dropped after each test" : "denied"}, unless --writable PATH names them`,
  ];
}

/** Files that share a folder are named by it. */
function summarized(paths: readonly string[]): string[] {
  let names = outermost(paths);
  for (let depth = 8; names.length > 3 && depth > 2; depth--) {
    names = outermost(names.map((path) => path.split("/").slice(0, depth + 1).join("/")));
  }
  return names;
}

function writableFlag(path: string): string {
  // A file that is made and renamed, or a folder, takes the right to write in its parent.
  return `--writable ${shellQuote(mayBeSeen(path) ? path : dirname(path))}`;
}

function readsOriginal(path: string): Refusal {
  return new Refusal(`the command reads your own ${path}, and not its copy`, {
    details: ["so the result would lack what it needs"],
    hint: "make the command, its scripts and its variables name the project by relative paths; " +
      "only where user namespaces are allowed can mbr show the copy at the project's own path",
    status: "input-ignored",
  });
}

function forbiddenActs(run: Observation): string[] {
  const isAlive = (line: string) => mayBeSeen(`/proc/${KILL_FAILED.exec(line)![1]}`);
  return [...complaints(run, KILL_FAILED).filter(isAlive), ...complaints(run, SUDO_FAILED)];
}

/** The outside paths that a run says it could not write, though the user could. */
function namedAsDenied(run: Observation, { snapshot }: StartUpContext): string[] {
  const { mechanism, folders, effects } = run;
  if (mechanism === "none") return [];
  const own = [folders.workspace, dirname(folders.tmp), ...writablePaths(snapshot)];
  return complaints(run, mechanism === "namespaces" ? READ_ONLY : FORBIDDEN).flatMap(pathsIn)
    .filter((path) => !own.some((folder) => isWithin(folder, path)) && userMayWrite(path))
    .filter((path) => effects?.denied?.some((denied) => isWithin(denied, path)) ?? true);
}

async function matters(
  denied: readonly string[],
  named: readonly string[],
  sample: Sample,
  context: StartUpContext,
): Promise<boolean> {
  const [runs] = sample.runs;
  const canPretend = runs.some(({ effects }) => effects?.denied);
  if (!canPretend) {
    // With a rule of the user's about the output, or a test that succeeds, the denial is no part of it.
    const { rules } = context.plan;
    return !runs.every(succeeded) && (infersSignature(rules) || !rules.text?.length);
  }
  if (named.length === 0 && denied.every((path) => OPTIONAL_CACHE.test(path))) return false;
  const conditions = { fresh: true, watch: "pretend", timedBy: [sample] } as const;
  return !await (await Sample.of(context, sample.view, conditions)).agreesWith(sample);
}
