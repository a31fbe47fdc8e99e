import { wordSet } from "../language.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { FlowGraph, Instruction } from "./graph.ts";
import { OperandReader } from "./operands.ts";
import { graphsOf } from "./read_graphs.ts";

/**
 * The forms that a file's instructions have, or could have without their last operands: `add T _ , _`.
 * Nothing if a body is no list of blocks, or uses a name that it does not define.
 */
export function instructionForms(file: ParsedFile): Set<string> | undefined {
  const { flow } = file.language.profile;
  if (!flow) return undefined;
  const graphs = graphsOf(file);
  const { tokens } = file;
  const bodies = tokens.atoms(0, tokens.count)
    .filter((at) => tokens.text(at) === "{" && tokens.startsLine[tokens.partner(at)]);
  if (!tokens.balanced || graphs.length < bodies.length || !graphs.every(definesItsNames)) {
    return undefined;
  }
  const reader = new OperandReader(file, flow);
  const effects = wordSet(flow.effects);
  const instructions = graphs.flatMap(({ blocks }) =>
    blocks.flatMap((block) => block.instructions)
  );
  return new Set(instructions.flatMap((instruction) => {
    if (effects.has(instruction.opcode)) return [];
    const items = formOf(file, reader, instruction).split(",");
    return items.map((_, at) => items.slice(0, Math.max(2, at + 1)).join(","));
  }));
}

function definesItsNames({ parameters, blocks }: FlowGraph): boolean {
  const instructions = blocks.flatMap((block) => block.instructions);
  const defined = new Set([...parameters, ...instructions].map(({ name }) => name));
  return instructions.every(({ values }) => values.every(({ name }) => defined.has(name)));
}

/** Bare words other than the opcode are left out, since they may be flags. */
function formOf(
  { tokens, language: { words } }: ParsedFile,
  reader: OperandReader,
  { first, last, token, opcode }: Instruction,
): string {
  const start = token === undefined ? first : token + 2;
  const types = new Map([...reader.typesIn(start, last)].map((type) => [type.first, type.last]));
  const parts = [opcode];
  for (let at = start + 1; at < last; at = types.get(at) ?? tokens.skip(at)) {
    const text = tokens.text(at);
    const isBare = tokens.kinds[at] === Kind.word && !words.nameMarks.has(text.charAt(0));
    if (types.has(at)) parts.push("T");
    else if (!isBare) parts.push(text === "," ? text : "_");
  }
  return parts.join(" ");
}
