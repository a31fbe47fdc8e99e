import type { Name, Names, Occurrence } from "../../../syntax/names/names.ts";
import { valueOf } from "../../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { Kind } from "../../../syntax/scan/scanner.ts";
import { isCompiled } from "../project_files.ts";
import { isDocumentation } from "../statement_kinds.ts";
import { AccessPaths, isLink, type Location, type Path } from "./access_paths.ts";
import { isTail, outlineOf, type Step } from "./outline.ts";

/** What a step's own tokens do. */
export interface Effects {
  readonly reads: Set<Location>;
  readonly writes: Set<Location>;
  /** The function that it calls, if the call is all that it does. */
  readonly callee?: Location;
  /** The functions whose results it throws away, unless its own value is used. */
  readonly discarded: readonly Location[];
  /** It changes something that cannot be named, as the call of a function in a variable may. */
  isOpaque: boolean;
}

/** Calls that only print. */
const OUTPUT = new RegExp(`^(?:${
  [
    /(?:e?print(?:ln|f)?!?|puts|putchar|echo|say|warn|pp?|perror|fflush|ignore)[( ](?![^]*\bfile=(?!sys))(?!<<)/,
    /(?:\w+\.)?(?:console|log|logger|logging|fmt)\.(?:log|debug|info|warn|error|exception|Print)/,
    /(?:System\.(?:out|err)|(?:sys\.|process\.|\$|io\.)std(?:out|err)|io\.write)\b/,
    /(?:fmt\.)?[Ff]print\w*\((?:os\.)?[Ss]td(?:out|err)|(?:std::)?c(?:out|err) *<</,
  ].map(({ source }) => source).join("|")
})`);
/** Methods of standard libraries that change their receiver, also where their result is used. */
const MUTATOR =
  /^(?:(?:push|pop|append|insert|remove|read|write|set|add|sort|next|take|drain|emplace|erase)(?:_\w+|[A-Z]\w*|left|default|item|line)?|shift|unshift|splice|delete|clear|extend|update|entry|get_mut|iter_mut|reverse|put|poll|Scan|heappop|\w+!)$/;
/** Functions that change their first argument in the same way. */
const TAKER = /^(?:(?:array_)?(?:pop|shift|splice)|next)$/;
/** Methods that only run the block which they are given. */
export const ITERATOR = /^(?:(?:for_?|reverse_)?each\w*|times|upto|downto|step|then|tap)$/i;
/** Methods that change nothing. Their call may be a whole statement if it is a block's value. */
const QUERY =
  /^(?:map|flat_map|filter|select|reject|join|first|last|length|len|size|count|sum|min|max|keys|values|fetch|get|round|collect|clone|unwrap\w*|expect|any|all|contains\w*|fold|(?:to|is)_\w+)$/;
/** A string may name a member for reflection, as in `getattr(a, "b")` and `a["b"]`. */
const NAME_IN_STRING = /^["']([A-Za-z_]\w*)["']$/;
/** The start of the names that reflection may make, as in `"on_" + verb` and `"on_#{verb}"`. */
const PREFIX_IN_STRING = /^[\w:]?["'`]([A-Za-z]\w*_)(?:["'`]$|[{#$%])/;
/** A field in Perl's `"$a->{b}"` and PHP's `"{$a->b}"`. */
const FIELD_IN_STRING = /(?:->\{?|[\]}]\{)(\w+)/g;
/** Methods that return what their block has filled. */
const FILLER = /^(?:each_with_object|with_object|tap)$/;
/** The start of a value that no other variable can share. */
const FRESH =
  /^(?:[[{("'\d]|new$|make$|vec!?$|[mc]alloc$|list$|dict$|set$|sorted$|\w*dict$|[A-Z]+[a-z])/;

/** Methods whose result is a new collection. */
const COPYING =
  /^(?:map|filter|select|reject|copy|clone|dup|slice|split|concat|collect|to_(?:a|array|vec|owned|string))$/;

/** What each step of some files reads and writes. It knows no types, and errs towards more. */
export class EffectTable {
  readonly #names: Names;
  readonly #paths: AccessPaths;
  readonly #effects = new Map<Step, Effects>();
  /** The locations that are functions. */
  readonly #routines = new Set<Location>();
  /** Whether each of them has a body that is not empty. */
  readonly #hasSteps = new Map<Location, boolean>();
  /** Those of them that change what an argument or their receiver refers to. */
  readonly #mutators = new Set<Location>();
  /** Of a step that calls one of those: what it writes besides. */
  readonly #ownWrites = new Map<Step, Set<Location>>();
  readonly #servingCallers = new Set<Step>();

  constructor(files: readonly ParsedFile[], names: Names) {
    this.#names = names;
    this.#paths = new AccessPaths(files, names);
    const steps = files.flatMap((file) => outlineOf(file).steps);
    for (const step of steps) {
      for (const name of step.kind === "routine" ? this.namesOf(step) : []) {
        this.#routines.add(name);
        this.#hasSteps.set(name, this.#hasSteps.get(name) || step.children.length > 0);
      }
    }
    for (const step of steps) this.#effects.set(step, this.#effectsOf(step));
    // A call changes its arguments if the callee does, which may show only on a later round.
    for (let count = 0; count < this.#mutators.size;) {
      count = this.#mutators.size;
      for (const step of steps) this.#addMutatingCalls(step);
    }
  }

  of(step: Step): Effects {
    return this.#effects.get(step)!;
  }

  /** Whether a step writes a location only by passing it to one of the user's functions. */
  writesOnlyByCall(step: Step, location: Location): boolean {
    return this.#ownWrites.get(step)?.has(location) === false;
  }

  /** Whether a function changes what an argument or its receiver refers to. */
  isMutator(routine: Step): boolean {
    return this.namesOf(routine).some((name) => this.#mutators.has(name));
  }

  isRoutine(location: Location): boolean {
    return this.#routines.has(location);
  }

  /**
   * Whether a statement seems to do nothing at all. Then either its effect is of a kind that is not
   * known here, or it is a slip, such as `==` for `=` or a value that is thrown away.
   */
  isIdle(step: Step): boolean {
    const { reads, writes } = this.of(step);
    const { text, children: [content] } = step.node;
    if (
      step.kind === "call" &&
      (/^===?$/.test(content?.operator ?? "") || /^ignore\(\w+\)$/.test(text))
    ) return true;
    return /^(?:call|assignment)$/.test(step.kind) && !writes.size && !step.children.length &&
      !OUTPUT.test(step.node.text) && !isTail(step) && !isDocumentation(step.node) &&
      ![...reads].some((name) => this.#routines.has(name));
  }

  /** Whether a step changes what a parameter of its function refers to, or calls a callback. */
  servesCaller(step: Step): boolean {
    return this.#servingCallers.has(step);
  }

  /** What a step defines, or a function literal is assigned to. */
  namesOf(step: Step): Location[] {
    const defined = step.definitions.filter(({ role }) => !/parameter|binding/.test(role))
      .map((one) =>
        this.#paths.at(step.file, one.token).find(({ defines }) => defines)?.name ??
          this.#names.of(one)
      )
      .map((name) => this.#paths.locationOf(name, step.file));
    if (step.kind !== "routine" || defined.length) return defined;
    return this.#paths.targetsOf(step).slice(0, 1).flatMap((path) =>
      path.slice(-1).map(({ name }) => this.#paths.locationOf(name, step.file))
    );
  }

  #effectsOf(step: Step): Effects {
    const { file, file: { tokens }, kind } = step;
    // A block's value such as `a.b` only reads, unless the language can call without parentheses.
    const isValue = isTail(step) && isCompiled(file) && !/[({]/.test(step.node.text);
    const call = kind === "call" && !isValue ? this.#paths.callOf(step) : undefined;
    const callee = call && this.#paths.locationOf(call.name, file);
    const discarded = kind === "call" ? this.#discardedBy(step, call) : [];
    const effects: Effects = {
      reads: new Set(),
      writes: new Set(),
      callee,
      discarded,
      isOpaque: false,
    };
    const targets = this.#paths.targetsOf(step);
    const assigned = new Set(
      targets.flatMap((path) => path.slice(-1)).filter(({ token }) =>
        tokens.text(token + 1) === "="
      ),
    );
    // An interface of Go demands its methods of all that is passed for it.
    const demands = kind === "type" && step.words.includes("interface");
    // Ruby's `attr_reader :a` reads nothing until `a` is called.
    for (const token of step.node.head.startsWith("attr_") ? [] : step.tokens) {
      for (const one of this.#paths.at(file, token)) {
        const location = this.#paths.locationOf(one.name, file);
        const updates = /^(?:[^=:]+=|\+\+|--)$/.test(tokens.text(token + 1));
        if (demands || updates || !one.defines && !assigned.has(one) && !isLabel(one)) {
          effects.reads.add(location);
        }
        // An assignment may call a setter.
        const isSetter = assigned.has(one) && kind !== "routine" && this.#routines.has(location);
        if (isSetter || isTakenField(one)) effects.reads.add(isSetter ? location : one.name.text);
      }
      // In C, a variable may have the name of its type's tag, as in `struct book book`.
      if (/^(?:struct|union|enum)$/.test(tokens.text(token - 1)) && kind !== "type") {
        effects.reads.add(tokens.text(token));
      }
      for (const name of this.#paths.inHereDocument(file, token)) effects.reads.add(name);
      if (tokens.kinds[token] !== Kind.string) continue;
      for (const name of this.#namesInString(tokens.text(token))) effects.reads.add(name);
    }
    for (const name of this.namesOf(step)) effects.writes.add(name);
    if (kind === "type" || kind === "import") return effects;
    for (const path of targets) {
      const isRebound = path.length === 1 && tokens.text(path[0].token - 1) !== "*" &&
        !tokens.opens(path[0].token + 1) && tokens.text(path[0].token + 1) !== "->";
      if (isRebound) effects.writes.add(this.#paths.locationOf(path[0].name, file));
      else this.#mutate(path, step, effects);
    }
    for (const path of this.#mutatedByLibrary(step, call)) this.#mutate(path, step, effects);
    // Go's blank identifier holds nothing.
    effects.writes.delete("_");
    if (kind !== "routine") this.#addIndirectCalls(step, call, effects);
    for (const { path, callee } of this.#references(step)) {
      // A function without a body changes nothing.
      if (this.#hasSteps.get(callee) === false) continue;
      if (this.#routines.has(callee)) this.#mutateByCall(path, step, effects);
      else this.#mutate(path, step, effects);
    }
    return effects;
  }

  #namesInString(text: string): Location[] {
    const prefix = PREFIX_IN_STRING.exec(text)?.[1];
    const computed = prefix
      ? [...this.#routines].filter((name) => String(name).startsWith(prefix))
      : [];
    const fields = text.includes("$") ? [...text.matchAll(FIELD_IN_STRING)] : [];
    return [
      ...computed,
      ...[NAME_IN_STRING.exec(text), ...fields].flatMap((found) => found?.[1] ?? []),
    ];
  }

  #discardedBy(step: Step, call: Occurrence | undefined): Location[] {
    const { file, words } = step;
    const onlyRuns = call && call.name.text !== "then" &&
      (ITERATOR.test(call.name.text) || call.name.text === "map");
    const inner = onlyRuns
      ? this.#paths.callbackOf(file, call.token)
      : this.#paths.comprehendedBy(step);
    return [call, inner].filter((each) => each !== undefined)
      // In `f(f(a))`, one of the results is used.
      .filter(({ token }) => words.filter((word) => word === file.tokens.text(token)).length === 1)
      .map(({ name }) => this.#paths.locationOf(name, file));
  }

  /** For calls of what a variable or a table holds, which may be any function. */
  #addIndirectCalls(step: Step, call: Occurrence | undefined, effects: Effects): void {
    const { file, kind, node } = step;
    const called = step.tokens.filter((token) => file.tokens.text(token + 1) === "(")
      .flatMap((token) => this.#paths.at(file, token))
      .filter(({ name }) => {
        const location = this.#paths.locationOf(name, file);
        return typeof location !== "string" && !this.#routines.has(location);
      });
    const runsBlock = file.language.profile.name === "ruby" && step.words.includes("yield");
    if (called.length || runsBlock) this.#servingCallers.add(step);
    if (kind !== "call") return;
    if (!call) effects.isOpaque = /^[^(]*[\]}](?:->|\.call)?\(/.test(node.text);
    else if (called.includes(call)) {
      // What a callback does is counted where it is written, so its call only has to stay.
      const [{ role, token }] = call.name.definitions;
      effects.isOpaque = role === "variable" || outlineOf(file).owners[token]?.kind === "compound";
    }
  }

  /** What a step passes by a reference through which it may change, as `f(&a)` does in C. */
  #references({ file, file: { tokens }, tokens: own }: Step): { path: Path; callee: string }[] {
    return own.filter((token) =>
      tokens.text(token) === "&" && /^[(,]$/.test(tokens.text(token - 1)) &&
      (tokens.text(token + 1) === "mut" || file.language.profile.name !== "rust")
    ).map((token) => ({
      path: this.#paths.pathFrom(file, token + 1),
      callee: tokens.text(file.nodeAt(token).enclosure - 1),
    }));
  }

  /** What a step hands to code that is not the user's, and that may change it. */
  #mutatedByLibrary(step: Step, call: Occurrence | undefined): Path[] {
    const { file, file: { tokens }, node, kind } = step;
    const paths: Path[] = [];
    const printer = OUTPUT.exec(node.text)?.[0];
    // Of `stdout.write(a.pop(), b.copy().sort())`, only the `pop` changes anything.
    const onlyPrints = (method: number) =>
      !!printer && (tokens.start(method) <= node.start + printer.length + 1 ||
        endsInCopy(tokens, method - 1));
    for (const token of step.tokens) {
      const text = tokens.text(token);
      if ((text === "<<" || text === "=~") && kind === "call" && !printer) {
        paths.push(this.#paths.pathEndingAt(file, token - 1));
      }
      const isCalled = tokens.text(token + 1) === "(" ||
        file.language.profile.runtime?.hasBareCalls;
      const mutates = isLink(file, token - 1)
        ? MUTATOR.test(text) && isCalled && !onlyPrints(token)
        : TAKER.test(text) && /^[(@]/.test(tokens.text(token + 1));
      if (mutates) paths.push(...this.#paths.subjectOf(file, token));
      paths.push(...this.#namesInside(file, token).filter(isChangedInString).map((one) => [one]));
    }
    const isLibrary = call && !this.#routines.has(this.#paths.locationOf(call.name, file));
    if (
      isLibrary && !ITERATOR.test(call.name.text) && !QUERY.test(call.name.text) &&
      file.text[call.end] !== "?" && !printer
    ) {
      paths.push(...this.#paths.subjectOf(file, call.token));
    }
    return paths;
  }

  #addMutatingCalls(step: Step): void {
    const { file } = step;
    const isMutator = ({ defines, name }: Occurrence) =>
      !defines && this.#mutators.has(this.#paths.locationOf(name, file));
    for (const token of step.tokens) {
      if (!this.#paths.at(file, token).some(isMutator)) continue;
      // In `f"{take(rows)}"`, any other name may be the argument.
      for (const one of this.#namesInside(file, token)) {
        if (!isMutator(one)) this.#mutateByCall([one], step, this.of(step));
      }
      const items = file.tokens.text(token + 1) === "(" ? file.nodeAt(token + 1).items : [];
      const paths = items.map(({ first }) => this.#paths.pathFrom(file, first));
      if (isLink(file, token - 1)) paths.push(this.#paths.pathEndingAt(file, token - 2));
      for (const path of paths) this.#mutateByCall(path, step, this.of(step));
    }
  }

  /** The names that a token interpolates. They have no tokens of their own, and so no paths. */
  #namesInside(file: ParsedFile, token: number): readonly Occurrence[] {
    return file.tokens.kinds[token] === Kind.string ? this.#paths.at(file, token) : [];
  }

  #mutateByCall(path: Path, step: Step, effects: Effects): void {
    if (!this.#ownWrites.has(step)) this.#ownWrites.set(step, new Set(effects.writes));
    this.#mutate(path, step, effects);
  }

  /** Records a change to the object at the end of a path, under each name that it may have. */
  #mutate(path: Path, step: Step, effects: Effects, seen = new Set<Name>()): void {
    if (!path.length) return;
    const { file } = step;
    const { name } = path.at(-1)!;
    effects.writes.add(this.#paths.locationOf(name, file));
    const { name: root } = path[0];
    if (seen.has(root)) return;
    seen.add(root);
    for (const definition of root.definitions) {
      const { role, token, node: { file: own } } = definition;
      const origin = outlineOf(own).owners[token];
      if (!origin || own !== file || !/^(?:variable|parameter|binding)$/.test(role)) continue;
      const value = valueOf(definition);
      const routine = origin.kind === "routine"
        ? origin
        : origin.words.includes("@_") && origin.routine;
      if (!routine && value && isFresh(own, value)) {
        if (typeof this.#paths.locationOf(root, file) !== "string") effects.writes.add(root);
      } else if (path.length > 1) continue;
      else if (routine) {
        this.#servingCallers.add(step);
        for (const each of this.namesOf(routine)) this.#mutators.add(each);
      } else {
        if (origin.words.some((word) => FILLER.test(word))) this.#servingCallers.add(step);
        for (const one of this.#paths.sourcesOf(origin)) this.#mutate([one], step, effects, seen);
      }
    }
  }
}

/** The `rows` of `f"{rows.pop()}"`. */
function isChangedInString({ file, token, end }: Occurrence): boolean {
  const rest = file.text.slice(end, file.tokens.end(token));
  const [, method = "", list] = /^(?:\.|->)(\w+!?)(\()?/.exec(rest) ?? [];
  return MUTATOR.test(method) && (!!list || !!file.language.profile.runtime?.hasBareCalls);
}

/**
 * The `a` of `{ a: 1 }` and `f(a=1)`, which names a field or a parameter and reads nothing. In
 * Python's braces it would be a value.
 */
function isLabel({ file, file: { tokens }, token, name }: Occurrence): boolean {
  if (tokens.kinds[token] !== Kind.word || !/^[({,]$/.test(tokens.text(token - 1))) return false;
  const [mark, language] = [tokens.text(token + 1), file.language.profile.name];
  const { enclosure } = file.nodeAt(token);
  const open = tokens.text(enclosure);
  if (mark === "=>") return language === "perl" && /^\w/.test(tokens.text(token));
  if (open === "(" && !tokens.isSpaced(enclosure)) {
    return /^[:=]$/.test(mark) && !/^[,)]$/.test(tokens.text(token + 2));
  }
  return open === "{" && mark === (language === "lua" ? "=" : ":") && language !== "python" &&
    name.definitions.every(({ role }) => role === "member") && !isPattern(file, token);
}

/** The `a` of `const { a } = b`, which reads the field that it is named after. */
function isTakenField({ file, file: { tokens }, token, defines, name }: Occurrence): boolean {
  return defines && name.definitions[0]?.role !== "member" &&
    /^[{,]$/.test(tokens.text(token - 1)) &&
    /^[,}=]$/.test(tokens.text(token + 1)) && tokens.text(file.nodeAt(token).enclosure) === "{";
}

/** Whether the braces around a token take a value apart: `const { a: b } = c`. */
function isPattern(file: ParsedFile, token: number): boolean {
  const close = file.tokens.partner(file.nodeAt(token).enclosure);
  return /^(?:=>?|of|in)$/.test(file.tokens.text(close + 1)) ||
    file.tokens.text(close + 1) === ")" && /^(?:=>|\{)$/.test(file.tokens.text(close + 2));
}

function isFresh(
  { tokens }: ParsedFile,
  { first, last }: { first: number; last: number },
): boolean {
  return FRESH.test(tokens.text(first)) || endsInCopy(tokens, last);
}

/** Whether the tokens before `last` end in a call that makes a new collection. */
function endsInCopy(tokens: ParsedFile["tokens"], last: number): boolean {
  const method = tokens.text(last - 1) === ")" ? tokens.partner(last - 1) - 1 : last - 1;
  return COPYING.test(tokens.text(method));
}
