import { createHash } from "node:crypto";
import { dirname, join } from "@std/path";
import type { Answer } from "../src/model/verdict.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { CACHE, type ReadyCase, runTest } from "./cases.ts";
import { ENGINE, type Engine, type ScriptRun } from "./engine.ts";
import { readJsonLines } from "./results.ts";

const LONGEST_KEPT_OUTPUT = 64 * 1024;

type Entry = [key: string, interesting: boolean, output?: string];

export const sha256 = (data: string | Uint8Array): string =>
  createHash("sha256").update(data).digest("hex");

/** Identifies a candidate by the lines that `sha256sum` prints for its files. */
export function candidateKey(sums: readonly string[]): string {
  return sha256(sums.toSorted().join("\n"));
}

/**
 * What a case's test has said about candidates, kept between suites. Those that only count calls
 * look here first, so that they run the real test only on candidates that are new.
 */
export class Verdicts {
  readonly #ready: ReadyCase;
  readonly #engine: Engine;
  readonly #path: string;
  readonly #known: Map<string, Entry>;
  #isSilent: Promise<boolean> | undefined;

  constructor(ready: ReadyCase, engine: Engine = ENGINE) {
    this.#engine = engine;
    const edition = sha256(Deno.readFileSync(ready.test)).slice(0, 12);
    this.#ready = ready;
    this.#path = join(CACHE, "verdicts", `${ready.name}-${edition}.jsonl`);
    this.#known = new Map(readJsonLines<Entry>(this.#path).map((entry) => [entry[0], entry]));
    Deno.mkdirSync(dirname(this.#path), { recursive: true });
  }

  /** A verdict without its output serves only a test that prints nothing. */
  remember(key: string, interesting: boolean, output?: string): void {
    if (this.#known.get(key)?.[1] === interesting && output === undefined) return;
    const entry: Entry = output === undefined ? [key, interesting] : [key, interesting, output];
    this.#known.set(key, entry);
    Deno.writeTextFileSync(this.#path, `${JSON.stringify(entry)}\n`, { append: true });
  }

  async test(files: FileSet): Promise<Answer> {
    return this.#engine.answer(await this.#run(files), files);
  }

  async #run(files: FileSet): Promise<ScriptRun> {
    const key = candidateKey(files.map(({ path, bytes }) => `${sha256(bytes)}  ${path}`));
    const [, interesting, output] = this.#known.get(key) ?? [];
    this.#isSilent ??= runTest(this.#ready, this.#ready.input).then(({ output }) => !output);
    if (interesting !== undefined && (output !== undefined || await this.#isSilent)) {
      return { interesting, output: output ?? "" };
    }
    const run = await runTest(this.#ready, files);
    if (run.output.length <= LONGEST_KEPT_OUTPUT) this.remember(key, run.interesting, run.output);
    return run;
  }
}
