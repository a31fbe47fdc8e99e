import { firstIndex } from "../../source/first_index.ts";
import { wordSet } from "../language.ts";
import { bodyOf, type Definition, definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Node } from "../tree/node.ts";
import type { Flow } from "./flow.ts";
import type { Block, FlowGraph, Instruction, Local } from "./graph.ts";
import { OperandReader } from "./operands.ts";

const known = new WeakMap<ParsedFile, FlowGraph[]>();

/** The functions of a file whose bodies are well-formed lists of blocks. */
export function graphsOf(file: ParsedFile): readonly FlowGraph[] {
  const { flow } = file.language.profile;
  if (!flow) return [];
  if (!known.has(file)) {
    const reader = new OperandReader(file, flow);
    const functions = definitionsOf(file).filter(({ role, parent }) =>
      role === "function" && !parent
    );
    known.set(file, functions.flatMap((each) => readGraph(each, flow, reader) ?? []));
  }
  return known.get(file)!;
}

/** Whether a node is part of a function that only edits of its graph can change and keep valid. */
export function isInGraph(node: Node): boolean {
  const graphs = graphsOf(node.file);
  const graph = graphs[firstIndex(graphs.length, (at) => graphs[at].node.last > node.first)];
  return !!graph?.node.contains(node);
}

function readGraph(
  definition: Definition,
  flow: Flow,
  reader: OperandReader,
): FlowGraph | undefined {
  const { node, token, node: { file: { tokens, language } } } = definition;
  const body = bodyOf(definition);
  const [resultType] = reader.typesIn(node.first, token);
  if (!body || !resultType || !tokens.opens(token + 1)) return undefined;
  const sigil = language.profile.labelSigil ?? "";
  let count = 0;
  const named = (written: string | undefined): string => {
    const name = written ?? sigil + count;
    if (isNumbered(name)) count = Number(name.slice(sigil.length)) + 1;
    return name;
  };
  const parameters = reader.itemsIn(token + 1).map(({ first, last }): Local => {
    const own = last > first + 1 && reader.isLocal(last - 1) ? last - 1 : undefined;
    const isRest = tokens.text(first) === "...";
    return {
      first,
      last,
      token: own,
      name: isRest ? undefined : named(own && tokens.text(own) || undefined),
    };
  });

  const [terminators, valueless] = [wordSet(flow.terminators), wordSet(flow.valueless)];
  const blocks: Block[] = [];
  let open: Instruction[] | undefined;
  for (let { first, last } of linesIn(body)) {
    const label = tokens.text(first + 1) === ":" ? first : undefined;
    if (label !== undefined && open) return undefined;
    if (!open) {
      const name = named(label === undefined ? undefined : sigil + tokens.text(label));
      const end = label === undefined ? first : first + 2;
      blocks.push({ first, last: end, token: label, name, instructions: open = [] });
      if ((first = end) === last) continue;
    }
    const own = tokens.text(first + 1) === "=" ? first : undefined;
    const start = own === undefined ? first : first + 2;
    const opcode = tokens.text(start);
    const [type] = own === undefined ? reader.typesIn(start, last) : [];
    const hasValue = type && tokens.text(type.first) !== flow.noType && !valueless.has(opcode);
    const name = own === undefined
      ? hasValue ? named(undefined) : undefined
      : named(tokens.text(own));
    const incoming = opcode === flow.phi ? reader.pairsIn(start, last) : [];
    const values = reader.operandsIn(start, last);
    open.push({ first, last, token: own, name, opcode, incoming, values, targets: [] });
    if (terminators.has(opcode)) open = undefined;
  }
  if (open || !blocks.length) return undefined;
  return { flow, node, token, resultType, parameters, body, blocks: withTargets(blocks) };
}

/** `%1`. Such names must count up without a gap, so that none of them can go alone. */
export function isNumbered(name: string): boolean {
  return /^\W\d+$/.test(name);
}

function linesIn(
  { file: { tokens, language }, first, last }: Node,
): { first: number; last: number }[] {
  const starts = tokens.atoms(first + 1, last - 1).filter((at, index) =>
    !index || tokens.startsLine[at] && !language.continuations.has(tokens.text(at))
  );
  return starts.map((first, index) => ({ first, last: starts[index + 1] ?? last - 1 }));
}

/** Tells the operands that name blocks from those that name values. */
function withTargets(blocks: readonly Block[]): Block[] {
  const labels = new Set(blocks.map(({ name }) => name));
  return blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map((instruction) => ({
      ...instruction,
      values: instruction.values.filter(({ name }) => !labels.has(name)),
      targets: instruction.values.filter(({ name }) => labels.has(name)),
    })),
  }));
}
