import { isGranted } from "../../evaluator/host.ts";
import type { Runner } from "../../evaluator/trial.ts";
import { Refusal } from "../../model/refusal.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import type { Environment } from "../../report/run_summary.ts";
import { unedited } from "../../source/candidate.ts";
import { textOf } from "../../workspace/looking.ts";
import type { Command, Snapshot } from "../../workspace/snapshot.ts";
import { succeeded } from "../judge/judgement.ts";
import type { Plan } from "../startup/plan.ts";
import { scriptText } from "./companions.ts";
import { commandQueries, scriptQueries, toolName, type VersionQuery } from "./known_tools.ts";

const MOST_TOOLS = 4;
const ANSWER_MILLISECONDS = 10_000;
const SYSTEMS: Record<string, string> = { linux: "Linux", darwin: "macOS", windows: "Windows" };

/**
 * The system, and the versions of the known tools that the commands run. Each is asked in a copy,
 * where a project's own choice of version holds.
 */
export async function askEnvironment(
  plan: Plan,
  snapshot: Snapshot,
  runner: Runner,
  signal: AbortSignal,
): Promise<Environment> {
  const mayName = ({ tool }: VersionQuery) =>
    plan.workers.length === 0 && isGranted({ name: "run", command: tool });
  const queries = snapshot.commands.slice(0, plan.commands.length).flatMap((own, command) =>
    [
      ...own.program === "copied" ? [] : commandQueries(own.argv),
      ...scriptQueries(scriptOf(own, snapshot)).filter(mayName),
    ].map((query) => ({ ...query, command }))
  ).filter(({ tool }, at, all) => all.findIndex((other) => other.tool === tool) === at);

  async function ask({ tool, isByName, args, command }: typeof queries[number]) {
    try {
      const observation = await runner.run({
        candidate: unedited(snapshot.files),
        command,
        variation: { program: isByName ? tool : undefined, args },
        timeoutMilliseconds: ANSWER_MILLISECONDS,
        signal,
      });
      const { stdout, stderr } = transcribe(observation);
      const version = /^.{0,120}?\d\.\d.{0,120}/m.exec(`${stdout}\n${stderr}`)?.[0].trim();
      return succeeded(observation) && version ? [{ tool, version }] : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [];
    }
  }
  const tools = (await Promise.all(queries.slice(0, MOST_TOOLS).map(ask))).flat();
  return { system: plan.jobs > 0 ? thisSystem() : undefined, tools };
}

/** The text that says what a command runs in its turn. */
function scriptOf(command: Command, snapshot: Snapshot): string {
  const [program, first, second] = command.argv;
  const tool = toolName(program);
  const named = (path: string) => scriptText(path, snapshot);
  if (/^g?make$/.test(tool)) return named("Makefile") || named("makefile");
  if (/^(?:ba|da|z)?sh$/.test(tool)) {
    return /^-\w*c$/.test(first) ? second ?? "" : named(first ?? "");
  }
  return command.program === "copied" || command.program === "outside" ? named(program) : "";
}

function thisSystem(): string {
  const { os, arch } = Deno.build;
  const distribution = /^PRETTY_NAME="?([^"\n]+)/m.exec(textOf("/etc/os-release"))?.[1];
  return `${distribution ?? SYSTEMS[os] ?? os}, ${arch}`;
}
