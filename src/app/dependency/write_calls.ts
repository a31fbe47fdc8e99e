import type { Syntax } from "./dialect.ts";
import {
  type Callback,
  type Code,
  has,
  type Part,
  type Recording,
  type Step,
} from "./recording.ts";

const TOP = 0;

/**
 * The files that replay a recording, the smallest first: the failing call with the calls that made
 * its arguments; then also those that may have changed these objects; then all. Each comes with
 * callbacks that repeat what the user's did, and then with the user's own text for them.
 */
export function writeCalls({ steps, failing }: Recording, syntax: Syntax): string[] {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const inOrder = steps.toSorted((a, b) => a.id - b.id);
  const last = byId.get(failing ?? 0) ?? inOrder.at(-1);
  if (!last) return [];
  const least = withOrigins([last], byId);
  // A loop makes the same calls on other data many times, and those seldom matter.
  const repeated = new Set([...least].map(({ code }) => calleeOf(code)));
  const setUp = relatedTo(least, inOrder.filter(({ code }) => !repeated.has(calleeOf(code))));
  const related = relatedTo(least, inOrder);
  const choices = [[], setUp, related, inOrder].map((more) => withOrigins([...more, last], byId));
  const texts = choices.flatMap((chosen) =>
    [false, true].map((asWritten) =>
      new Writer(inOrder.filter((step) => chosen.has(step)), syntax, {
        asWritten,
        reorders: chosen.size === least.size,
      }).text()
    )
  );
  return [...new Set(texts)];
}

/** The steps that use the objects and modules of the given ones, or what such a step has made. */
function relatedTo(given: ReadonlySet<Step>, steps: readonly Step[]): Step[] {
  const roots = new Set([...given].flatMap(({ id, code }) => [id, ...code.flatMap(rootOf)]));
  return steps.filter(({ id, code }) => {
    const isRelated = code.flatMap(rootOf).some((root) => roots.has(root));
    if (isRelated) roots.add(id);
    return isRelated;
  });
}

/** The step or the module that a part stands for. */
function rootOf(part: Part): (number | string)[] {
  return has(part, "step") ? [part.step] : has(part, "module") ? [part.module] : [];
}

function calleeOf(code: Code): string {
  return JSON.stringify(code.slice(0, code.indexOf("(")));
}

/** The parts of some code, with those of what its callbacks return and its definitions need. */
function partsOf(code: Code): Part[] {
  return code.flatMap((part) => [
    part,
    ...has(part, "callback") ? partsOf([...part.result, ...part.source]) : [],
    ...has(part, "text") ? partsOf(part.needs?.flatMap(([, value]) => value) ?? []) : [],
  ]);
}

function withOrigins(steps: readonly Step[], byId: ReadonlyMap<number, Step>): Set<Step> {
  const chosen = new Set(steps);
  for (const { code } of chosen) {
    for (const part of partsOf(code)) {
      const id = has(part, "step") ? part.step : has(part, "owner") && part.owner;
      if (id && byId.has(id)) chosen.add(byId.get(id)!);
    }
  }
  return chosen;
}

interface Style {
  /** Callbacks have the user's text. */
  readonly asWritten: boolean;
  /** A result that is used once gets no name, as in `a.b().c()`, even if other calls came between. */
  readonly reorders: boolean;
}

class Writer {
  readonly #byId: ReadonlyMap<number, Step>;
  readonly #uses = new Map<number, number>();
  readonly #scopes = new Map<number, number>();
  /** The statements of the top level and of each callback. */
  readonly #bodies = new Map<number, string[]>();
  readonly #written = new Map<number | string, string>();
  readonly #imports = new Set<string>();
  readonly #taken = new Set<string>();
  #awaitsLast = false;

  constructor(
    private readonly steps: readonly Step[],
    private readonly syntax: Syntax,
    private readonly style: Style,
  ) {
    this.#byId = new Map(steps.map((step) => [step.id, step]));
    for (const part of steps.flatMap(({ code }) => partsOf(code))) {
      if (has(part, "step")) this.#uses.set(part.step, (this.#uses.get(part.step) ?? 0) + 1);
    }
  }

  text(): string {
    const body = this.#block(TOP);
    return this.syntax.program([...this.#imports].filter(Boolean), body, this.#awaitsLast);
  }

  #block(scope: number): string[] {
    const own = this.steps.filter((step) => this.#scopeOf(step) === scope);
    for (const step of own) {
      const isLast = scope === TOP && step === own.at(-1) && !this.#uses.has(step.id);
      this.#awaitsLast ||= isLast && Boolean(step.isAwaited);
      if (!this.#isChained(step)) this.#statement(step, isLast);
    }
    return this.#bodyOf(scope);
  }

  #bodyOf(scope: number): string[] {
    return this.#bodies.get(scope) ?? this.#bodies.set(scope, []).get(scope)!;
  }

  /** A step belongs in the innermost callback whose parameters it depends on. */
  #scopeOf({ id, code }: Step): number {
    if (!this.#scopes.has(id)) {
      const scopes = code.map((part) => {
        const origin = has(part, "step") && this.#byId.get(part.step);
        return has(part, "of") ? part.of : origin ? this.#scopeOf(origin) : TOP;
      });
      this.#scopes.set(id, scopes.reduce((a, b) => Math.max(a, b), TOP));
    }
    return this.#scopes.get(id)!;
  }

  #isChained(step: Step): boolean {
    const next = this.steps[this.steps.indexOf(step) + 1];
    const keepsOrder = next?.code.some((part) => has(part, "step") && part.step === step.id);
    return !step.opensBlock && this.#uses.get(step.id) === 1 &&
      (this.style.reorders || Boolean(keepsOrder));
  }

  /** Writes a step unless that is done, and gives the name of its result. */
  #statement(step: Step, isLast = false): string {
    if (this.#written.has(step.id)) return this.#written.get(step.id)!;
    const name = this.#uses.has(step.id) ? this.#fresh("value") : "";
    this.#written.set(step.id, name);
    const value = (step.isAwaited && !isLast ? "await " : "") + this.#code(step.code);
    const scope = this.#scopeOf(step);
    const line = step.opensBlock
      ? `${value}${name && ` as ${name}`}:`
      : name
      ? this.syntax.bind(name, value, scope !== TOP)
      : value;
    // A callback that ran many times has made the same call in each.
    if (scope === TOP || !this.#bodyOf(scope).includes(line)) this.#bodyOf(scope).push(line);
    return name;
  }

  #code(code: Code): string {
    return code.map((part) => this.#part(part)).join("");
  }

  #part(part: Part): string {
    if (typeof part === "string") return part;
    if (has(part, "value")) return part.value;
    if (has(part, "name")) return part.name;
    if (has(part, "of")) return parameterName(part.of, part.parameter);
    if (has(part, "callback")) return this.#callback(part);
    if (has(part, "module")) {
      return this.#once(`${part.module} ${part.member}`, () => {
        const [line, name] = this.syntax.importing(part.module, part.member, this.#fresh);
        this.#imports.add(line);
        return name;
      });
    }
    if (has(part, "text")) {
      return this.#once(part.text, () => {
        for (const [name, code] of part.needs ?? []) {
          const value = this.#code(code);
          if (value !== name) this.#bodyOf(TOP).push(this.syntax.bind(name, value, false));
        }
        if (part.defines) this.#bodyOf(TOP).push(part.text);
        return part.defines ?? part.text;
      });
    }
    const step = this.#byId.get(part.step)!;
    if (!this.#isChained(step)) return this.#statement(step);
    return step.isAwaited ? `(await ${this.#code(step.code)})` : this.#code(step.code);
  }

  #callback({ callback, result, source }: Callback): string {
    if (this.style.asWritten) return this.#code(source);
    const used = this.steps.flatMap(({ code }) => partsOf(code))
      .flatMap((part) => has(part, "of") && part.of === callback ? part.parameter + 1 : []);
    const length = Math.max(0, ...used);
    const parameters = Array.from({ length }, (_, at) => parameterName(callback, at));
    const body = this.#block(callback);
    const returned = this.#code(result);
    return this.syntax.callback(parameters, body, returned);
  }

  #once(key: string, write: () => string): string {
    if (!this.#written.has(key)) this.#written.set(key, write());
    return this.#written.get(key)!;
  }

  readonly #fresh = (wanted: string): string => {
    let name = /^\d/.test(wanted) ? `_${wanted}` : wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}${count}`;
    this.#taken.add(name);
    return name;
  };
}

function parameterName(callback: number, index: number): string {
  return `given${callback}_${index}`;
}
