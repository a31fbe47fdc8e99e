import { wordSet } from "../language.ts";
import { definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import type { Flow } from "./flow.ts";
import type { Operand } from "./graph.ts";

interface Run {
  readonly first: number;
  readonly last: number;
}

/** Finds types and operands in code where a value has the last type before it: `add i8 %a, %b`. */
export class OperandReader {
  readonly #file: ParsedFile;
  readonly #tokens: Tokens;
  readonly #typeWord: RegExp;
  readonly #suffixes: ReadonlySet<string>;
  readonly #sigil: string;
  /** Outside functions, only types have names that look local. */
  readonly #typeNames: ReadonlySet<string>;

  constructor(file: ParsedFile, { typeWord, typeSuffixes }: Flow) {
    this.#file = file;
    this.#tokens = file.tokens;
    this.#typeWord = typeWord;
    this.#suffixes = wordSet(typeSuffixes);
    this.#sigil = file.language.profile.labelSigil ?? "";
    const outermost = definitionsOf(file).filter(({ node }) => !node.statement);
    this.#typeNames = new Set(
      outermost.map(({ name }) => name).filter((name) => name.startsWith(this.#sigil)),
    );
  }

  isLocal(token: number): boolean {
    const text = this.#tokens.text(token);
    return this.#tokens.kinds[token] === Kind.word && text.startsWith(this.#sigil) &&
      !this.#typeNames.has(text);
  }

  /** The types among these tokens that no brackets hold. */
  *typesIn(first: number, last: number): Generator<Run> {
    for (let at = first; at < last;) {
      const end = this.#typeEnd(at, last);
      if (end) yield { first: at, last: end };
      at = end ?? this.#skip(at, last);
    }
  }

  operandsIn(first: number, last: number): Operand[] {
    const tokens = this.#tokens;
    const operands: Operand[] = [];
    const outer: (string | undefined)[] = [];
    let type: string | undefined;
    for (let at = first; at < last;) {
      const end = this.#typeEnd(at, last);
      if (end) type = this.#file.text.slice(tokens.start(at), tokens.end(end - 1));
      else if (tokens.opens(at)) outer.push(type);
      else if (tokens.kinds[at] === Kind.close) type = outer.pop();
      else if (this.isLocal(at)) {
        const isCallee = tokens.text(at + 1) === "(";
        operands.push({ token: at, name: tokens.text(at), type: isCallee ? undefined : type });
      }
      at = end ?? (tokens.opens(at) ? at + 1 : this.#skip(at, last));
    }
    return operands;
  }

  /** The square brackets after the type of a phi. */
  pairsIn(first: number, last: number): Run[] {
    const tokens = this.#tokens;
    const [type] = this.typesIn(first, last);
    return tokens.atoms(type?.last ?? last, last).filter((at) => tokens.text(at) === "[")
      .map((at) => ({ first: at, last: tokens.skip(at) }));
  }

  /** What commas part in the brackets that this token opens. */
  itemsIn(open: number): Run[] {
    const close = this.#tokens.partner(open);
    const items: Run[] = [];
    for (let first = open + 1, at = first; first < close; at = this.#skip(at, close)) {
      if (at < close && this.#tokens.text(at) !== ",") continue;
      items.push({ first, last: at });
      first = at + 1;
    }
    return items;
  }

  /** Where the type that starts at a token ends, if one does. */
  #typeEnd(first: number, limit: number): number | undefined {
    const tokens = this.#tokens;
    const [text, next] = [tokens.text(first), tokens.text(first + 1)];
    // An array or a vector has a length before its element: `[4 x i8]`, `<vscale x 4 x i8>`.
    const isSized = /^[[<]$/.test(text) && tokens.kinds[first + 2] === Kind.word &&
      tokens.text(first + 2) === "x";
    const isRecord = text === "{" || (text === "<" && next === "{");
    if (!isSized && !isRecord && !this.#typeWord.test(text) && !this.#typeNames.has(text)) {
      return undefined;
    }
    let end = this.#skip(first, limit);
    while (
      end < limit && (/^(\*+|\()$/.test(tokens.text(end)) || this.#suffixes.has(tokens.text(end)))
    ) {
      end = tokens.skip(end);
    }
    return end;
  }

  /** As `Tokens.skip`, where `<` and `>` are always brackets. */
  #skip(first: number, limit: number): number {
    const tokens = this.#tokens;
    let [at, depth] = [first, 0];
    do {
      depth += Number(tokens.text(at) === "<") - Number(tokens.text(at) === ">");
      at = tokens.skip(at);
    } while (depth > 0 && at < limit);
    return at;
  }
}
