import { createHash } from "node:crypto";
import { dirname, join } from "@std/path";
import type { FileSet } from "../src/source/file_set.ts";
import { CACHE, isInteresting, type ReadyCase } from "./cases.ts";
import { readJsonLines } from "./results.ts";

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
  readonly #known: Map<string, boolean>;

  constructor(ready: ReadyCase) {
    const edition = sha256(Deno.readFileSync(ready.test)).slice(0, 12);
    this.#ready = ready;
    this.#path = join(CACHE, "verdicts", `${ready.name}-${edition}.jsonl`);
    this.#known = new Map(readJsonLines<[string, boolean]>(this.#path));
    Deno.mkdirSync(dirname(this.#path), { recursive: true });
  }

  remember(key: string, interesting: boolean): void {
    if (this.#known.get(key) === interesting) return;
    this.#known.set(key, interesting);
    Deno.writeTextFileSync(this.#path, `${JSON.stringify([key, interesting])}\n`, { append: true });
  }

  async test(files: FileSet): Promise<boolean> {
    const key = candidateKey(files.map(({ path, bytes }) => `${sha256(bytes)}  ${path}`));
    const interesting = this.#known.get(key) ?? await isInteresting(this.#ready, files);
    this.remember(key, interesting);
    return interesting;
  }
}
