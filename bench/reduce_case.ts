import { basename, fromFileUrl, join } from "@std/path";
import type { FileSet } from "../src/source/file_set.ts";
import type { ReadyCase } from "./cases.ts";
import { readFiles, writeFiles } from "./files.ts";
import { mbr, type Reducer } from "./reducers.ts";
import { supervise, type Supervised, withScratch } from "./supervise.ts";
import { candidateKey, Verdicts } from "./verdicts.ts";

const LOGGED_TEST = fromFileUrl(new URL("logged_test.sh", import.meta.url));

/** One run of the test, as the test itself saw it. The size is known only if it was interesting. */
export interface Call {
  readonly interesting: boolean;
  readonly status: number;
  readonly bytes: number;
  /** In seconds since the epoch. */
  readonly start: number;
  readonly end: number;
  readonly sums: readonly string[];
}

export interface Reduction extends Supervised {
  readonly result: FileSet;
  readonly calls: readonly Call[];
}

function readCalls(log: string): Call[] {
  return Deno.readTextFileSync(log).split("\n").slice(0, -1).map((line) => {
    const fields = line.split("\t");
    const [status, bytes, start, end] = fields.map(Number);
    return { interesting: status === 0, status, bytes, start, end, sums: fields.slice(4) };
  });
}

/** `[calls, bytes]` at the start and at each new best. */
export function curveOf(original: number, calls: readonly Call[]): [number, number][] {
  const curve: [number, number][] = [[1, original]];
  calls.forEach(({ interesting, bytes }, at) => {
    if (interesting && bytes < curve.at(-1)![1]) curve.push([at + 1, bytes]);
  });
  return curve;
}

/** Runs a reducer as a user would, until it ends or reaches the cap. */
export function reduceCase(
  reducer: Reducer,
  ready: ReadyCase,
  cap: number,
): Promise<Reduction> {
  return withScratch(async (scratch) => {
    const [work, log] = [join(scratch, "work"), join(scratch, "calls.log")];
    writeFiles(work, ready.input);
    Deno.writeTextFileSync(log, "");
    const fromInside = !reducer.knowsFolders && ready.input[0].path !== ready.file;
    const paths = fromInside ? ready.input.map(({ path }) => basename(path)) : [ready.file];
    const args = reducer.args({ test: LOGGED_TEST, paths, language: ready.language });

    const run = await supervise(
      [...reducer.program, ...args],
      join(work, fromInside ? ready.file : ""),
      {
        cap,
        env: {
          ...ready.env,
          BENCH_TEST: ready.test,
          BENCH_LOG: log,
          MBR_WRITABLE: log,
          BENCH_INPUT: ready.file,
        },
        showErrors: reducer === mbr,
      },
    );

    const calls = readCalls(log);
    if (reducer === mbr && run.exitCode === 0) {
      const verdicts = new Verdicts(ready);
      for (const call of calls) verdicts.remember(candidateKey(call.sums), call.interesting);
    }
    return { ...run, calls, result: readFiles(work, ready.file) };
  });
}
