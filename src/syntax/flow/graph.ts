import type { Node } from "../tree/node.ts";
import type { Flow } from "./flow.ts";

/** A use of a local name: a value, with the type that it has there, or a block. */
export interface Operand {
  readonly token: number;
  readonly name: string;
  /** A callee has none. */
  readonly type: string | undefined;
}

/** What has a local name. One that is not written is the next number. */
export interface Local {
  readonly first: number;
  readonly last: number;
  readonly name: string | undefined;
  /** Where the name is written. */
  readonly token: number | undefined;
}

export interface Instruction extends Local {
  readonly opcode: string;
  readonly values: readonly Operand[];
  /** Where a terminator may go, or where each value of a phi comes from. */
  readonly targets: readonly Operand[];
  /** The `[value, block]` pairs of a phi. */
  readonly incoming: readonly { readonly first: number; readonly last: number }[];
}

/** Its tokens are those of its label. */
export interface Block extends Local {
  readonly name: string;
  readonly instructions: readonly Instruction[];
}

export interface FlowGraph {
  readonly flow: Flow;
  readonly node: Node;
  /** The token of the function's name. */
  readonly token: number;
  readonly resultType: { readonly first: number; readonly last: number };
  readonly parameters: readonly Local[];
  /** The first is the entry. Each ends with a terminator. */
  readonly blocks: readonly Block[];
  readonly body: Node;
}
