import type { Verdict } from "../../model/verdict.ts";
import { SEARCH_VERSION } from "../../reducer/session.ts";
import { Log, replaceFile } from "./durable.ts";

const HEADER = `mbr journal 1, search ${SEARCH_VERSION}`;
const ENTRY = /^(\S+) (interesting|uninteresting|timeout)$/;

/** Every verdict of a session by its request's id, in the order of arrival. */
export class Journal {
  /** Whether it was written by this version of the search. */
  readonly current: boolean;
  /** A candidate may be asked for again, as after a timeout, so each verdict answers once. */
  readonly #unused = new Map<string, Verdict[]>();
  #log: Log;

  constructor(private readonly path: string) {
    const [header, ...lines] = Log.recover(path);
    if (header === undefined) replaceFile(path, `${HEADER}\n`);
    this.current = header === undefined || header === HEADER;
    for (const line of this.current ? lines : []) {
      const [, id, verdict] = ENTRY.exec(line) ?? [];
      if (id) this.#unused.set(id, [...this.#unused.get(id) ?? [], verdict as Verdict]);
    }
    this.#log = new Log(path);
  }

  add(id: string, verdict: Verdict): void {
    this.#log.add(`${id} ${verdict}`);
  }

  /** A verdict from an earlier part of the session. */
  take(id: string): Verdict | undefined {
    const verdicts = this.#unused.get(id);
    if (verdicts?.length === 1) this.#unused.delete(id);
    return verdicts?.shift();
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
