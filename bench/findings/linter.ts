import { recall, remember } from "../memo.ts";
import { sha256 } from "../verdicts.ts";
import { type Checker, type Diagnostic, isValid } from "./checker.ts";
import type { Language } from "./languages.ts";

const MOST_OF_A_CODE = 3;

/** The errors if there are any, or else the findings; of each code only the first few. */
function condensed(all: readonly Diagnostic[]): Diagnostic[] {
  const relevant = isValid(all) ? all : all.filter(({ kind }) => kind !== "finding");
  return [...Map.groupBy(relevant, ({ kind, code }) => kind + code).values()]
    .flatMap((alike) => alike.slice(0, MOST_OF_A_CODE))
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

/** A language's checker behind the cache. It starts only when a text is new. */
export class Linter implements AsyncDisposable {
  #checker: Checker | undefined;

  constructor(readonly language: Language) {}

  async check(text: string): Promise<Diagnostic[]> {
    const key = `${this.language.name} ${this.language.tool} ${sha256(text).slice(0, 32)}`;
    const known = recall<Diagnostic[]>(key);
    if (known) return known;
    this.#checker ??= await this.language.start();
    return remember(key, condensed(await this.#checker.check(text)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#checker?.close?.();
  }
}
