import type { SearchOptions } from "../../src/model/search_options.ts";
import type { FileSet } from "../../src/source/file_set.ts";
import { encode } from "../../src/source/utf8.ts";
import { LEARNT } from "../../src/syntax/learn/learn.ts";
import { ENGINE, type Engine, engineIn } from "../engine.ts";
import { recall, remember } from "../memo.ts";
import { commitOf } from "../results.ts";
import type { Outcome } from "../search.ts";
import { interruption } from "../supervise.ts";
import { sha256 } from "../verdicts.ts";
import { type Diagnostic, isValid } from "./checker.ts";
import type { FindingCase } from "./draw.ts";
import type { Linter } from "./linter.ts";

const CAP_SECONDS = 600;

export interface FindingOutcome extends Outcome {
  /** How many of the calls were on a candidate with a syntax error. */
  readonly unparsed: number;
  readonly result: string;
}

const textOf = (files: FileSet): string => new TextDecoder().decode(files[0]?.bytes);

function printed(file: string, { kind, code, line, column, message }: Diagnostic): string {
  const label = { syntax: "syntax error", error: "error", finding: "warning" }[kind];
  return `${file}:${line}:${column}: ${label}: ${message}${code && ` [${code}]`}\n`;
}

const bestKey = ({ language, code }: FindingCase): string => `best ${language} ${code}`;

/** The smallest result of any run on this machine, of any file with the same finding. */
export function bestKnown(described: FindingCase): FindingOutcome | undefined {
  return recall(bestKey(described));
}

/** The test is that of a script which prints the errors, or else the finding, unless it is silent. */
export async function reduceFinding(
  linter: Linter,
  described: FindingCase,
  options: SearchOptions = {},
  engine: Engine = ENGINE,
): Promise<FindingOutcome> {
  const { file } = linter.language;
  let unparsed = 0;
  async function test(files: FileSet) {
    interruption.signal.throwIfAborted();
    const all = await linter.check(textOf(files));
    if (all.some(({ kind }) => kind === "syntax")) unparsed++;
    const shown = isValid(all) ? all.filter(({ code }) => code === described.code) : all;
    const output = described.mode === "silent" ? [] : shown.map((each) => printed(file, each));
    const interesting = isValid(all) && shown.length > 0;
    return engine.answer({ interesting, output: output.join("") }, files);
  }
  const language = described.mode === "learnt" ? LEARNT : undefined;
  const input = [{ path: file, bytes: encode(described.text) }];
  const run = await engine.search(input, { test }, { ...options, language, cap: CAP_SECONDS });
  const outcome = { ...run.outcome, unparsed, result: textOf(run.best) };
  if (outcome.size < (bestKnown(described)?.size ?? Infinity)) {
    remember(bestKey(described), outcome);
  }
  return outcome;
}

/** The outcome with the engine of another checkout. It is measured once for each commit. */
export async function baseline(
  linter: Linter,
  described: FindingCase,
  checkout: string,
  options: SearchOptions = {},
): Promise<FindingOutcome> {
  const key = `baseline ${commitOf(checkout)} ${
    sha256(JSON.stringify({ ...described, ...options }))
  }`;
  return recall(key) ??
    remember(key, await reduceFinding(linter, described, options, await engineIn(checkout)));
}
