import { stemOf } from "../../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { isExport } from "../statement_kinds.ts";
import type { Criterion } from "./criterion.ts";
import type { Location } from "./access_paths.ts";
import { isJump, isJumpNeeded, recovers } from "./jumps.ts";
import { outlineOf, type Step } from "./outline.ts";
import type { Program } from "./program.ts";

/** Written by each statement that throws, and read by each that catches. */
const EXCEPTIONS = "<exceptions>";
const RETURNS_FUNCTION = /^return (?:async )?(?:(?:function|func|sub) ?[({]|\([^()]*\) => \{)/;

/**
 * A backward slice: the statements that a failure depends on, through the values that they write
 * or the code that they make run. It is static, so it also has the branch that should have run and
 * did not. The slice computes what the whole program did, both with the fault and once it is mended.
 */
export class Slice {
  readonly needed = new Set<Step>();
  readonly files = new Set<ParsedFile>();
  /** The needed steps that others depend on. The rest are there only because they may fail. */
  readonly demanded: ReadonlySet<Step>;
  /** The steps whose own result is needed, and not only what the functions that they call do. */
  readonly used = new Set<Step>();
  /** The functions that write something live, so that their calls are needed. */
  readonly effectful = new Set<Step>();
  readonly #demanded = new Set<Step>();
  readonly #live = new Set<Location>();
  /** The functions whose results are used. */
  readonly #valued = new Set<Location>();
  /** Steps that are needed as soon as the function, type or module that holds them is. */
  readonly #waiting = new Map<Step | ParsedFile, Set<Step>>();
  readonly #writers = new Map<Location, Step[]>();
  readonly #importers = new Map<ParsedFile, Step[]>();
  /** Jumps and results, which are needed or not by what else is. */
  readonly #undecided = new Set<Step>();
  readonly #work: (() => void)[] = [];

  constructor(private readonly program: Program, private readonly criterion: Criterion) {
    for (const step of program.steps) this.#index(step);
    for (const step of [...criterion.failing, ...criterion.suspects]) this.#need(step);
    for (const step of criterion.wanted) this.#want(step);
    this.#settle();
    this.demanded = new Set(this.#demanded);
    for (const step of this.needed) {
      if (program.providedBy(step).some((each) => this.#isUsed(each, step))) this.used.add(step);
    }
    while (this.#keepReaders()) this.#settle();
  }

  #index(step: Step): void {
    const { program } = this;
    const locations = program.providedBy(step);
    if (step.kind === "throw") locations.push(EXCEPTIONS);
    for (const location of locations) append(this.#writers, location, step);
    if (step.kind === "import" && !locations.length && !step.children.length) {
      for (const target of this.program.targetsOf(step)) append(this.#importers, target, step);
    }
    if (program.effects.of(step).isOpaque) this.#later(() => this.#wantEffect(step));
    else if (program.isAlwaysWanted(step)) this.#later(() => this.#want(step));
  }

  /** A queue in place of recursion, since chains of calls can be long. */
  #later(task: () => void): void {
    this.#work.push(task);
  }

  #settle(): void {
    do {
      for (let task; (task = this.#work.pop());) task();
      for (const step of this.#undecided) {
        if (!isJumpNeeded(step, this.needed, (routine) => this.isValued(routine))) continue;
        this.#undecided.delete(step);
        this.used.add(step);
        for (const callee of this.program.effects.of(step).discarded) this.#valued.add(callee);
        this.#want(step);
      }
    } while (this.#work.length);
  }

  /** Needs a step if it can run at all, which is when the function or type that holds it is needed. */
  #want(step: Step): void {
    if (this.criterion.isLate(step)) return;
    const around = step.ancestors().find((each) =>
      each.kind === "routine" || each.kind === "type" || RETURNS_FUNCTION.test(each.node.text)
    );
    const holder = around ?? step.file;
    if (around ? !this.needed.has(around) : this.#awaitsImport(step.file)) {
      this.#waiting.set(holder, (this.#waiting.get(holder) ?? new Set()).add(step));
      return;
    }
    for (const each of [step, ...step.ancestors()]) this.#demanded.add(each);
    this.#need(step);
  }

  /** Whether a file is a module that nothing in the slice has imported so far. */
  #awaitsImport(file: ParsedFile): boolean {
    return this.criterion.isNarrow && isModule(file) && !this.files.has(file) &&
      this.program.isImported(file) && !file.language.words.packageFiles.has(stemOf(file));
  }

  /** As `#want`, for a step whose effect outlasts its function. The calls of that are wanted too. */
  #wantEffect(step: Step): void {
    const routine = step.kind === "routine" ? step : step.routine;
    if (routine !== step) this.#want(step);
    if (!routine || this.effectful.has(routine) || this.criterion.isLate(step)) return;
    this.effectful.add(routine);
    for (const caller of this.program.usersOf(routine)) this.#later(() => this.#wantEffect(caller));
  }

  #need(step: Step): void {
    if (this.needed.has(step)) return;
    this.needed.add(step);
    this.#later(() => this.#expand(step));
  }

  #expand(step: Step): void {
    const { parent, file, children, kind } = step;
    if (parent) this.#need(parent);
    else this.#needFile(file);
    const { reads, discarded } = this.program.effects.of(step);
    // Under another name, as in `import { a as b }`, the uses of a function cannot be followed.
    const onlyPassesOn = (kind === "import" || isExport(step.node)) &&
      !step.words.some((word) => word === "as" || word === ":");
    for (const location of reads) {
      if (!onlyPassesOn && !discarded.includes(location)) this.#valued.add(location);
      this.#use(location);
      if (typeof location === "string") this.#use(this.program.inFile(file, location));
    }
    if (kind === "import") { for (const word of step.words) this.#use(word); }
    this.#follow(step);
    if (recovers(step)) this.#use(EXCEPTIONS);
    for (const child of this.#waiting.get(step) ?? []) this.#want(child);
    for (const child of children) {
      const isPart = child.kind === "fixed" || child.kind === "throw" && kind === "compound" ||
        child.kind === "routine" && this.program.isCalledImplicitly(child);
      if (isPart) this.#keepWith(child);
    }
    if (kind === "routine" || !parent) {
      for (const each of step.descendants()) {
        const isOwn = each.routine === (kind === "routine" ? step : undefined);
        if (isOwn && isJump(each)) this.#undecided.add(each);
      }
    }
  }

  /** Needs the files that a step imports, and what they export for it. */
  #follow(step: Step): void {
    const { program } = this;
    const statement = step.kind === "import" && step.parent?.kind === "import" ? step.parent : step;
    const targets = [...new Set([step, statement])].flatMap((each) => program.targetsOf(each));
    // A package of many files, as in Go, needs only those that define what is used.
    if (targets.length > 1 && !step.file.language.profile.hasFileScope) return;
    const names = /^import \w/.test(step.node.text) ? [...step.words, "default"] : step.words;
    for (const target of targets) {
      this.#needFile(target);
      for (const name of names) this.#use(program.exportOf(target, name));
    }
  }

  /** Needs a step for the sake of its parent, which this does not make demanded. */
  #keepWith(step: Step): void {
    if (!this.criterion.suspects.has(step) || step.kind === "fixed") this.#demanded.add(step);
    this.#need(step);
  }

  #needFile(file: ParsedFile): void {
    if (this.files.has(file)) return;
    this.files.add(file);
    for (const step of this.#waiting.get(file) ?? []) this.#want(step);
    for (const step of outlineOf(file).steps) {
      const isBare = step.kind === "import" && !step.children.length &&
        !this.program.importedBy(step).length;
      const targets = isBare ? this.program.targetsOf(step) : [];
      const isWanted = isBare
        ? !targets.length || targets.some((target) => isModule(target) || this.files.has(target))
        : step.kind === "fixed" && !step.parent;
      if (isWanted) this.#want(step);
    }
    for (const step of this.#importers.get(file) ?? []) {
      // A file that only imports may be what brings this one in.
      const isOnTheWay = this.files.has(step.file) || this.program.isImported(step.file);
      if (isOnTheWay) this.#later(() => this.#want(step));
    }
  }

  #use(location: Location): void {
    if (this.#live.has(location)) return;
    this.#live.add(location);
    for (const writer of this.#writers.get(location) ?? []) {
      const escapes = this.program.outlasts(location, writer) && !isConstructing(writer);
      this.#later(() => escapes ? this.#wantEffect(writer) : this.#want(writer));
    }
  }

  /** Whether the slice reads what a step itself writes. `a[i] = f(b)` reads `a` only to change it. */
  #isUsed(location: Location, writer: Step): boolean {
    const { program } = this;
    if (!this.#live.has(location) || program.effects.writesOnlyByCall(writer, location)) {
      return false;
    }
    return typeof location === "string" ||
      writer.words.filter((word) => word === location.text).length > 1 ||
      program.readersOf(location).some((each) => each !== writer && this.needed.has(each));
  }

  /** Whether the slice uses what a function returns. */
  isValued(routine: Step): boolean {
    const names = this.program.effects.namesOf(routine);
    return !names.length || names.some((each) => this.#valued.has(each)) ||
      this.program.isRegistered(routine) ||
      this.program.isCalledImplicitly(routine) && !isConstructor(routine);
  }

  /** Go refuses a variable that nothing reads, so one of its readers must stay. */
  #keepReaders(): boolean {
    const before = this.needed.size;
    for (const step of [...this.needed]) {
      if (!step.file.language.profile.unusedIsError) continue;
      for (const name of this.program.localsOf(step)) {
        const readers = this.program.readersOf(name).filter((each) =>
          !this.program.effects.of(each).writes.has(name) || each.kind === "compound"
        );
        if (readers.length && !readers.some((each) => this.needed.has(each))) {
          this.#need(readers[0]);
        }
      }
    }
    return this.needed.size > before;
  }
}

/** Whether only its importers see a file's names. A file of Lua shows that by returning them. */
function isModule({ language, nodes }: ParsedFile): boolean {
  return !!language.profile.hasFileScope ||
    language.profile.name === "lua" && nodes[0]?.children.at(-1)?.head === "return";
}

function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

function isConstructor({ definitions, file }: Step): boolean {
  const name = definitions[0]?.name;
  return file.language.words.constructors.has(name) || name === "new";
}

/** A constructor's own fields are of a new object, so writing them is no effect of its call. */
function isConstructing({ routine, node }: Step): boolean {
  return !!routine && isConstructor(routine) && /^(?:\$?(?:self|this)\b(?!::)|@\w)/.test(node.text);
}
