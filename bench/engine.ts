import { join, resolve, toFileUrl } from "@std/path";
import type { Answer } from "../src/model/verdict.ts";
import type { Failure } from "../src/predicate/failure.ts";
import * as ownHints from "../src/predicate/hints/read_hints.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { encode } from "../src/source/utf8.ts";
import { search } from "./search.ts";

/** What `--expect 0` keeps. */
const SUCCESS: Failure = { version: 1, rules: { text: [] }, expect: { kind: "exit", code: 0 } };

/** What an interestingness script did. */
export interface ScriptRun {
  readonly interesting: boolean;
  readonly output: string;
}

/** The search of one checkout, and how it reads a script's run. */
export interface Engine {
  readonly search: typeof search;
  answer(run: ScriptRun, files: FileSet): Answer;
}

function answerWith({ failureHints, rejectionHints }: typeof ownHints): Engine["answer"] {
  return ({ interesting, output }, files) => {
    const observation = {
      outcome: { kind: "exit", code: interesting ? 0 : 1 } as const,
      stdout: { bytes: encode(""), truncated: false },
      stderr: { bytes: encode(output), truncated: false },
      milliseconds: 0,
      folders: { workspace: "\0", tmp: "\0" },
    };
    return interesting
      ? { verdict: "interesting", hints: failureHints(observation, SUCCESS, files) }
      : { verdict: "uninteresting", hints: rejectionHints(observation) };
  };
}

export const ENGINE: Engine = { search, answer: answerWith(ownHints) };

/** The engine of another checkout, such as the last release. */
export async function engineIn(checkout: string): Promise<Engine> {
  const load = (path: string) => import(toFileUrl(join(resolve(checkout), path)).href);
  return {
    search: (await load("bench/search.ts")).search,
    answer: answerWith(await load("src/predicate/hints/read_hints.ts")),
  };
}
