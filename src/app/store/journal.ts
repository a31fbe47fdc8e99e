import type { Hints } from "../../model/hints.ts";
import type { Answer, Verdict } from "../../model/verdict.ts";
import { type Checkpoint, SEARCH_VERSION } from "../../search/session.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { readPack, replaceFile, writePack } from "./durable.ts";
import { Log } from "./log.ts";
import { fromFiles, toFiles } from "./plain_data.ts";

const HEADER = `mbr journal 1, search ${SEARCH_VERSION}`;
const ENTRY = /^(\S+) (interesting|uninteresting|timeout)(?: (\{.*\}))?$/s;
/** The entry for the files that the search starts from. */
const START = "start";
/** Answers that came early lie before a checkpoint, so reading starts this far back. */
const LOOK_BACK_BYTES = 2 ** 20;

interface StoredCheckpoint {
  readonly header: string;
  /** How long the journal was. */
  readonly bytes: number;
  readonly checkpoint: Checkpoint;
}

/**
 * Every answer of a session by its request's id, in the order of arrival, and beside them the
 * latest checkpoint, which spares `resume` all but the last answers.
 */
export class Journal {
  /** Whether it was written by this version of the search. */
  readonly current: boolean;
  /** A candidate may be asked for again, as after a timeout, so each answer is used once. */
  readonly #unused = new Map<string, Answer[]>();
  #checkpoint: Checkpoint | undefined;
  #log: Log;

  constructor(private readonly path: string) {
    const [header] = Log.recover(path);
    if (header === undefined) replaceFile(path, `${HEADER}\n`);
    this.current = header === undefined || header === HEADER;
    const stored = header === HEADER ? this.#readCheckpoint() : undefined;
    this.#checkpoint = stored?.checkpoint;
    // A line that this cuts in two has the end of an id, which matches no request.
    const from = Math.max(0, (stored?.bytes ?? 0) - LOOK_BACK_BYTES);
    for (const line of this.current ? Log.recover(path, from) : []) {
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

  saveCheckpoint(checkpoint: Checkpoint): void {
    const stored: StoredCheckpoint = { header: HEADER, bytes: this.#log.bytes, checkpoint };
    writePack(this.#checkpointPath, toFiles(stored));
  }

  /** The checkpoint of an earlier part of the session. Only its answers and later ones are read. */
  takeCheckpoint(): Checkpoint | undefined {
    const checkpoint = this.#checkpoint;
    this.#checkpoint = undefined;
    return checkpoint;
  }

  /** Begins anew, for a search from another start. */
  clear(): void {
    removeTree(this.#checkpointPath);
    replaceFile(this.path, `${HEADER}\n`);
    this.#unused.clear();
    this.#log.close();
    this.#log = new Log(this.path);
  }

  close(): void {
    this.#log.close();
  }

  get #checkpointPath(): string {
    return `${this.path}.checkpoint`;
  }

  #readCheckpoint(): StoredCheckpoint | undefined {
    try {
      const files = readPack(this.#checkpointPath);
      const stored = files && fromFiles<StoredCheckpoint>(files);
      return stored?.header === HEADER ? stored : undefined;
    } catch {
      return undefined; // A damaged one only costs the time to replay all of the journal.
    }
  }
}
