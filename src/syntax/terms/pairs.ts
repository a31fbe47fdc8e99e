import type { Node } from "../tree/node.ts";
import type { Code } from "./statements.ts";

/** A field of a literal. */
export interface Pair {
  /** Without quotes. */
  readonly key: string;
  readonly value: Code;
}

/** Reads an item as `a: 1`, `"a": 1`, `a = 1` or `:a => 1`. */
export function pairOf({ file, first, last }: Node): Pair | undefined {
  const { tokens } = file;
  const key = /^[:.]$/.test(tokens.text(first)) ? first + 1 : first;
  if (!/^(:|=>?)$/.test(tokens.text(key + 1)) || key + 2 >= last) return undefined;
  return { key: tokens.text(key).replace(/["']/g, ""), value: { file, first: key + 2, last } };
}
