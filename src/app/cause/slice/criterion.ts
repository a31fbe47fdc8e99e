import { type Clues, coreOf } from "../../../edit/clues.ts";
import { mangledParts } from "../../../predicate/masking/mangled.ts";
import { handlerOf } from "./jumps.ts";
import { outlineOf, type Step } from "./outline.ts";
import type { Program } from "./program.ts";

/** The symbols of MoonBit's core library. */
const CORE_SYMBOL = /^_M0[A-Z]P[BC]/;

/** Words of statements that print, raise or exit. */
const TELLS =
  /^(?:[ef]?print\w*|f?puts|echo|say|warn|perror|console|log(?:ger|ging)?|std(?:out|err)|c(?:out|err)|exit(?:code)?|abort|raise|throw|die|panic)$/i;

/**
 * What a slice assumes. With `imported`, only the files that imports lead to are loaded, and a stack
 * has no gaps. `told` adds that a program without a stack has given up by itself, with a message or
 * an exit. With `all`, any file may be loaded. With `plugins`, the files that no import leads to are
 * loaded by a computed name, and all their code is used.
 */
export type Reach = "told" | "imported" | "all" | "plugins";

/** Where a slice starts. */
export class Criterion {
  /** The statements that the stack names, innermost first. */
  readonly failing: readonly Step[];
  /** Where the stack is missing or cut short: the statements that may be on it. */
  readonly suspects = new Set<Step>();
  /** The functions that are on the stack, or may be. */
  readonly routines = new Set<Step>();
  /** Statements that stay for another reason. */
  readonly wanted: readonly Step[];
  /** Whether a stack has every function on the way, and a module is loaded only by an import. */
  readonly isNarrow: boolean;
  /** Whether the failure names neither a line nor a function. */
  readonly isStackless: boolean;
  readonly #late = new Set<Step>();

  constructor(
    private readonly program: Program,
    clues: Clues,
    kept: readonly Step[],
    reach: Reach,
  ) {
    this.isNarrow = reach === "imported" || reach === "told";
    const failing = clues.spots.filter(({ file, hasLine }) =>
      hasLine && program.files.includes(file)
    )
      .flatMap((spot) => {
        const { file, start, end } = coreOf(spot);
        const line = outlineOf(file).owners.slice(file.tokenAt(start), file.tokenAt(end - 1) + 1);
        return line.filter((step) => step !== undefined).slice(
          0,
          spot.offset === undefined ? undefined : 1,
        ).reverse();
      });
    this.failing = [...new Set(failing)];
    const named = failing.length ? [] : this.#routinesNamed(clues.names);
    for (const { routine } of failing) if (routine) this.routines.add(routine);
    if (named.length) this.#suspectBodies(named[0]);
    if (failing.length) this.#suspectGuarded();
    this.isStackless = !failing.length && !named.length;
    if (this.isStackless) this.#suspectAllThatRuns();
    if (this.isStackless && reach === "told") this.#suspectOnlyTellers();
    this.#suspectCallers(
      this.isNarrow && named.length ? new Set([...named.flat(), ...this.#entries()]) : undefined,
    );
    if (failing.length) this.#findLate();
    this.wanted = [...kept, ...this.#nearFailure(clues)];
  }

  /** Whether a statement could only run after the failure, so that what it changes is of no account. */
  isLate(step: Step): boolean {
    return this.#late.has(step);
  }

  #entries(): Step[] {
    return this.program.steps.filter(({ kind, definitions, file }) =>
      kind === "routine" && file.language.words.entryPoints.has(definitions[0]?.name)
    );
  }

  /** For each frame of a stack without lines, the functions that it may be. */
  #routinesNamed(frames: readonly string[]): Step[][] {
    const byName = this.program.routines;
    return frames.filter((frame) => !CORE_SYMBOL.test(frame)).flatMap((frame) => {
      const parts = mangledParts(
        frame.replace(/\d+(\w+?)_2einner/, (_, name) => name.length + name),
        (name) => byName.has(name),
      );
      const name = parts.findLast(({ kind }) => kind === "name")?.text ?? frame;
      const found = byName.get(name) ?? byName.get(name.replaceAll("__", "_"));
      return found ? [found] : [];
    });
  }

  /** Any statement of these functions may be the one that fails. */
  #suspectBodies(routines: readonly Step[]): void {
    for (const routine of routines) {
      this.routines.add(routine);
      this.#suspect(routine.descendants());
    }
  }

  /** Without a stack, the failure may be in any function that the program's start leads to. */
  #suspectAllThatRuns(): void {
    const entries = this.#entries();
    if (entries.length) this.#suspectBodies(entries);
    else this.#suspect(this.program.steps.filter((step) => !step.routine));
    this.#suspectCallees();
  }

  /** A handler that fails has caught an exception, which may be of anything that it guards. */
  #suspectGuarded(): void {
    for (const around of this.failing[0].ancestors()) {
      const start = handlerOf(around) ?? Infinity;
      if (this.failing[0].node.first < start) continue;
      const guarded = around.descendants().filter(({ node }) => node.first < start);
      if (!guarded.some((step) => this.failing.includes(step))) this.#suspect(guarded);
    }
    this.#suspectCallees();
  }

  #suspectCallees(): void {
    // The set grows while it is read.
    for (const step of this.suspects) {
      const callees = [...this.program.effects.of(step).reads]
        .flatMap((name) => this.program.routines.get(name) ?? []);
      this.#suspectBodies(callees.filter((each) => !this.routines.has(each)));
    }
  }

  #suspectOnlyTellers(): void {
    this.routines.clear();
    for (const step of this.suspects) {
      const { kind, words, node } = step;
      // What goes to a buffer or a list is no message yet.
      const onlyStores = /^(?:call|assignment)$/.test(kind) &&
        this.program.effects.of(step).writes.size > 0 && !/exit|std(?:out|err)/i.test(node.text);
      const tells = kind === "throw" || !onlyStores && words.some((word) => TELLS.test(word));
      if (!tells) this.suspects.delete(step);
      else if (step.routine) this.routines.add(step.routine);
    }
  }

  #suspect(steps: readonly Step[]): void {
    for (const step of steps) {
      if (!/^(?:routine|type|import)$/.test(step.kind) && step.parent?.kind !== "type") {
        this.suspects.add(step);
      }
    }
  }

  #suspectCallers(within: ReadonlySet<Step> | undefined): void {
    for (const routine of this.routines) {
      const users = this.program.usersOf(routine).filter((user) =>
        !routine.node.contains(user.node)
      );
      if (users.some((user) => this.failing.includes(user))) continue;
      for (const user of users) {
        const caller = user.kind === "routine" ? user : user.routine;
        if (caller && within && !within.has(caller)) continue;
        if (caller) this.routines.add(caller);
        if (user !== caller) this.suspects.add(user);
      }
    }
  }

  /** Follows the stack inwards, for as long as each function on it runs only once and gives no result. */
  #findLate(): void {
    const { program } = this;
    const entries = this.#entries();
    let caller: Step | undefined;
    for (const step of this.failing.toReversed()) {
      const { routine } = step;
      if (caller && routine === caller.routine) continue;
      const users = routine ? program.usersOf(routine) : [];
      const isOnlyCall = users.length === 1 && users[0] === caller && caller.kind === "call" &&
        program.effects.namesOf(routine!).includes(program.effects.of(caller).callee!);
      if (routine ? !entries.includes(routine) && !isOnlyCall : caller) return;
      const around = step.ancestors();
      const blocks = [step, ...routine ? around.slice(0, around.indexOf(routine)) : around];
      const loop = blocks.findLastIndex((each) => each.repeats);
      for (const { node, parent, file } of blocks.slice(Math.max(0, loop))) {
        for (const other of parent?.children ?? outlineOf(file).steps) {
          if (other.node.parent === node.parent && other.node.index > node.index) {
            this.#addLate(other);
          }
        }
      }
      if (loop >= 0) return;
      caller = step;
    }
  }

  #addLate(step: Step): void {
    if (step.kind === "routine" || step.kind === "type") return;
    const onlyActs = step.kind === "call" || step.kind === "throw" ||
      /^(?:assignment|compound)$/.test(step.kind) && !step.words.includes("return") &&
        (step.kind === "compound" || !step.definitions.length);
    if (onlyActs) this.#late.add(step);
    for (const child of step.children) this.#addLate(child);
  }

  /**
   * What a mend is likely to use: the plain variables that the failing function has set by then, and
   * whatever writes a name that is nearly the one which the failure misses.
   */
  #nearFailure({ values }: Clues): Step[] {
    const [innermost] = this.failing;
    const { effects } = this.program;
    const routine = innermost?.routine;
    const body = routine && !this.#entries().includes(routine) ? routine.descendants() : [];
    const locals = body.filter((step) =>
      step.kind === "assignment" && step.definitions.length > 0 &&
      step.node.last <= innermost.node.first &&
      ![...effects.of(step).reads].some((name) => effects.isRoutine(name))
    );
    const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");
    const missing = values.map(plain).filter(({ length }) => length > 3);
    const isNear = (name: string) =>
      name.length > 3 && missing.some((each) => each.includes(name) || name.includes(each));
    return [
      ...locals,
      ...missing.length
        ? this.program.steps.filter((step) =>
          step.kind !== "import" &&
          [...this.program.effects.of(step).writes].some((each) =>
            typeof each === "string" && isNear(plain(each))
          )
        )
        : [],
    ];
  }
}
