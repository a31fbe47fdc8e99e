import { dirname } from "@std/path";
import { readVariable } from "../../evaluator/host.ts";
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
import { mayBeSeen, realPathOf } from "../../workspace/looking.ts";
import { isWithin, outermost } from "../../model/nesting.ts";
import { succeeded } from "../judge/judgement.ts";
import { listed } from "../startup/left_out.ts";
import type { StartUpContext } from "../startup/context.ts";
import { Sample } from "./sample.ts";

/** Tools do without these, and say nothing. */
const OPTIONAL_CACHE = /\/(?:__pycache__|hsperfdata_\w+|\.cache|\.cargo|\.npm)(?:\/|$)/;
/** A signal to a process outside, and the use of a program that has to gain rights. */
const KILL_FAILED = /\bkill\b\D{0,40}(\d+)\D{0,40}(?:No such process|not permitted)/i;
const NEEDS_RIGHTS =
  /^sudo: .*(?:no new privileges|owned by uid|effective uid)|^(?:bwrap|unshare|mount|chroot|nsjail|firejail): .*(?:permi|namespace|superuser)/i;
/** What a program says when it meets another mount or another set of processes than it expects. */
const OF_NAMESPACES =
  /cross-device|\bEXDEV\b|CrossesDevices|resource busy|\bEBUSY\b|no such process|\bESRCH\b|connection ?refused|ECONNREFUSED/i;
const UNCONFINED = "--no-sandbox turns all confinement off";

/** Refuses a failure that the confinement may have caused. It gives the notices for any other. */
export async function checkHindrances(sample: Sample, context: StartUpContext): Promise<string[]> {
  const [runs] = sample.runs;
  const [read] = sample.effects("originalsRead");
  if (read) throw readsOriginal(read);
  const [line] = runs.filter((run) => run.mechanism !== "none" && !succeeded(run))
    .flatMap(forbiddenActs);
  const signals = runs.some(({ effects }) => effects?.signalled) &&
    await differsIfAllowed(sample, context);
  if (line || signals) {
    throw new Refusal("the command does something that a confined test may not", {
      details: [
        line ? `it printed: ${shorten(line)}` : "it signals a process that it did not start",
      ],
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
        hint: `let it write there with ${
          writableFlag(named[0] ?? denied[0], context)
        }; ${UNCONFINED}`,
        status: "baseline-failed",
      },
    );
  }
  return outsideWrites(sample, denied);
}

/** Whether the original complains of something that namespaces may have caused. */
export function mayTripOnNamespaces({ runs: [runs] }: Sample): boolean {
  return runs.some((run) => !succeeded(run) && complaints(run, OF_NAMESPACES).length > 0);
}

/** A line for a refusal that the confinement may be behind. */
export function suspicions(sample: Sample): string[] {
  const confined = sample.runs[0].filter(({ mechanism }) => mechanism !== "none");
  const complains = confined.some((run) => complaints(run, FORBIDDEN).length > 0) ||
    confined.length > 0 && mayTripOnNamespaces(sample);
  return complains ? [`what it printed may come from the sandbox; ${UNCONFINED}`] : [];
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

/** A new file may have another name each time, so its folder is named, unless that holds too much. */
function writableFlag(path: string, { surroundings: { top } }: StartUpContext): string {
  const folder = dirname(path);
  const isBroad = [top, readVariable("HOME") ?? "/", "/tmp"].some((one) => isWithin(folder, one));
  return `--writable ${shellQuote(mayBeSeen(path) || isBroad ? path : folder)}`;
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
  return [...complaints(run, KILL_FAILED).filter(isAlive), ...complaints(run, NEEDS_RIGHTS)];
}

/** The outside paths that a run says it could not write, though the user could. */
function namedAsDenied(run: Observation, { snapshot }: StartUpContext): string[] {
  const { mechanism, folders, effects } = run;
  if (mechanism === "none") return [];
  const own = [
    folders.workspace,
    dirname(folders.tmp),
    ...writablePaths(snapshot),
    ...effects?.layers ?? [],
  ];
  return complaints(run, mechanism === "namespaces" ? READ_ONLY : FORBIDDEN).flatMap(pathsIn)
    .filter((path) =>
      !own.some((folder) => isWithin(folder, realPathOf(path))) && userMayWrite(path)
    )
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
  return await differsIfAllowed(sample, context);
}

async function differsIfAllowed(sample: Sample, context: StartUpContext): Promise<boolean> {
  const conditions = { fresh: true, watch: "pretend", timedBy: [sample] } as const;
  return await (await Sample.of(context, sample.view, conditions)).surelyDiffers(sample);
}
