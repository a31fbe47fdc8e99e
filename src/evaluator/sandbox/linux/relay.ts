import { join } from "@std/path";
import { writeAll } from "../../../workspace/tree_writer.ts";
import type { Answer, Gatekeeper } from "./gatekeeper.ts";
import type { Launcher, LaunchScript } from "./launcher.ts";
import { Label, type Variable } from "./script.ts";
import { filterCalls } from "./seccomp.ts";
import { AT_FDCWD, OPEN, PRCTL, SIGKILL } from "./system_calls.ts";

const FIFO = 0o10600;
const ANSWERS = "answers";
/** A question is the run's number, its first process, and the kernel's `seccomp_notif`. */
const QUESTION = { bytes: 96, notice: 16, id: 16, pid: 24, number: 32, arguments: 48 };
/** An answer is the request to make of the kernel, and its structure. */
const ANSWER_BYTES = 32;
const REQUEST = { receive: 0xc050_2100, send: 0xc018_2101, sendDescriptor: 0x4018_2103 };
const [GO_ON, AS_RESULT] = [1, 2];
/** The child has its parent's descriptors, and the parent waits, until the child's `execve`. */
const SHARE_UNTIL_EXEC = 0x400 | 0x4000;
/** Free numbers for the filter's descriptor, and for a file that takes pretended writes. */
const [LISTENER, SINK] = [62, 63];

/**
 * Brings the calls that a filter has stopped to mbr, and the answers back. Only a process that
 * holds the filter's descriptor can do that, so each test has a small one beside it, which talks to
 * mbr through two named pipes.
 */
export class Relay {
  readonly #path: string;
  readonly #questions: Deno.FsFile;
  readonly #runs = new Map<number, { folder: string; gatekeeper: Gatekeeper }>();
  readonly #serving: Promise<void>;
  #count = 0;

  constructor(launcher: Launcher) {
    this.#path = join(launcher.scratch.issue(), "questions");
    const script = launcher.newScript();
    script.call("mknodat", [AT_FDCWD, this.#path, FIFO]);
    script.call("prctl", [PRCTL.noNewRights, 1]);
    filterCalls(script, ["kill"], false);
    script.exit();
    launcher.probe("a seccomp listener", script);
    this.#questions = openPipe(this.#path);
    this.#serving = this.#serve();
  }

  /**
   * Completes a script. Its child runs `confine`, which gives the filter's descriptor, and then
   * `execute`. Call the function that comes back when the run has ended.
   */
  attach(
    script: LaunchScript,
    gatekeeper: Gatekeeper,
    confine: () => Variable,
    execute: () => void,
  ): () => void {
    const run = ++this.#count;
    this.#runs.set(run, { folder: script.folder, gatekeeper });
    // Orphans stay below this process, which is how the gatekeeper knows them.
    script.call("prctl", [PRCTL.subreaper, 1]);
    const question = script.reserve(QUESTION.bytes);
    script.set(question, run);
    script.call("getpid", [], { into: { address: question + 8 } });
    const command = script.fork(SHARE_UNTIL_EXEC, () => {
      script.call("dup3", [confine(), LISTENER, OPEN.closeOnExec]);
      execute();
    });
    const relay = script.fork(0, () => this.#relay(script, question));
    script.awaitCommand(command);
    script.attempt("kill", [relay, SIGKILL]);
    script.attempt("wait4", [relay]);
    script.exit();
    return () => void this.#runs.delete(run);
  }

  async close(): Promise<void> {
    // A read of a pipe cannot be cancelled. The question of no run ends it.
    send(this.#path, new Uint8Array(QUESTION.bytes));
    await this.#serving;
    this.#questions.close();
  }

  #relay(script: LaunchScript, question: number): void {
    const open = (path: string) => script.call("openat", [AT_FDCWD, path, OPEN.readWrite]);
    script.attempt("mknodat", [AT_FDCWD, ANSWERS, FIFO]);
    const [questions, answers, zeros] = [this.#path, ANSWERS, "/dev/zero"].map(open);
    script.call("dup3", [script.call("memfd_create", ["dropped", 0]), SINK, 0]);
    const [notice, answer] = [question + QUESTION.notice, script.reserve(ANSWER_BYTES)];
    const [again, failed] = [script.place(), new Label()];
    script.call("read", [zeros, notice, QUESTION.bytes - QUESTION.notice]);
    // It fails with ENOENT for a caller that a signal has interrupted.
    script.call("ioctl", [LISTENER, REQUEST.receive, notice], {
      onError: failed,
      when: [-2, again],
    });
    script.call("write", [questions, question, QUESTION.bytes]);
    script.call("read", [answers, answer, ANSWER_BYTES]);
    script.attempt("ioctl", [LISTENER, { address: answer }, answer + 8]);
    script.jump(again);
    script.place(failed);
    script.exit();
  }

  async #serve(): Promise<void> {
    const bytes = new Uint8Array(QUESTION.bytes);
    const view = new DataView(bytes.buffer);
    const int = (at: number) => view.getInt32(at, true);
    while (await this.#questions.read(bytes) && int(0)) {
      const run = this.#runs.get(int(0));
      if (!run) continue;
      const answer = run.gatekeeper.decide({
        leader: int(8),
        pid: int(QUESTION.pid),
        number: int(QUESTION.number),
        args: [0, 1, 2, 3, 4].map((at) => view.getBigInt64(QUESTION.arguments + 8 * at, true)),
      });
      send(join(run.folder, ANSWERS), encodeAnswer(view.getBigUint64(QUESTION.id, true), answer));
    }
  }
}

/** Opened for both, so that it never waits for the other end. */
function openPipe(path: string): Deno.FsFile {
  return Deno.openSync(path, { read: true, write: true });
}

function send(path: string, bytes: Uint8Array): void {
  const pipe = openPipe(path);
  writeAll(pipe, bytes);
  pipe.close();
}

function encodeAnswer(id: bigint, answer: Answer): Uint8Array {
  const words = new Uint32Array(ANSWER_BYTES / 4);
  new DataView(words.buffer).setBigUint64(8, id, true);
  words[0] = answer === "sink" ? REQUEST.sendDescriptor : REQUEST.send;
  if (answer === "sink") words.set([AS_RESULT, SINK], 4);
  else if (answer === "allow") words[7] = GO_ON;
  else words[6] = -answer;
  return new Uint8Array(words.buffer);
}
