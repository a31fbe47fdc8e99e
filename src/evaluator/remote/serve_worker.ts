import { delay } from "@std/async/delay";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";
import { cannotWrite } from "../../workspace/file_errors.ts";
import { OTHER_TEMPORARY_PLACE, Scratch } from "../../workspace/scratch.ts";
import { readVariable, seesMemory } from "../host.ts";
import { LocalRunner } from "../local_runner.ts";
import { onStopSignal } from "../stop_signals.ts";
import type { Trial } from "../trial.ts";
import { MessageWriter, ProtocolError, readMessages, type Received } from "./frames.ts";
import { type FromWorker, packResult, PROTOCOL, type ToWorker } from "./messages.ts";
import { unpackBase, unpackEdits } from "./packing.ts";
import { IncomingSnapshot } from "./snapshot_transfer.ts";

/** All the reducible files at their limit, and room to list them. */
const MESSAGE_LIMIT = 2 ** 31 + 2 ** 27;
const KILLING_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGKILL: 9, SIGTERM: 15 };

/**
 * Serves trials over stdin and stdout until stdin closes or a signal comes, and gives the exit code.
 * By then it has cleaned up. The caller must call `Deno.exit`: a read of stdin cannot be cancelled.
 */
export async function serveWorker(
  { jobs = allottedCores() }: { jobs?: number } = {},
): Promise<number> {
  if (Deno.stdin.isTerminal()) {
    throw new Refusal("a worker talks to mbr over stdin and stdout, but stdin is a terminal", {
      hint: "let mbr start it, without ssh -t or srun --pty: --worker 'ssh HOST mbr worker'",
    });
  }
  const replies = new MessageWriter<FromWorker>(Deno.stdout.writable);
  const service = new Service(replies);
  const signalled = new Promise<number>(onStopSignal);
  replies.send({ type: "hello", protocol: PROTOCOL, jobs, seesMemory: seesMemory() });
  try {
    return await Promise.race([signalled, service.serve(Deno.stdin.readable).then(() => 0)]);
  } catch (error) {
    const refusal = error instanceof ProtocolError
      ? new Refusal(`the worker received ${error.message}`, {
        hint: "nothing but mbr may write to a worker's stdin",
      })
      : cannotWrite("the temporary folder", error, OTHER_TEMPORARY_PLACE);
    if (refusal instanceof Refusal && !(error instanceof ProtocolError)) {
      await replies.send({ type: "failed", reason: refusal.message });
    }
    throw refusal;
  } finally {
    await service.close();
  }
}

function allottedCores(): number {
  return Number(readVariable("SLURM_CPUS_PER_TASK")) || navigator.hardwareConcurrency;
}

class Service {
  #scratch: Scratch | undefined;
  #runner: LocalRunner | undefined;
  readonly #bases = new Map<number, FileSet>();
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  readonly #runs = new Map<number, AbortController>();
  #fail: (error: unknown) => void = () => {};

  constructor(private readonly replies: MessageWriter<FromWorker>) {}

  serve(input: AsyncIterable<Uint8Array>): Promise<void> {
    const messages = readMessages<ToWorker>(input, { messageLimit: MESSAGE_LIMIT });
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#setUp(messages).then(() => this.#work(messages)).then(resolve, reject);
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    for (const run of this.#runs.values()) run.abort();
    await this.#runner?.close();
    this.#scratch?.close();
  }

  async #setUp(messages: AsyncGenerator<Received<ToWorker>>): Promise<void> {
    const setup: ToWorker | undefined = (await messages.next()).value?.message;
    if (!setup) return;
    if (setup.type !== "setup") throw unexpected(setup);
    if (setup.protocol !== PROTOCOL) {
      throw new Refusal(`mbr speaks protocol ${setup.protocol}, but this worker ${PROTOCOL}`, {
        hint: "install the same version of mbr on both machines",
      });
    }
    const beat = () => this.replies.send({ type: "alive" });
    this.#heartbeat = setInterval(beat, setup.heartbeatMilliseconds);
    this.#scratch = new Scratch();
    const incoming = new IncomingSnapshot(setup.index, this.#scratch);
    for (let next; !(next = await messages.next()).done;) {
      const { message, body } = next.value;
      if (message.type === "support") incoming.addSupport(message.path, body);
      else if (message.type === "program") incoming.addProgram(message.command, body);
      else if (message.type !== "start") throw unexpected(message);
      else {
        const { outputLimit } = setup;
        this.#runner = new LocalRunner(incoming.snapshot, { outputLimit }, this.#scratch);
        return this.replies.send({ type: "ready" });
      }
    }
  }

  async #work(messages: AsyncGenerator<Received<ToWorker>>): Promise<void> {
    for await (const { message, body } of messages) {
      if (message.type === "base") {
        const before = message.from === null ? [] : this.#base(message.from);
        this.#bases.set(message.id, unpackBase(before, message.files, body));
        for (const id of message.forget) this.#bases.delete(id);
      } else if (message.type === "cancel") this.#runs.get(message.id)?.abort();
      else if (message.type !== "run") throw unexpected(message);
      else {
        this.#run(message.id, {
          candidate: { base: this.#base(message.base), edits: unpackEdits(message.edits, body) },
          command: message.command,
          wrapper: message.wrapper,
          variation: message.variation,
          timeoutMilliseconds: message.timeout ?? Infinity,
          memory: message.memory,
          fresh: message.fresh,
          isProbe: message.isProbe,
          view: message.view,
          watch: message.watch,
        });
      }
    }
  }

  #base(id: number): FileSet {
    const base = this.#bases.get(id);
    if (!base) throw new ProtocolError("a base that it does not hold");
    return base;
  }

  async #run(id: number, trial: Trial): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#runs.set(id, controller);
    try {
      const observation = await this.#runner!.run({ ...trial, signal });
      await delay(holdMilliseconds(observation));
      if (!signal.aborted) await this.replies.send(...packResult(id, observation));
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    } finally {
      this.#runs.delete(id);
    }
  }
}

/**
 * A scheduler that pre-empts a job signals all its processes, and the test may get there first. Its
 * death is no verdict, so a result waits for our own signal: briefly, or longer if it looks killed.
 */
function holdMilliseconds({ outcome, milliseconds }: Observation): number {
  const killed = Object.entries(KILLING_SIGNALS).some(([signal, number]) =>
    outcome.kind === "signal" && outcome.signal === signal ||
    outcome.kind === "exit" && outcome.code === 128 + number
  );
  return killed ? 1000 : Math.min(250, 10 + milliseconds / 100);
}

function unexpected({ type }: ToWorker): ProtocolError {
  return new ProtocolError(`an unexpected message: ${type}`);
}
