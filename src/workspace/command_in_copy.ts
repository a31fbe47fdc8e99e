import { join } from "@std/path";
import { shellQuote } from "../model/shell.ts";
import type { Command } from "./snapshot.ts";

/** A command's words for the copy at `workspace`. */
export function argvIn(
  workspace: string,
  { argv, program, absolute, spliced = {} }: Command,
): string[] {
  return argv.map((word, index) => {
    // A shell would take a path with a blank for two words, so its line then keeps the relative one.
    const isUnsafe = /^-\w*c$/.test(argv[index - 1]) && shellQuote(workspace) !== workspace;
    if (index > 0 && Object.hasOwn(spliced, word) && !isUnsafe) {
      return spliced[word].join(workspace);
    }
    const isPlace = absolute.includes(index) || index === 0 && program === "copied";
    return isPlace ? join(workspace, word) : word;
  });
}

export function variablesIn(
  workspace: string,
  { spliced = {} }: Command,
  env: Readonly<Record<string, string>>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [
      name,
      spliced[`${name}=${value}`]?.join(workspace).slice(name.length + 1) ?? value,
    ]),
  );
}
