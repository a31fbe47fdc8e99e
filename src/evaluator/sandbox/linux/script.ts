import { encode } from "../../../source/utf8.ts";
import { type Architecture, MEMORY } from "./interpreter.ts";
import { numberOf, SIGCHLD, type SystemCall } from "./system_calls.ts";

const WORD = 8;
const STEP_WORDS = 12;
const [RESULT, EXPECTED, ON_ERROR, ON_EXPECTED, NEXT] = [7, 8, 9, 10, 11];

/** A word of the script's memory that is known only when it runs, such as a call's result. */
export interface Variable {
  readonly address: number;
}

/** A string is passed by its address. */
export type Argument = number | string | Variable;

/** The address of the environment that the interpreter was started with. */
export const ENVIRONMENT: Variable = { address: MEMORY.address };

/** A place in a script. It may be named before it is reached. */
export class Label {
  address: number | undefined;
  /** The words that wait for its address. */
  readonly uses: number[] = [];
}

export interface Branches {
  /** Where an error leads; with `"next"` it is ignored. By default the script fails. */
  readonly onError?: Label | "next";
  /** Where one result leads. It may be a negated error number. */
  readonly when?: readonly [Argument, Label];
  /** Where the result is kept, if not in a new variable. */
  readonly into?: Variable;
}

/** Builds a table of system calls for the interpreter, with the data that they use. */
export class Script {
  /** Where a call goes on when it fails, unless it says otherwise. */
  readonly failure: Label = new Label();
  #bytes = new Uint8Array(1 << 14);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  /** The words that lead to whichever step is added next. */
  #pending: number[] = [];
  #labels: Label[] = [];
  readonly #required: { call: SystemCall; args: readonly Argument[]; result: Variable }[] = [];

  /** It is loaded at `base`, and starts there. */
  constructor(readonly base: number, private readonly architecture?: Architecture) {
    this.call("getpid", []);
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  call(call: SystemCall, args: readonly Argument[], branches: Branches = {}): Variable {
    const { onError = this.failure, when, into } = branches;
    const step = this.reserve(STEP_WORDS * WORD);
    this.#arrive(step);
    const field = (index: number) => step + index * WORD;
    const operands = [numberOf(call, this.architecture)!, ...args];
    for (let index = 0; index < RESULT; index++) {
      this.set(field(index), this.#addressOf(operands[index] ?? 0));
    }
    const result = into ?? this.variable();
    this.set(field(RESULT), result.address);
    // No call gives this value.
    this.set(field(EXPECTED), this.#addressOf(when?.[0] ?? -0x10000));
    this.#pending = [field(NEXT)];
    if (onError === "next") this.#pending.push(field(ON_ERROR));
    else this.#link(field(ON_ERROR), onError);
    if (when) this.#link(field(ON_EXPECTED), when[1]);
    if (onError === this.failure) this.#required.push({ call, args, result });
    return result;
  }

  /** A call whose failure does not matter. */
  attempt(call: SystemCall, args: readonly Argument[]): Variable {
    return this.call(call, args, { onError: "next" });
  }

  /** Adds calls that are given up, without harm, at the first one that goes to `skip`. */
  optionally(add: (skip: { onError: Label }) => void): void {
    const onError = new Label();
    add({ onError });
    this.place(onError);
  }

  /** Starts a process that runs the calls of `child`, which must not come to their end. */
  fork(flags: number, child: () => void): Variable {
    const [inChild, inParent] = [new Label(), new Label()];
    const pid = this.call("clone", [flags | SIGCHLD], { when: [0, inChild] });
    this.jump(inParent);
    this.place(inChild);
    child();
    this.jump(this.failure);
    this.place(inParent);
    return pid;
  }

  /** Puts a label before the next call. */
  place(label: Label = new Label()): Label {
    this.#labels.push(label);
    return label;
  }

  jump(label: Label): void {
    if (this.#labels.length) this.call("getpid", []);
    for (const use of this.#pending.splice(0)) this.#link(use, label);
  }

  variable(): Variable {
    return { address: this.reserve(WORD) };
  }

  /** The address of so many zero bytes. */
  reserve(bytes: number): number {
    const at = this.#length;
    this.#length += Math.ceil(bytes / WORD) * WORD;
    if (this.#length > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#length);
      larger.set(this.#bytes);
      [this.#bytes, this.#view] = [larger, new DataView(larger.buffer)];
    }
    return this.base + at;
  }

  /** The address of these bytes, with a zero after them. */
  data(content: string | Uint8Array): number {
    const bytes = typeof content === "string" ? encode(content) : content;
    const address = this.reserve(bytes.length + 1);
    this.#bytes.set(bytes, address - this.base);
    return address;
  }

  /** The address of a list of words, which serves for most of the kernel's structures. */
  words(values: readonly (number | string)[]): number {
    const address = this.reserve(values.length * WORD);
    values.forEach((value, index) =>
      this.set(address + index * WORD, typeof value === "string" ? this.data(value) : value)
    );
    return address;
  }

  set(address: number, value: number): void {
    this.#view.setUint32(address - this.base, value >>> 0, true);
    this.#view.setInt32(address - this.base + 4, Math.floor(value / 2 ** 32), true);
  }

  /** A variable's value in a copy of the memory of a script that has run. */
  valueIn(memory: Uint8Array, { address }: Variable): number {
    return new DataView(memory.buffer, memory.byteOffset).getInt32(address - this.base, true);
  }

  /** The call that made the script fail, with the strings that it was given. */
  failedIn(memory: Uint8Array): { call: string; errno: number } | undefined {
    const failed = this.#required.find(({ result }) => this.valueIn(memory, result) < 0);
    return failed && {
      call: [failed.call, ...failed.args.filter((arg) => arg && typeof arg === "string")].join(" "),
      errno: -this.valueIn(memory, failed.result),
    };
  }

  #addressOf(argument: Argument): number {
    return typeof argument === "object" ? argument.address : this.words([argument]);
  }

  #link(use: number, label: Label): void {
    if (label.address === undefined) label.uses.push(use);
    else this.set(use, label.address);
  }

  #arrive(step: number): void {
    for (const use of this.#pending) this.set(use, step);
    for (const label of this.#labels.splice(0)) {
      label.address = step;
      for (const use of label.uses) this.set(use, step);
    }
  }
}
