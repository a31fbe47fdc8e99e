// The edits of functions that are lists of basic blocks. `revise` keeps each candidate valid.

import type { Document } from "../../edit/document.ts";
import { withOrphans } from "../../edit/flow/orphans.ts";
import {
  instructionsOf,
  revise,
  type Revision,
  typedUses,
  usesOfFunction,
} from "../../edit/flow/revise.ts";
import { priority } from "../../edit/limits.ts";
import {
  type Change,
  type Description,
  type Edit,
  point,
  type Proposal,
  single,
  unit,
} from "../../edit/pass.ts";
import { spanOf } from "../../edit/places.ts";
import type { FlowGraph, Instruction } from "../../syntax/flow/graph.ts";
import { graphsOf } from "../../syntax/flow/read_graphs.ts";

/** In a longer function, edits of single places wait for those that take many at once. */
const FEW_INSTRUCTIONS = 8;
/** The stores that would keep the operands of so few instructions are longer than those. */
const SHORT_RUN = 2;

/** Deletes instructions whose values are not used, with those that only they use. */
export const deleteInstructions: Edit = {
  discards: true,
  *propose(document) {
    for (const graph of graphsIn(document)) {
      const used = typedUses(graph);
      const idle = graph.blocks.flatMap(({ instructions }) => instructions.slice(0, -1))
        .filter(({ name = "" }) => !used.has(name));
      const resigns = !isCalled(document, graph);
      yield runs(
        document,
        graph,
        "unused instructions",
        idle,
        (run) => ({ dropped: new Set(run), resigns }),
      );
    }
  },
};

/**
 * Deletes any run of instructions, across blocks, and leaves the others to compute what they did:
 * `f() { a = load p; b = shl 1, a; g(b) }` → `f(a, q) { b = shl 1, a; store b, q }`.
 */
export const isolateInstructions: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    for (const graph of graphsIn(document)) {
      const isolating = (run: readonly Instruction[]): Revision => ({
        dropped: new Set(run),
        resigns: true,
        storesOrphans: run.length > SHORT_RUN,
      });
      const all = instructionsOf(graph);
      yield {
        ...runs(document, graph, "instructions", all.slice(0, -1), isolating),
        keepsOne: all.length > 2,
      };
      // In one straight block, no deletion can cut off the code after it.
      const exits = graph.blocks.slice(1).length
        ? graph.blocks.flatMap(({ instructions }) => instructions.slice(-1))
        : [];
      const gain = weightOf(document, graph, graph.body) / 2 / exits.length;
      yield runs(document, graph, "jumps", exits, isolating, gain);
    }
  },
};

/** Takes one way out of a block, or passes by a block that only jumps on. */
export const takeBranches: Edit = {
  *propose(document) {
    for (const graph of graphsIn(document)) {
      const { blocks } = graph;
      const share = priority(document, blocks.length, FEW_INSTRUCTIONS);
      const gain = share * weightOf(document, graph, graph.body) / blocks.length;
      for (const [index, { name, instructions }] of share ? blocks.entries() : []) {
        const exit = instructions.at(-1);
        if (!exit) continue;
        const targets = [...new Set(exit.targets.map(({ name }) => name))];
        for (const [rank, target] of exit.targets.length > 1 ? targets.entries() : []) {
          yield at(document, graph, { kind: "branch", rank }, exit, gain, {
            jumps: new Map([[exit, target]]),
          });
        }
        const next = targets.length === 1 ? targets[0] : undefined;
        if (index && instructions.length === 1 && next !== undefined && next !== name) {
          yield at(document, graph, "bypass", exit, gain, {
            bypassed: new Map([[name, next]]),
          });
        }
      }
    }
  },
};

/** Returns a value as soon as it is computed, from parameters or from the instructions before it. */
export const returnEarly: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const graph of graphsIn(document)) {
      const [all, used] = [instructionsOf(graph), typedUses(graph)];
      // Each of these keeps one place of so many, and is that much less likely to keep the failure.
      const share = priority(document, all.length, FEW_INSTRUCTIONS) ** 2;
      const alone = new Set<string>();
      const weights = all.map((each) => weightOf(document, graph, each));
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      const jumps = new Map(
        all.filter(({ targets }) => !targets.length).map((each) => [each, undefined]),
      );
      let later = total;
      for (const [index, instruction] of share ? all.entries() : []) {
        const own = weights[index] ?? 0;
        later -= own;
        const result = used.get(instruction.name ?? "");
        if (!result?.type) continue;
        const place = spanOf({ file: graph.node.file, ...instruction });
        const returning = (kind: string, weight: number, run: () => Instruction[]) =>
          single(
            kind,
            [place],
            share * weight,
            () =>
              revised(document, graph, { dropped: new Set(run()), jumps, result, resigns: true }),
          );
        const form = `${instruction.opcode} ${result.type}`;
        if (share === 1 || !alone.has(form)) {
          yield returning("one instruction", total - own, () => all.toSpliced(index, 1));
        }
        alone.add(form);
        if (index && index < all.length - 2) {
          yield returning("early return", later, () => all.slice(index + 1));
        }
      }
    }
  },
};

/** Puts a constant, or an earlier value of its type, for an operand. What only that used goes. */
export const replaceOperands: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const graph of graphsIn(document)) {
      const { file } = graph.node;
      const all = instructionsOf(graph);
      const share = priority(document, all.length, FEW_INSTRUCTIONS);
      const uses = share ? all.flatMap(({ values }) => values) : [];
      const firstOfType = new Map(uses.toReversed().map(({ type, name }) => [type, name]));
      const resigns = !isCalled(document, graph);
      for (const use of uses) {
        const least = file.language.typedValues.get(use.type ?? "");
        const pool = [firstOfType.get(use.type), least, graph.flow.undefinedValue];
        for (const [rank, text] of pool.entries()) {
          if (!text || text === use.name) continue;
          const place = { first: use.token, last: use.token + 1 };
          const gain = share * (use.name.length + (use.type?.length ?? 0));
          yield at(document, graph, { kind: "operand", rank }, place, gain, {
            operands: new Map([[use, text]]),
            resigns,
          });
        }
      }
    }
  },
};

type Run = Pick<Instruction, "first" | "last">;

function graphsIn(document: Document): FlowGraph[] {
  return document.files.flatMap(graphsOf).filter(({ body }) =>
    document.weight(body) > document.floor
  );
}

function isCalled({ names }: Document, graph: FlowGraph): boolean {
  return usesOfFunction(names, graph).length > 0;
}

function weightOf(document: Document, graph: FlowGraph, { first, last }: Run): number {
  return document.weight({ file: graph.node.file, first, last }) * shareOf(graph);
}

/** Of many functions, most will go whole, which saves the tests on their insides. */
function shareOf({ node: { file } }: FlowGraph): number {
  return 1 / graphsOf(file).length;
}

function runs(
  document: Document,
  graph: FlowGraph,
  kind: string,
  instructions: readonly Instruction[],
  revisionOf: (run: readonly Instruction[]) => Revision,
  gain?: number,
): Proposal {
  const { file, start } = graph.body;
  return {
    kind,
    key: [point(file, start)],
    units: instructions.map((each) =>
      unit(spanOf({ file, ...each }), gain ?? weightOf(document, graph, each))
    ),
    change: (from, to) => revised(document, graph, revisionOf(instructions.slice(from, to))),
  };
}

function at(
  document: Document,
  graph: FlowGraph,
  what: Description,
  { first, last }: Run,
  gain: number,
  revision: Revision,
): Proposal {
  const place = spanOf({ file: graph.node.file, first, last });
  return single(what, [place], gain, () => revised(document, graph, revision));
}

function revised(document: Document, graph: FlowGraph, revision: Revision): Change[] {
  return withOrphans(document, revise(document.names, graph, revision));
}
