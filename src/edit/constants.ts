// The values of integer expressions that need no run.

import type { Node } from "../syntax/tree/node.ts";

const WIDEST_SHIFT = 128n;

/** A longer expression is folded from the inside out, in several steps. */
const MOST_TOKENS = 64;

type Constant = bigint | boolean | undefined;

const OPERATIONS: Readonly<Record<string, (a: bigint, b: bigint) => Constant>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => b ? a / b : undefined,
  "//": (a, b) => b ? a / b : undefined,
  "%": (a, b) => b ? a % b : undefined,
  "<<": (a, b) => b >= 0 && b <= WIDEST_SHIFT ? a << b : undefined,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

/** The value of the constant operands at the start of a chain, and where they end. */
export function constantStart(
  { children: [left, ...others], first }: Node,
): { value: Constant; last: number } {
  let [value, last] = [left && constantOf(left), left?.last ?? first];
  for (const operand of others) {
    const right = constantOf(operand);
    if (typeof value !== "bigint" || typeof right !== "bigint") break;
    const result = OPERATIONS[operand.before ?? ""]?.(value, right);
    if (result === undefined) break;
    [value, last] = [result, operand.last];
  }
  return { value, last };
}

export function constantOf(node: Node): Constant {
  const { shape, head, first, last, children: [inner] } = node;
  if (last - first > MOST_TOKENS) return undefined;
  if (shape === "group") return head === "(" && inner ? constantOf(inner) : undefined;
  if (shape === "chain") {
    const start = constantStart(node);
    return start.last === last ? start.value : undefined;
  }
  const [, sign, digits] = /^(-?)(0|[1-9]\d*|0x[\da-f]+)$/i.exec(node.text) ?? [];
  return digits ? BigInt(digits) * (sign ? -1n : 1n) : undefined;
}
