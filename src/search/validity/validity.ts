import { concat } from "@std/bytes/concat";
import { toByteString } from "../../source/byte_string.ts";
import { candidateParts } from "../../source/candidate.ts";
import type { Edit } from "../../source/edit.ts";
import type { SourceFile } from "../../source/file_set.ts";
import type { Answer } from "../../model/verdict.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import { Balance } from "./balance.ts";
import { type Loop, loopsIn } from "./endless_loops.ts";

/** A larger file takes too long to parse for each candidate. */
const MOST_PARSED_BYTES = 64 * 1024;
const UNBALANCED: Answer = {
  verdict: "uninteresting",
  hints: { rejection: "syntax" },
  isUntested: true,
};
const ENDLESS: Answer = {
  verdict: "uninteresting",
  hints: { rejection: "type" },
  isUntested: true,
};

/** What a result must keep though no test asks for it. */
export interface Kept {
  /** Brackets and quotes that balanced still do. */
  readonly balance?: boolean;
  /** No loop loses its way to end. It is for a program that is run. */
  readonly loopExits?: boolean;
}

/** Rejects, without a test, the candidates whose text shows that they lose what is to be kept. */
export class Validity {
  readonly #balances: ReadonlyMap<string, Balance>;
  readonly #answers = new WeakMap<Question, Answer | undefined>();
  readonly #loops = new WeakMap<ParsedFile, Loop[]>();

  constructor(original: Revision, private readonly kept: Kept = {}) {
    const files = kept.balance ? original.parsed.filter((file) => !original.isSealed(file)) : [];
    this.#balances = new Map(files.map((file) => [file.path, new Balance(file)]));
  }

  rejection(question: Question): Answer | undefined {
    if (question.role === "probe" || !(this.kept.balance || this.kept.loopExits)) return undefined;
    if (!this.#answers.has(question)) this.#answers.set(question, this.#reject(question));
    return this.#answers.get(question);
  }

  #reject({ request, draft: { revision } }: Question): Answer | undefined {
    for (const { original, edits, chunks } of candidateParts(request.candidate)) {
      if (edits.length === 0) continue;
      const { path, bytes } = original;
      if (this.#balances.get(path)?.isLost(bytes, edits, () => concat(chunks))) return UNBALANCED;
      const file = this.kept.loopExits && bytes.length <= MOST_PARSED_BYTES &&
        revision.parsed.find(({ source }) => source === original);
      if (file && this.#losesExit(file, edits, { path, bytes: concat(chunks) })) return ENDLESS;
    }
  }

  #losesExit(file: ParsedFile, edits: readonly Edit[], edited: SourceFile): boolean {
    if (!this.#loops.has(file)) this.#loops.set(file, loopsIn(file));
    const before = this.#loops.get(file)!;
    const cutsInto = ({ statement }: Loop) =>
      edits.some(({ start, end }) =>
        start < statement.end && statement.start < end &&
        (statement.start < start || end < statement.end)
      );
    const writesLoop = ({ text }: Edit) => /\b(?:while|for)\b/.test(toByteString(text!));
    if (!before.some(cutsInto) && !edits.some(writesLoop)) return false;
    const endless = (loops: Loop[]) => loops.filter(({ isEndless }) => isEndless).length;
    return endless(loopsIn(new ParsedFile(edited, file.language, file.newline))) > endless(before);
  }
}
