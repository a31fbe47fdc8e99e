// What is left of a function's blocks once instructions have gone and jumps have changed.

import { wordSet } from "../../syntax/language.ts";
import type { Block, FlowGraph, Instruction } from "../../syntax/flow/graph.ts";

export interface Cuts {
  /** A block that loses its terminator runs on into the next. */
  readonly dropped?: ReadonlySet<Instruction>;
  /** Terminators that become a jump to this block, or a return if there is none. */
  readonly jumps?: ReadonlyMap<Instruction, string | undefined>;
  /** Blocks that are passed by, with the block that their predecessors go to instead. */
  readonly bypassed?: ReadonlyMap<string, string>;
}

/** Neighbouring blocks that have become one. */
export interface Stretch {
  readonly head: Block;
  readonly tail: Block;
  /** Without the terminator. */
  readonly instructions: Instruction[];
  /** The terminator of the tail. */
  readonly exit: Instruction;
  /** Whether that stays. Otherwise a jump to the one successor, or a return, takes its place. */
  keepsExit: boolean;
  successors: Stretch[];
  /** One for each edge. */
  readonly predecessors: Stretch[];
  dominator?: Stretch;
  /** Its place in the postorder. */
  rank: number;
}

/** The stretches that control can still reach, in the order of the text. */
export function reshape({ blocks, flow }: FlowGraph, cuts: Cuts): Stretch[] {
  const { dropped = new Set(), jumps = new Map(), bypassed = new Map() } = cuts;
  const leaders = wordSet(flow.phi, flow.leaders);
  const stretches: Stretch[] = [];
  const byLabel = new Map<string, Stretch>();
  let joined: Block[] = [];
  for (const tail of blocks) {
    const exit = tail.instructions.at(-1);
    if (!exit) continue;
    const [head = tail] = joined;
    joined.push(tail);
    if (dropped.has(exit) && tail !== blocks.at(-1)) continue;
    const instructions = joined.flatMap((block) =>
      block.instructions.slice(0, -1).filter((each) =>
        !dropped.has(each) && (block === head || !leaders.has(each.opcode))
      )
    );
    const keepsExit = !dropped.has(exit) && !jumps.has(exit);
    const stretch = {
      head,
      tail,
      instructions,
      exit,
      keepsExit,
      successors: [],
      predecessors: [],
      rank: -1,
    };
    // Nothing may jump to the entry.
    for (const { name } of stretches.length ? joined : []) byLabel.set(name, stretch);
    stretches.push(stretch);
    joined = [];
  }
  for (const stretch of stretches) {
    const { exit, keepsExit } = stretch;
    const labels = keepsExit ? exit.targets.map(({ name }) => name) : [jumps.get(exit) ?? ""];
    const successors = labels.flatMap((label) => byLabel.get(bypassed.get(label) ?? label) ?? []);
    stretch.keepsExit &&= successors.length === labels.length;
    stretch.successors = stretch.keepsExit ? successors : successors.slice(0, 1);
  }
  findDominators(postorder(stretches.slice(0, 1)).reverse());
  return stretches.filter(({ rank }) => rank >= 0);
}

/** Whether every path to the second passes through the first. */
export function dominates(outer: Stretch, inner: Stretch): boolean {
  let at: Stretch | undefined = inner;
  while (at && at.rank < outer.rank) at = at.dominator;
  return at === outer;
}

/** Also gives each stretch that it reaches its rank and its predecessors. */
function postorder(roots: readonly Stretch[]): Stretch[] {
  const order: Stretch[] = [];
  const seen = new Set(roots);
  const path = roots.map((stretch) => ({ stretch, next: 0 }));
  for (let top; (top = path.at(-1));) {
    const successor = top.stretch.successors[top.next++];
    if (!successor) {
      top.stretch.rank = order.push(top.stretch) - 1;
      path.pop();
      continue;
    }
    successor.predecessors.push(top.stretch);
    if (!seen.has(successor)) path.push({ stretch: successor, next: 0 });
    seen.add(successor);
  }
  return order;
}

/** The iterative algorithm of Cooper, Harvey and Kennedy, on a reverse postorder. */
function findDominators([entry, ...others]: readonly Stretch[]): void {
  const meet = (a: Stretch, b: Stretch): Stretch => {
    while (a !== b) {
      if (a.rank < b.rank) a = a.dominator ?? b;
      else b = b.dominator ?? a;
    }
    return a;
  };
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const stretch of others) {
      const dominator = stretch.predecessors.filter((each) => each === entry || each.dominator)
        .reduce(meet);
      hasChanged ||= dominator !== stretch.dominator;
      stretch.dominator = dominator;
    }
  }
}
