import type { Node } from "../tree/node.ts";

/** The kinds of compile error that the text can show. */
export type FaultKind =
  | "syntax"
  | "name"
  | "call"
  | "arity"
  | "type"
  | "member"
  | "match"
  | "declaration";

/**
 * What a file's text says for or against its compiling. The checks are rough, so a fact means
 * something only beside those of a file that is known to be as valid as it needs to be.
 */
export class Facts {
  /** For the expressions and bodies whose type is known, a way to get the least value of that. */
  readonly standIns = new Map<Node, () => string | undefined>();
  readonly #faults = new Map<string, { kind: FaultKind; count: number }>();
  readonly #forms = new Map<string, { kind: FaultKind; subject: string }>();
  readonly #subjects = new Set<string>();

  /** Notes what looks like an error. The detail should outlast edits elsewhere. */
  fault(kind: FaultKind, detail: string): undefined {
    const key = `${kind} ${detail}`;
    this.#faults.set(key, { kind, count: (this.#faults.get(key)?.count ?? 0) + 1 });
  }

  /** Notes how a thing is used, where no rule says how it must be: `unwrap` has 0 arguments. */
  form(kind: FaultKind, subject: string, form: string | number): void {
    this.#subjects.add(subject);
    this.#forms.set(`${subject} ${form}`, { kind, subject });
  }

  /** Notes that a thing is in order here, so that any form of it elsewhere is a new one. */
  sound(subject: string): void {
    this.#subjects.add(subject);
  }

  /** The first fault that the other file has less often, or new form of a thing that it has. */
  newFault(known: Facts): { kind: FaultKind; detail: string } | undefined {
    for (const [detail, { kind, count }] of this.#faults) {
      // What the checks misread changes its detail when it is renamed, and is no new fault for that.
      const isNew = count > (known.#faults.get(detail)?.count ?? 0);
      if (isNew && this.#countOf(kind) > known.#countOf(kind)) return { kind, detail };
    }
    for (const [detail, { kind, subject }] of this.#forms) {
      if (known.#subjects.has(subject) && !known.#forms.has(detail)) return { kind, detail };
    }
  }

  #countOf(kind: FaultKind): number {
    return this.#faults.values().reduce((sum, own) => own.kind === kind ? sum + own.count : sum, 0);
  }
}
