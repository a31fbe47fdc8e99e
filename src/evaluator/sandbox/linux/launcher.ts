import { constants } from "node:os";
import { getSystemErrorName } from "node:util";
import { join } from "@std/path";
import type { Outcome } from "../../../model/observation.ts";
import { Refusal } from "../../../model/refusal.ts";
import { systemReason } from "../../../workspace/file_errors.ts";
import type { Scratch } from "../../../workspace/scratch.ts";
import { writeAll } from "../../../workspace/tree_writer.ts";
import { isGranted, readVariable } from "../../host.ts";
import { type Enclosure, type Ended, type Entry, Unavailable } from "../sandbox.ts";
import { executable, MEMORY } from "./interpreter.ts";
import { ENVIRONMENT, Label, Script, type Variable } from "./script.ts";
import { AT_FDCWD, ERRNO, OPEN, PRCTL } from "./system_calls.ts";

const SCRIPT_FILE = "script";
const SCRIPT_ADDRESS = MEMORY.address + 0x1000;
const FAILED = 125;
const NO_STATUS = -1;
const ALL_CHILDREN = 0x4000_0000;

/** What root may do to the machine as a whole: mount, reboot, set the clock, load modules… */
const MACHINE_CAPABILITIES = [9, 12, 16, 17, 20, 21, 22, 25, 26, 27, 32, 33, 34];

const LAUNCH_FAILURES: Record<string, string> = {
  ENOENT: "No such file or directory",
  EACCES: "Permission denied",
};

/** The table that the interpreter starts with loads the script from the current folder. */
const BOOT = new Script(MEMORY.address + 8);
const SCRIPT_DESCRIPTOR = (() => {
  const fd = BOOT.call("openat", [AT_FDCWD, SCRIPT_FILE, OPEN.readWrite | OPEN.closeOnExec]);
  BOOT.call("read", [fd, SCRIPT_ADDRESS, MEMORY.address + MEMORY.bytes - SCRIPT_ADDRESS]);
  BOOT.jump(Object.assign(new Label(), { address: SCRIPT_ADDRESS }));
  BOOT.place(BOOT.failure);
  BOOT.call("exit_group", [FAILED]);
  return fd;
})();

/** A script that ends by starting a command. It tells how that went by writing into its own file. */
export class LaunchScript extends Script {
  readonly #status: Variable = this.variable();
  readonly #attempts: Variable[] = [];

  /** `folder` is where it starts. No test can change it. */
  constructor(readonly folder: string) {
    super(SCRIPT_ADDRESS);
    this.set(this.#status.address, NO_STATUS);
    this.attempt("setsid", []);
  }

  /** Root keeps its rights over files, which the sandbox binds, and loses those over the machine. */
  dropCapabilities(): void {
    for (const number of MACHINE_CAPABILITIES) {
      this.attempt("prctl", [PRCTL.dropCapability, number]);
    }
  }

  /** Replaces the process with a program, which is looked for as `execvp` does. */
  execute(argv: readonly string[], env: Entry["env"], { reports = true } = {}): void {
    const [program, ...args] = argv;
    const maySearch = "PATH" in env || isGranted({ name: "env", variable: "PATH" });
    if (!maySearch && !program.includes("/")) {
      return this.execute(["/usr/bin/env", "--", ...argv], env, { reports });
    }
    const folders = (env.PATH ?? readVariable("PATH") ?? "/bin:/usr/bin").split(":");
    const paths = program.includes("/")
      ? [program]
      : [...new Set(folders)].map((folder) => `${folder || "."}/${program}`);
    const rest = args.map((word) => this.data(word));
    const words = this.words([program, ...rest, 0]);
    const withoutHeader = paths.map((path) => {
      const label = new Label();
      const branches = { onError: "next", when: [-ERRNO.ENOEXEC, label] } as const;
      const result = this.call("execve", [path, words, ENVIRONMENT], branches);
      if (reports) this.#attempts.push(result);
      return { path, label };
    });
    if (reports) this.jump(this.failure);
    else this.exit();
    for (const { path, label } of withoutHeader) {
      this.place(label);
      this.call("execve", ["/bin/sh", this.words(["/bin/sh", path, ...rest, 0]), ENVIRONMENT]);
    }
  }

  /** Waits for the command, and meanwhile for any orphan that ends. */
  awaitCommand(pid: Variable): void {
    const [again, ended] = [this.place(), new Label()];
    this.call("wait4", [-1, this.#status.address, ALL_CHILDREN], { when: [pid, ended] });
    this.jump(again);
    this.place(ended);
    this.#writeBack(this.#status.address, 4);
  }

  exit(): void {
    this.call("exit_group", [0]);
  }

  /** The bytes to run. Nothing may be added afterwards. */
  finish(): Uint8Array {
    this.place(this.failure);
    this.#writeBack(this.base, this.bytes.length);
    this.call("exit_group", [FAILED], { onError: "next" });
    return this.bytes;
  }

  /** How the command ended, if the script knows. `memory` is its file after the run. */
  outcomeIn(memory: Uint8Array): Outcome | undefined {
    const errors = this.#attempts.map((attempt) => -this.valueIn(memory, attempt));
    if (errors.at(-1)) {
      const telling = errors.find((errno) => errno !== ERRNO.ENOENT && errno !== ERRNO.ENOTDIR);
      const name = getSystemErrorName(-(telling ?? ERRNO.ENOENT));
      return { kind: "launch-failed", reason: LAUNCH_FAILURES[name] ?? name };
    }
    const status = this.valueIn(memory, this.#status);
    if (status === NO_STATUS) return undefined;
    const number = status & 0x7f;
    if (number === 0) return { kind: "exit", code: status >> 8 };
    const signal = Object.entries(constants.signals).find(([, value]) => value === number)?.[0];
    return { kind: "signal", signal: signal ?? "SIGRT" };
  }

  /** The step of the confinement that failed, for people. */
  faultIn(memory: Uint8Array): string | undefined {
    const failed = this.failedIn(memory);
    return failed && `${failed.call}: ${getSystemErrorName(-failed.errno)}`;
  }

  #writeBack(address: number, bytes: number): void {
    this.attempt("pwrite64", [SCRIPT_DESCRIPTOR, address, bytes, address - this.base]);
  }
}

/** The interpreter, in the scratch folder, and a folder for each script that runs at once. */
export class Launcher {
  /** The user and the group that mbr runs as. */
  readonly owner: { readonly uid: number; readonly gid: number };
  readonly #program: string;
  readonly #idle: string[] = [];

  constructor(readonly scratch: Scratch) {
    this.#program = join(scratch.issue(), "mbr-sandbox");
    Deno.writeFileSync(this.#program, executable(Deno.build.arch, BOOT.bytes), { mode: 0o700 });
    const { uid, gid } = Deno.statSync(this.#program);
    this.owner = { uid: uid!, gid: gid! };
  }

  newScript(): LaunchScript {
    return new LaunchScript(this.#idle.pop() ?? this.scratch.issue());
  }

  /** What to start for a script. */
  enclosure(script: LaunchScript, env: Entry["env"]): Enclosure {
    this.#store(script);
    const leave = (ended: Ended): Ended => {
      const memory = Deno.readFileSync(join(script.folder, SCRIPT_FILE));
      // What was killed may still be on its way out, and write there.
      if (ended.outcome.kind === "exit") this.#idle.push(script.folder);
      const fault = script.faultIn(memory);
      if (fault === undefined) {
        return { ...ended, outcome: script.outcomeIn(memory) ?? ended.outcome };
      }
      throw new Refusal(`a test could not be confined: ${fault}`, {
        hint: "if that names a file or folder, put it back; --no-sandbox runs tests unconfined",
        status: "execution-failed",
      });
    };
    return { argv: [this.#program], cwd: script.folder, env, leadsSession: true, leave };
  }

  /** Runs a script that has no command. If it fails, `what` is unavailable. */
  probe(what: string, script: LaunchScript): void {
    this.#store(script);
    let problem: string | undefined;
    try {
      const { success } = new Deno.Command(this.#program, { cwd: script.folder }).outputSync();
      problem = script.faultIn(Deno.readFileSync(join(script.folder, SCRIPT_FILE))) ??
        (success ? undefined : "the system ended the attempt");
    } catch (error) {
      problem = `no program can run from ${this.scratch.path}: ${systemReason(error)}`;
    }
    this.#idle.push(script.folder);
    if (problem) throw new Unavailable(`${what}: ${problem}`);
  }

  /** Not truncated, since that makes ext4 write the file to disk. */
  #store(script: LaunchScript): void {
    const file = Deno.openSync(join(script.folder, SCRIPT_FILE), { write: true, create: true });
    try {
      writeAll(file, script.finish());
    } finally {
      file.close();
    }
  }
}
