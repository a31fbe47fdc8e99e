import type { ParsedFile } from "../../syntax/parsed_file.ts";

/** The names that a written file has given out. It gives a free one like the one asked for. */
export type FreshName = (wanted: string) => string;

/** How one language's calls are recorded, and written again. */
export interface Dialect {
  readonly files: RegExp;
  /** A file that records its calls, as a byte string. One that cannot make any gives nothing. */
  instrumented(file: ParsedFile): string | undefined;
  /** How to write what takes the place of this file. */
  syntaxOf(entry: ParsedFile): Syntax;
}

export interface Syntax {
  /** The line that imports a module or its member, and the expression for it from then on. */
  importing(module: string, member: string | undefined, fresh: FreshName): [string, string];
  bind(name: string, value: string, isInCallback: boolean): string;
  callback(parameters: readonly string[], body: readonly string[], result: string): string;
  /** `awaitsLast` says that the last statement gives a promise that nothing waits for. */
  program(imports: readonly string[], body: readonly string[], awaitsLast: boolean): string;
}

export function awaits(code: readonly string[]): boolean {
  return code.some((line) => /(?:^|[(=] ?)await |^async with /.test(line));
}
