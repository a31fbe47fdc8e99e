import { createHash } from "node:crypto";
import { dirname, join } from "@std/path";
import type { Answer } from "../src/model/verdict.ts";
import type { Failure } from "../src/predicate/failure.ts";
import { failureHints, rejectionHints } from "../src/predicate/hints/read_hints.ts";
import type { FileSet } from "../src/source/file_set.ts";
import { encode } from "../src/source/utf8.ts";
import { CACHE, type ReadyCase, runTest } from "./cases.ts";
import { readJsonLines } from "./results.ts";

/** What `--expect 0` keeps. */
const SUCCESS: Failure = { version: 1, rules: { text: [] }, expect: { kind: "exit", code: 0 } };
const LONGEST_KEPT_OUTPUT = 64 * 1024;

type Entry = [key: string, interesting: boolean, output?: string];

const sha256 = (data: string | Uint8Array) => createHash("sha256").update(data).digest("hex");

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
  readonly #path: string;
  readonly #known: Map<string, Entry>;
  #isSilent: Promise<boolean> | undefined;

  constructor(ready: ReadyCase) {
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
    const { interesting, output } = await this.#run(files);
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
  }

  async #run(files: FileSet): Promise<{ interesting: boolean; output: string }> {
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
