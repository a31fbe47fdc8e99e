import type { Hints } from "../../model/hints.ts";
import type { Answer, Verdict } from "../../model/verdict.ts";
import { SEARCH_VERSION } from "../../reducer/session.ts";
import { Log, replaceFile } from "./durable.ts";

const HEADER = `mbr journal 1, search ${SEARCH_VERSION}`;
const ENTRY = /^(\S+) (interesting|uninteresting|timeout)(?: (\{.*\}))?$/s;
/** The entry for the files that the search starts from. */
const START = "start";

/** Every answer of a session by its request's id, in the order of arrival. */
export class Journal {
  /** Whether it was written by this version of the search. */
  readonly current: boolean;
  /** A candidate may be asked for again, as after a timeout, so each answer is used once. */
  readonly #unused = new Map<string, Answer[]>();
  #log: Log;

  constructor(private readonly path: string) {
    const [header, ...lines] = Log.recover(path);
    if (header === undefined) replaceFile(path, `${HEADER}\n`);
    this.current = header === undefined || header === HEADER;
    for (const line of this.current ? lines : []) {
      const [, id, verdict, hints] = ENTRY.exec(line) ?? [];
      const answer = { verdict: verdict as Verdict, hints: hints && JSON.parse(hints) };
      if (id) this.#unused.set(id, [...this.#unused.get(id) ?? [], answer]);
    }
    this.#log = new Log(path);
  }

  add(id: string, { verdict, hints }: Answer): void {
    this.#log.add(hints ? `${id} ${verdict} ${JSON.stringify(hints)}` : `${id} ${verdict}`);
  }

  /** The hints that the search began with. If it has not begun, these become so. */
  startHints(hints: Hints): Hints {
    const earlier = this.take(START)?.hints;
    if (!earlier) this.add(START, { verdict: "interesting", hints });
    return earlier ?? hints;
  }

  /** An answer from an earlier part of the session. */
  take(id: string): Answer | undefined {
    const answers = this.#unused.get(id);
    if (answers?.length === 1) this.#unused.delete(id);
    return answers?.shift();
  }

  /** Begins anew, for a search from another start. */
  clear(): void {
    replaceFile(this.path, `${HEADER}\n`);
    this.#unused.clear();
    this.#log.close();
    this.#log = new Log(this.path);
  }

  close(): void {
    this.#log.close();
  }
}
