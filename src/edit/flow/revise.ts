// Makes an edit of a function's graph, and mends all that the edit breaks.

import type { FlowGraph, Instruction, Local, Operand } from "../../syntax/flow/graph.ts";
import { isNumbered } from "../../syntax/flow/read_graphs.ts";
import { wordSet } from "../../syntax/language.ts";
import type { Names, Occurrence } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { fill } from "../../syntax/runtime.ts";
import { erase, replace, tokenSpan } from "../changes.ts";
import { type Change, point } from "../pass.ts";
import { textOf } from "../places.ts";
import { type Cuts, dominates, reshape, type Stretch } from "./reshape.ts";

export interface Revision extends Cuts {
  /** New text for operands, which may be the name of another value. */
  readonly operands?: ReadonlyMap<Operand, string>;
  /** The value that the function returns from now on. */
  readonly result?: Operand;
  /**
   * The signature may change, at the price of the function's calls. A value that has gone becomes a
   * parameter, which no compiler can fold as it would a constant.
   */
  readonly resigns?: boolean;
  /** A value that loses its last use is stored, so that it is still computed. Otherwise it goes. */
  readonly storesOrphans?: boolean;
}

export function revise(names: Names, graph: FlowGraph, revision: Revision): Change[] {
  return new Reviser(graph, revision).changes(names);
}

export function instructionsOf({ blocks }: FlowGraph): Instruction[] {
  return blocks.flatMap(({ instructions }) => instructions);
}

/** For each value that is used, one of its uses, and one that tells its type if any does. */
export function typedUses(graph: FlowGraph): Map<string, Operand> {
  const uses = instructionsOf(graph).flatMap(({ values }) => values);
  return new Map([...uses, ...uses.filter(({ type }) => type)].map((use) => [use.name, use]));
}

export function usesOfFunction(names: Names, { node }: FlowGraph): readonly Occurrence[] {
  const definition = names.definedBy(node)?.[0];
  return definition ? names.of(definition).uses : [];
}

class Reviser {
  readonly #graph: FlowGraph;
  readonly #file: ParsedFile;
  readonly #revision: Revision;
  readonly #stretches: Stretch[];
  readonly #typedUses: Map<string, Operand>;
  /** The values that stay, with where each is set. */
  readonly #places = new Map<string, { stretch: Stretch; instruction: Instruction }>();
  readonly #parameters: ReadonlySet<string | undefined>;
  /** The names in the new text, by the old ones. It holds only those that the new text uses. */
  readonly #spellings = new Map<string, string>();
  /** New parameters, by the name of the value that each stands for. */
  readonly #added = new Map<string, { name: string; text: string }>();
  readonly #freshNames: Iterator<string, never>;
  readonly #changes: Change[] = [];

  constructor(graph: FlowGraph, revision: Revision) {
    this.#graph = graph;
    this.#file = graph.node.file;
    this.#revision = revision;
    this.#stretches = reshape(graph, revision);
    this.#typedUses = typedUses(graph);
    this.#parameters = new Set(graph.parameters.map(({ name }) => name));
    this.#freshNames = freshNames(this.#file);
    for (const stretch of this.#stretches) {
      for (const instruction of keptIn(stretch)) {
        if (instruction.name) this.#places.set(instruction.name, { stretch, instruction });
      }
    }
  }

  changes(names: Names): Change[] {
    if (!this.#revision.storesOrphans) this.#dropOrphans();
    for (const stretch of this.#stretches) this.#mendUses(stretch);
    if (this.#revision.storesOrphans) this.#storeOrphans();
    this.#cutAndName();
    this.#mendSignature(names);
    return this.#changes;
  }

  #dropOrphans(): void {
    const { operands, result } = this.#revision;
    const effects = wordSet(this.#graph.flow.effects, this.#graph.flow.leaders);
    const isRoot = ({ name = "", opcode }: Instruction): boolean =>
      !this.#typedUses.has(name) || effects.has(opcode) || name === result?.name;
    const live = new Set(this.#stretches.flatMap(keptIn).filter(isRoot));
    for (const { values } of live) {
      for (const use of values) {
        const source = this.#places.get(operands?.get(use) ?? use.name);
        if (source) live.add(source.instruction);
      }
    }
    for (const { instructions } of this.#stretches) {
      instructions.splice(0, Infinity, ...instructions.filter((each) => live.has(each)));
    }
  }

  #mendUses(stretch: Stretch): void {
    const { exit, keepsExit, successors } = stretch;
    for (const instruction of keptIn(stretch)) {
      if (instruction.incoming.length) this.#mendPhi(instruction, stretch);
      else for (const use of instruction.values) this.#put(use.token, this.#valueAt(use, stretch));
    }
    const labels = successors.map(({ head }) => this.#spelling(head.name));
    if (keepsExit) {
      for (const [at, { token, name }] of exit.targets.entries()) {
        this.#put(token, labels[at] ?? name);
      }
      return;
    }
    const { flow: { jump, leave, noType, undefinedValue }, resultType } = this.#graph;
    const { result } = this.#revision;
    const type = result?.type ?? textOf({ file: this.#file, ...resultType });
    const value = result
      ? this.#valueAt(result, stretch, Infinity)
      : type === noType
      ? ""
      : undefinedValue;
    const text = fill(labels[0] ? jump : leave, { type, value, name: labels[0] ?? "" });
    this.#changes.push(replace(this.#span(exit), text.trimEnd()));
  }

  /** A phi needs one value for each edge that leads to its block. */
  #mendPhi({ incoming, values, targets }: Instruction, { predecessors }: Stretch): void {
    const [firstPair, lastPair] = [incoming[0], incoming.at(-1)];
    if (!firstPair || !lastPair) return;
    const { flow } = this.#graph;
    const pairs = predecessors.map((from) => {
      const { bypassed } = this.#revision;
      const labels = [
        from.tail.name,
        ...from.exit.targets.map(({ name }) => name).filter((name) => bypassed?.has(name)),
      ];
      const [index = -1] = labels.map((label) => targets.findIndex(({ name }) => name === label))
        .filter((at) => at >= 0);
      const pair = incoming[index];
      const use = pair && values.find(({ token }) => token === pair.first + 1);
      const value = use
        ? this.#valueAt(use, from, Infinity)
        : pair
        ? textOf({ file: this.#file, first: pair.first + 1, last: pair.last - 3 })
        : flow.undefinedValue;
      return { index, text: fill(flow.incoming, { value, name: this.#spelling(from.head.name) }) };
    });
    const text = pairs.sort((a, b) => a.index - b.index).map(({ text }) => text).join(", ");
    const place = tokenSpan(this.#file, firstPair.first, lastPair.last);
    if (textOf(place).replaceAll(" ", "") !== text.replaceAll(" ", "")) {
      this.#changes.push(replace(place, text));
    }
  }

  /** The text for a use. It is the value itself if that is still set on every path to the use. */
  #valueAt(use: Operand, stretch: Stretch, token = use.token): string {
    const { operands, resigns } = this.#revision;
    const name = operands?.get(use) ?? use.name;
    if (!name.startsWith(this.#sigil)) return name;
    const source = this.#places.get(name);
    const isSet = source?.stretch === stretch
      ? source.instruction.last <= token
      : source && dominates(source.stretch, stretch);
    if (isSet || this.#parameters.has(name)) return this.#spelling(name);
    return resigns && use.type
      ? this.#parameterFor(name, use.type).name
      : this.#graph.flow.undefinedValue;
  }

  #storeOrphans(): void {
    const { store, pointer, anyPointer } = this.#graph.flow;
    const hasOnePointer = this.#file.tokens.texts.includes(anyPointer);
    for (const [name, { stretch: { exit }, instruction }] of this.#places) {
      const type = this.#typedUses.get(name)?.type;
      if (!type || this.#spellings.has(name) || instruction === exit) continue;
      const target =
        this.#parameterFor(`*${name}`, hasOnePointer ? anyPointer : fill(pointer, { type })).text;
      const { start } = this.#span(exit);
      const text = fill(store, { type, value: this.#spelling(name), name: target });
      this.#changes.push(
        replace(point(this.#file, start), text + this.#file.newline + this.#file.indentAt(start)),
      );
    }
  }

  /** Cuts what has gone. What stays gets a name where it had a number, or had none and needs one. */
  #cutAndName(): void {
    const file = this.#file;
    const heads = new Set<Local>(this.#stretches.map(({ head }) => head));
    const kept = new Set<Local>(this.#stretches.flatMap(keptIn));
    const exits = new Set<Local>(this.#stretches.map(({ exit }) => exit));
    for (const block of this.#graph.blocks) {
      // Only a phi can name the entry.
      if (
        heads.has(block) && (block !== this.#graph.blocks[0] || this.#spellings.has(block.name))
      ) {
        this.#name(
          block,
          block.first,
          (name) => `${name.slice(this.#sigil.length)}:${file.newline}`,
        );
      } else if (block.token !== undefined) this.#cutLine(block);
      for (const instruction of block.instructions) {
        if (kept.has(instruction)) {
          this.#name(instruction, instruction.first, (name) => `${name} = `);
        } else if (!exits.has(instruction)) this.#cutLine(instruction);
      }
    }
  }

  #mendSignature(names: Names): void {
    const { node, token, parameters, resultType } = this.#graph;
    const { resigns, result } = this.#revision;
    const file = this.#file;
    const stays = ({ name }: Local): boolean => !resigns || !name || this.#spellings.has(name);
    const texts = parameters.filter(stays).map(({ first, last, token, name }) => {
      const type = textOf({ file, first, last: token ?? last });
      const isNamed = name && (this.#spellings.has(name) || (token && !isNumbered(name)));
      return isNamed ? `${type} ${this.#spelling(name)}` : type;
    });
    const list = tokenSpan(file, token + 1, file.tokens.skip(token + 1));
    const text = `(${[...[...this.#added.values()].map(({ text }) => text), ...texts].join(", ")})`;
    if (text !== textOf(list)) this.#changes.push(replace(list, text));
    // The attributes of the old result may not fit the new one.
    if (result?.type) {
      this.#changes.push(replace(tokenSpan(file, node.first + 1, resultType.last), result.type));
    }
    if (!result && !this.#added.size && parameters.every(stays)) return;
    for (const use of usesOfFunction(names, this.#graph)) {
      this.#changes.push(replace(use, this.#graph.flow.undefinedValue));
    }
  }

  /** Respells a local's name if that is written, and otherwise writes it before a token if it is used. */
  #name({ token, name }: Local, before: number, lead: (name: string) => string): void {
    const { tokens } = this.#file;
    if (!name || !isNumbered(name)) return;
    if (token !== undefined) {
      this.#put(token, this.#spelling(name).slice(name.length - tokens.text(token).length));
    } else if (this.#spellings.has(name)) {
      this.#changes.push(
        replace(point(this.#file, tokens.start(before)), lead(this.#spelling(name))),
      );
    }
  }

  #spelling(name: string): string {
    const spelling = this.#spellings.get(name) ??
      (isNumbered(name) ? this.#freshNames.next().value : name);
    this.#spellings.set(name, spelling);
    return spelling;
  }

  #parameterFor(key: string, type: string): { name: string; text: string } {
    const known = this.#added.get(key);
    if (known) return known;
    const name = this.#freshNames.next().value;
    const parameter = { name, text: `${type} ${name}` };
    this.#added.set(key, parameter);
    return parameter;
  }

  #put(token: number, text: string): void {
    if (text === this.#file.tokens.text(token)) return;
    this.#changes.push(replace(tokenSpan(this.#file, token, token + 1), text));
  }

  /** With the comment that ends the line. */
  #cutLine({ first, last }: Local): void {
    const file = this.#file;
    this.#changes.push(
      erase({ file, start: file.tokens.start(first), end: file.tokens.start(last) }),
    );
  }

  #span({ first, last }: Local) {
    return tokenSpan(this.#file, first, last);
  }

  get #sigil(): string {
    return this.#file.language.profile.labelSigil ?? "";
  }
}

function keptIn({ instructions, exit, keepsExit }: Stretch): Instruction[] {
  return keepsExit ? [...instructions, exit] : instructions;
}

/** `%a`, `%b`, …, `%aa`, …, but none that the file has as a name or a label. */
function* freshNames({ tokens, language }: ParsedFile): Generator<string, never> {
  const sigil = language.profile.labelSigil ?? "";
  const taken = new Set(tokens.texts);
  for (let count = 0;; count++) {
    const word = count.toString(26).replace(
      /./g,
      (digit) => String.fromCharCode(97 + parseInt(digit, 26)),
    );
    if (!taken.has(word) && !taken.has(sigil + word) && !language.continuations.has(word)) {
      yield sigil + word;
    }
  }
}
