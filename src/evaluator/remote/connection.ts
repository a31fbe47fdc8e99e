import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { indexOf } from "../../workspace/snapshot_store.ts";
import { WorkerLost } from "../member.ts";
import type { Runner, Trial } from "../trial.ts";
import { MessageWriter, ProtocolError, readMessages, type Received } from "./frames.ts";
import { HeldBases } from "./held_bases.ts";
import { type FromWorker, PROTOCOL, type ToWorker, unpackResult } from "./messages.ts";
import { packEdits } from "./packing.ts";
import { sendFiles } from "./snapshot_transfer.ts";
import { WorkerProcess } from "./worker_process.ts";

/** A worker is hung when it misses this many heartbeats. Our own stalls count as one. */
const MISSED_BEATS = 10;
const CLEAN_UP_MILLISECONDS = 5000;

export interface ConnectionOptions {
  readonly outputLimit: number;
  readonly silenceMilliseconds: number;
  readonly limitsMemory?: boolean;
  readonly onReady: (jobs: number) => void;
  readonly onSent: (bytes: number) => void;
}

/** Why a connection ended. Without a `problem`, the worker just went away. */
export interface Disconnection {
  readonly problem?: string;
  /** Whether a restart would only meet the same problem. */
  readonly lasting?: boolean;
}

/** One life of one worker, from its launch to its end. */
export class Connection implements Runner {
  /** Settles as soon as no more trials can run. */
  readonly ended: Promise<Disconnection>;
  readonly #process: WorkerProcess;
  readonly #requests: MessageWriter<ToWorker>;
  readonly #bases: HeldBases;
  readonly #output: ReadableStreamDefaultReader<Uint8Array>;
  readonly #pending = new Map<number, (result: Observation | WorkerLost) => void>();
  #resolveEnded: (ending: Disconnection) => void = () => {};
  #over = false;
  #jobs = 0;
  #nextId = 0;
  #missedBeats = 0;
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #lastNoise = "";

  constructor(
    argv: readonly string[],
    private readonly snapshot: Snapshot,
    private readonly options: ConnectionOptions,
  ) {
    this.#process = new WorkerProcess(argv);
    this.#requests = new MessageWriter(this.#process.child.stdin, options.onSent);
    this.#bases = new HeldBases(this.#requests);
    this.#output = this.#process.child.stdout.getReader();
    this.ended = new Promise((resolve) => this.#resolveEnded = resolve);
    this.#listen().then(() => this.end({}), (error) => this.end(endingOf(error)));
  }

  get over(): boolean {
    return this.#over;
  }

  run(trial: Trial): Promise<Observation> {
    const { candidate, command = 0, timeoutMilliseconds, signal } = trial;
    const { wrapper, variation, memory, fresh, isProbe, view, watch } = trial;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#over) throw new WorkerLost();
      const base = this.#bases.idOf(candidate.base);
      const id = this.#nextId++;
      const [edits, body] = packEdits(candidate.edits);
      const timeout = Number.isFinite(timeoutMilliseconds) ? Math.ceil(timeoutMilliseconds) : null;
      const how = { command, wrapper, variation, timeout, memory, fresh, isProbe, view, watch };
      this.#requests.send({ type: "run", id, ...how, base, edits }, body);
      const cancel = () => {
        this.#pending.delete(id);
        this.#requests.send({ type: "cancel", id });
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", cancel, { once: true });
      this.#pending.set(id, (result) => {
        this.#pending.delete(id);
        signal?.removeEventListener("abort", cancel);
        if (result instanceof WorkerLost) reject(result);
        else resolve(result);
      });
    });
  }

  /** Gives up the trials in flight. Only the first ending counts. */
  end(ending: Disconnection): void {
    this.#over = true;
    clearInterval(this.#watchdog);
    this.#resolveEnded(ending);
    for (const settle of this.#pending.values()) settle(new WorkerLost());
  }

  /** After the end: lets the worker clean up, stops its process, and describes what happened. */
  async dispose(): Promise<Required<Disconnection>> {
    const { problem, lasting } = await this.ended;
    this.#requests.close();
    const hung = this.#missedBeats >= MISSED_BEATS;
    const leaving = problem === undefined || this.#jobs > 0 && !hung;
    const code = await this.#process.stop(leaving ? CLEAN_UP_MILLISECONDS : 0);
    await this.#output.cancel().catch(() => {});
    if (problem !== undefined) return { problem, lasting: lasting ?? false };
    const words = [...this.#process.lastWords];
    if (!this.#jobs && this.#lastNoise) words.unshift(this.#lastNoise);
    const when = this.#jobs ? "" : " before it answered as `mbr worker`";
    return {
      problem: `it exited with code ${code}${when}${words.length ? `: ${words.join("; ")}` : ""}`,
      // As shells report a program that is missing or cannot run.
      lasting: code === 126 || code === 127,
    };
  }

  async #listen(): Promise<void> {
    const chunks = { [Symbol.asyncIterator]: () => ({ next: () => this.#output.read() }) };
    const messages = readMessages<FromWorker>(chunks as AsyncIterable<Uint8Array>, {
      messageLimit: 2 * this.options.outputLimit + 2 ** 16,
      onNoise: (line) => this.#lastNoise = line.trim().slice(0, 200) || this.#lastNoise,
      onData: () => this.#over || (this.#missedBeats = 0),
    });
    for await (const received of messages) if (!this.#over) this.#handle(received);
  }

  #handle({ message, body }: Received<FromWorker>): void {
    if (message.type === "hello") this.#greet(message);
    else if (!this.#jobs) throw new ProtocolError(`${message.type} before its greeting`);
    else if (message.type === "ready") this.options.onReady(this.#jobs);
    else if (message.type === "failed") this.end({ problem: message.reason, lasting: true });
    else if (message.type === "result") {
      this.#pending.get(message.id)?.(unpackResult(message, body));
    } else if (message.type !== "alive") throw new ProtocolError("an unknown message");
  }

  #greet({ protocol, jobs, seesMemory }: FromWorker & { type: "hello" }): void {
    if (protocol !== PROTOCOL) {
      throw new Refusal(
        `it speaks protocol ${protocol}, and this mbr ${PROTOCOL}; install the same version on both`,
      );
    }
    if (this.#jobs) throw new Refusal("its command starts several workers; write N*CMD instead");
    if (!Number.isInteger(jobs) || jobs < 1) throw new Refusal(`it offers ${jobs} jobs`);
    if (this.options.limitsMemory && !seesMemory) {
      throw new Refusal("it cannot keep to --memory-limit: it is too old, or lacks a permission");
    }
    this.#jobs = jobs;

    const { outputLimit, silenceMilliseconds } = this.options;
    const heartbeatMilliseconds = silenceMilliseconds / MISSED_BEATS;
    this.#watchdog = setInterval(() => {
      if (++this.#missedBeats < MISSED_BEATS) return;
      this.end({ problem: `it was silent for ${silenceMilliseconds / 1000} s` });
    }, heartbeatMilliseconds);
    const index = indexOf({ ...this.snapshot, files: [] });
    this.#requests.send({ type: "setup", protocol, index, outputLimit, heartbeatMilliseconds });
    sendFiles(this.snapshot, this.#requests).then(
      () => this.#requests.send({ type: "start" }),
      (error) => this.end(endingOf(error)),
    );
  }
}

function endingOf(error: Error): Disconnection {
  const problem = error instanceof ProtocolError ? `it sent ${error.message}` : error.message;
  return { problem, lasting: error instanceof Refusal };
}
