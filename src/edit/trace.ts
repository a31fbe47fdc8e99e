import { PROBE_DIVERGED } from "../model/hints.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Runtime } from "../syntax/runtime.ts";
import { routineAt, routinesOf } from "../syntax/terms/routines.ts";
import { type Term, type Terms, termsOf } from "../syntax/terms/terms.ts";
import type { Node } from "../syntax/tree/node.ts";
import type { Document } from "./document.ts";

/** What a probe saw at a term, the last time that the program came by. */
export interface Sample {
  /** Later samples have higher numbers. */
  readonly order: number;
  readonly type: string;
  /** An expression with that value, or nothing. */
  readonly literal: string;
  /** The literal has the object's fields, but not its methods. */
  readonly isPartial: boolean;
  /** The term has had other values too. */
  readonly varies: boolean;
}

const keys = new WeakMap<Terms, Map<Term, number>>();
const traces = new WeakMap<Terms, Trace>();

/**
 * The number by which a probe knows each term. It comes from the term's text and its routine's
 * name, so that what a probe has seen still serves after other text has changed.
 */
export function keysOf(terms: Terms): ReadonlyMap<Term, number> {
  let own = keys.get(terms);
  if (own) return own;
  keys.set(terms, own = new Map());
  const counts = new Map<string, number>();
  for (const term of terms.all) {
    const name = `${routineAt(term.file, term.first)?.name} ${term.text.replace(/\s/g, "")}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    own.set(term, hash(`${count} ${name}`));
  }
  return own;
}

/** FNV-1a, in 24 bits and above the keys that mark a start and a difference. */
function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x1000193);
  return (sum >>> 8) + 2;
}

/** The expression for a value of this type that was printed so. */
export function literalOf({ literals = [] }: Runtime, type: string, text: string): string {
  const report = `${type}\t${text}`;
  const [pattern, template] = literals.find(([pattern]) => pattern.test(report)) ?? [];
  return pattern ? report.replace(pattern, template ?? "") : text;
}

/** The file that the failure names, or else the largest that can be run. */
export function failingFile({ files, clues }: Document): ParsedFile | undefined {
  const canRun = (file: ParsedFile): boolean => !!file.language.profile.runtime;
  return clues.spots.find(({ file }) => canRun(file))?.file ??
    files.filter(canRun).sort((a, b) => b.size - a.size)[0];
}

/**
 * Whether a statement is the entry point of a program that the test runs, and so cannot go. If only
 * tests run, it loses its body first, and can go then.
 */
export function isStarted({ clues }: Document, statement: Node): boolean {
  const { file, file: { language: { words, profile } } } = statement;
  const routine = clues.isRun && profile.runtime?.entry && routinesOf(file).get(statement);
  return !!routine && words.entryPoints.has(routine.name) && routine.body.items.length > 0;
}

export function traceOf(
  { clues: { probed = NOTHING } }: Document,
  file: ParsedFile,
): Trace | undefined {
  const terms = termsOf(file);
  if (terms && traces.get(terms)?.lines !== probed) traces.set(terms, new Trace(terms, probed));
  return terms && traces.get(terms);
}

const NOTHING: readonly string[] = [];

/** What the latest probe saw of one file's terms. Without a probe it knows nothing. */
export class Trace {
  /** The terms that were seen, the latest first. */
  readonly latest: readonly Term[];
  /** Two commands ran the program, and the latest term is the first that they disagree on. */
  readonly hasDiverged: boolean;
  /** If the two went different ways, the terms that each came to next. */
  readonly fork: readonly Term[];
  /** Those, or else the term whose values differ. None of them if they have gone since. */
  readonly difference: readonly Term[];
  readonly #samples = new Map<Term, Sample>();

  constructor(readonly terms: Terms, readonly lines: readonly string[]) {
    const reports = Map.groupBy(lines.entries(), ([, line]) => parseInt(line));
    const { runtime } = terms;
    for (const [term, key] of lines.length ? keysOf(terms) : []) {
      const own = reports.get(key);
      const [order, line] = own?.at(-1) ?? [];
      if (!own || order === undefined || !line) continue;
      const report = line.slice(line.indexOf(" ") + 1);
      const [type = "", text = ""] = report.replace(runtime.noise ?? /^/, "").split("\t");
      const varies = own.some(([, other]) => other !== line);
      const literal = literalOf(runtime, type, text);
      this.#samples.set(term, { order, type, literal, isPartial: type === "?", varies });
    }
    this.latest = [...this.#samples].sort(([, a], [, b]) => b.order - a.order)
      .map(([term]) => term);
    const end = lines.at(-1) ?? "";
    this.hasDiverged = end.startsWith(PROBE_DIVERGED);
    const next = this.hasDiverged ? end.slice(PROBE_DIVERGED.length).split(" ").map(Number) : [];
    this.fork = next.flatMap((key) =>
      terms.all.find((term) => keysOf(terms).get(term) === key) ?? []
    );
    const differing = this.latest.slice(0, 1).filter((term) =>
      this.hasDiverged && this.#orderOf(term) === lines.length - 2
    );
    this.difference = next.some(Boolean) ? this.fork : differing;
  }

  at(term: Term): Sample | undefined {
    return this.#samples.get(term);
  }

  /** The latest term that was seen among these tokens. */
  latestIn(run: { first: number; last: number }): Term | undefined {
    const seen = this.terms.within(run).flat()
      .filter((term) => term.last <= run.last && this.#samples.has(term));
    return seen.sort((a, b) => this.#orderOf(b) - this.#orderOf(a))[0];
  }

  /** When anything among these tokens was last seen, or -1. */
  orderIn(run: { first: number; last: number }): number {
    return this.#orderOf(this.latestIn(run));
  }

  /** Whether its evaluation began and did not end, as a later report of one of its parts shows. */
  isUnfinished(term: Term): boolean {
    return this.orderIn(term) > this.#orderOf(term);
  }

  /** The latest sample of the same text in the same routine. */
  near({ file, first, text }: Term): Sample | undefined {
    const routine = routineAt(file, first);
    const twin = this.latest.find((other) =>
      other.text === text && routineAt(file, other.first) === routine
    );
    return twin && this.at(twin);
  }

  #orderOf(term: Term | undefined): number {
    return (term && this.at(term)?.order) ?? -1;
  }
}
