import { bindingOf } from "../../edit/substitution.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { fill } from "../../syntax/runtime.ts";
import { declaratorOf } from "../../syntax/terms/declarations.ts";
import { routineAt } from "../../syntax/terms/routines.ts";
import type { Term, Terms } from "../../syntax/terms/terms.ts";

/** The statements that run before an excerpt, and the variables that they make for its terms. */
export class Prologue {
  readonly statements: string[] = [];
  readonly #variables = new Map<string, string>();

  constructor(private readonly terms: Terms) {}

  get names(): string[] {
    return [...this.#variables.values()];
  }

  variableFor(term: Term): string | undefined {
    return this.#variables.get(identityOf(term));
  }

  /** Makes an existing variable stand for this term too. */
  share(term: Term, name: string): void {
    this.#variables.set(identityOf(term), name);
  }

  /** Makes a variable in the way that the language does. */
  bind(term: Term, value: string, isAssigned: boolean, type?: string): string {
    const name = this.#newName(term);
    const { conceal } = this.terms.runtime;
    if (conceal && /^-?\d/.test(value)) value = fill(conceal, { value });
    this.statements.push(bindingOf(term.file, name, value, isAssigned, type) ?? "");
    return name;
  }

  /** Makes a variable of the type that the program declares. */
  declare(term: Term, like: Definition, value: string): string {
    const name = this.#newName(term);
    const { before, after } = declaratorOf(like);
    this.statements.push(`${before} ${name}${after}=${value};`);
    return name;
  }

  /** The term's last word, so that the result reads like the original. */
  #newName(term: Term): string {
    const { file: { tokens, language }, first, root, last, text } = term;
    const isName = last === root + 1 && tokens.isName(root);
    const sigil = first < root ? tokens.text(first) : "";
    let name = isName ? text : sigil.replace(/\w+/, "") + (text.match(/[a-z]\w*/gi)?.at(-1) ?? "v");
    const routine = routineAt(term.file, first);
    const rivals = isName || !routine ? [] : this.terms.within(routine.definition.node);
    const isTaken = (): boolean =>
      this.names.includes(name) || language.keywords.has(name) ||
      rivals.some(([rival]) => rival.text === name);
    while (isTaken()) name += "_";
    this.share(term, name);
    return name;
  }
}

function identityOf({ file, first, text }: Term): string {
  return `${routineAt(file, first)?.definition.token} ${text}`;
}
