import { basename, dirname, join } from "@std/path";
import type { Effects } from "../../../model/confinement.ts";
import { mayBeSeen, realPathOf } from "../../../workspace/looking.ts";
import { isWithin } from "../../../model/nesting.ts";
import { readStat } from "../../process_table.ts";
import { userMayWrite } from "../denials.ts";
import type { Watch } from "../sandbox.ts";
import { AT_FDCWD, ERRNO, numberOf, OPEN, type SystemCall } from "./system_calls.ts";

/** A call that waits for an answer. `leader` is the first process of its run. */
export interface Question {
  readonly leader: number;
  readonly pid: number;
  readonly number: number;
  readonly args: readonly bigint[];
}

/** An error number, of which 0 feigns success; or `sink`, a file that is thrown away. */
export type Answer = "allow" | "sink" | number;

/** Which arguments of a call name its file. A descriptor without a path is the file itself. */
interface Target {
  readonly descriptor?: number;
  readonly path?: number;
  /** The argument that has `open`'s flags, or those that may say not to follow a link. */
  readonly flags?: number;
  readonly actsOnLink?: boolean;
  /** It does nothing if the file is there. Most do nothing if it is not. */
  readonly makes?: boolean;
}

type Calls = Partial<Record<SystemCall, Target>>;

const [PATH, AT, OPEN_FILE] = [{ path: 0 }, { descriptor: 0, path: 1 }, { descriptor: 0 }];
const LINK = { actsOnLink: true };
const MAKES = { ...LINK, makes: true };
const NO_FOLLOW = 0x100;
const LONGEST_PATH = 4096;

/** The changes that Landlock lets through. */
// deno-fmt-ignore
const ATTRIBUTES: Calls = {
  chmod: PATH, fchmod: OPEN_FILE, fchmodat: AT, fchmodat2: { ...AT, flags: 3 },
  chown: PATH, lchown: { ...PATH, ...LINK }, fchown: OPEN_FILE, fchownat: { ...AT, flags: 4 },
  utime: PATH, utimes: PATH, futimesat: AT, utimensat: { ...AT, flags: 3 }, truncate: PATH,
  setxattr: PATH, lsetxattr: { ...PATH, ...LINK }, fsetxattr: OPEN_FILE,
  removexattr: PATH, lremovexattr: { ...PATH, ...LINK }, fremovexattr: OPEN_FILE,
};
const OPENS: Calls = { open: { ...PATH, flags: 1 }, openat: { ...AT, flags: 2 }, creat: PATH };
/** Landlock denies these by itself. They are asked about only to be recorded. */
// deno-fmt-ignore
const ENTRIES: Calls = {
  mkdir: { ...PATH, ...MAKES }, mkdirat: { ...AT, ...MAKES }, mknodat: { ...AT, ...MAKES },
  rmdir: { ...PATH, ...LINK }, unlink: { ...PATH, ...LINK }, unlinkat: { ...AT, ...LINK },
  symlink: { path: 1, ...MAKES }, symlinkat: { descriptor: 1, path: 2, ...MAKES },
  link: { path: 1, ...MAKES }, linkat: { descriptor: 2, path: 3, ...MAKES },
  rename: { path: 1, ...LINK }, renameat: { descriptor: 2, path: 3, ...LINK },
  renameat2: { descriptor: 2, path: 3, ...LINK },
};
// deno-fmt-ignore
const SIGNALS: readonly SystemCall[] = [
  "kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open",
];

const TARGETS: Calls = { ...ATTRIBUTES, ...OPENS, ...ENTRIES };
const NAMES = new Map(
  [...Object.keys(TARGETS) as SystemCall[], ...SIGNALS].map((call) => [numberOf(call), call]),
);

/** The calls that a run has to ask about, under this version of Landlock. */
export function askedCalls(version: number, watch: Watch | undefined): SystemCall[] {
  const signals: readonly SystemCall[] = version < 6 || watch ? SIGNALS : ["kill"];
  return [...Object.keys(watch ? TARGETS : ATTRIBUTES) as SystemCall[], ...signals];
}

/** Decides on the calls of one run, and records what it tried outside its copy. */
export class Gatekeeper {
  readonly #denied = new Set<string>();
  readonly #read = new Set<string>();
  #signalled = false;

  constructor(
    private readonly writable: readonly string[],
    private readonly originals: ReadonlySet<string>,
    private readonly watch: Watch | undefined,
  ) {}

  get effects(): Effects {
    return {
      denied: [...this.#denied],
      originalsRead: [...this.#read],
      signalled: this.#signalled,
    };
  }

  decide(question: Question): Answer {
    const call = NAMES.get(question.number)!;
    if (SIGNALS.includes(call)) return this.#onSignal(question, call);
    const target = TARGETS[call]!;
    const opens = call in OPENS;
    const flags = target.flags === undefined ? 0 : Number(question.args[target.flags]);
    const path = fileOf(question, target, !target.actsOnLink && (opens || !(flags & NO_FOLLOW)));
    if (path === undefined) return call in ATTRIBUTES ? ERRNO.EACCES : "allow";
    if (opens && call !== "creat" && !(flags & (OPEN.write | OPEN.readWrite))) {
      if (this.originals.has(path)) this.#read.add(path);
      return "allow";
    }
    // A pipe or a file in memory has no path.
    const isOutside = path.startsWith("/") && !this.writable.some((own) => isWithin(own, path));
    if (!isOutside) return "allow";
    const mayMake = target.makes || call === "creat" || opens && flags & OPEN.create ||
      call.startsWith("rename");
    if (mayBeSeen(path) ? target.makes : !mayMake) return "allow";
    if (!userMayWrite(path)) return call in ATTRIBUTES ? ERRNO.EPERM : "allow";
    this.#denied.add(path);
    return this.watch !== "pretend" ? ERRNO.EACCES : opens ? "sink" : 0;
  }

  #onSignal({ leader, args }: Question, call: SystemCall): Answer {
    const target = Number(BigInt.asIntN(32, args[0]));
    if (isOwnProcess(target, leader)) return "allow";
    // Signal 0 only asks whether a process is there, as a client does of its server.
    if (call === "kill" && args[1] === 0n) return readStat(Math.abs(target)) ? 0 : "allow";
    this.#signalled = true;
    return this.watch === "pretend" && call !== "pidfd_open" ? 0 : ERRNO.EPERM;
  }
}

function isOwnProcess(target: number, leader: number): boolean {
  // That is the caller's own group.
  if (target === 0) return true;
  // A process that is gone gets the system's own error.
  for (
    let pid: number | undefined = Math.abs(target);
    pid !== leader;
    pid = readStat(pid)?.parent
  ) {
    if (pid === undefined) return target > 0;
    if (pid <= 1) return false;
  }
  return true;
}

/** The real path of a call's file, as its process sees it, unless that process cannot be read. */
function fileOf({ pid, args }: Question, target: Target, follows: boolean): string | undefined {
  try {
    const address = target.path === undefined ? 0n : args[target.path];
    const typed = address ? readString(pid, address) : "";
    const descriptor = target.descriptor === undefined
      ? AT_FDCWD
      : Number(BigInt.asIntN(32, args[target.descriptor]));
    const start = `/proc/${pid}/${descriptor === AT_FDCWD ? "cwd" : `fd/${descriptor}`}`;
    if (!typed) return Deno.readLinkSync(start).replace(/^\/(?:memfd:.*|.* \(deleted\))$/, "");
    const path = typed.startsWith("/")
      ? typed.replace(/^\/(?:proc\/(?:thread-)?self|dev(?=\/fd\/))/, `/proc/${pid}`)
      : `${start}/${typed}`;
    return follows ? realPathOf(path) : join(realPathOf(dirname(path)), basename(path));
  } catch {
    return undefined;
  }
}

function readString(pid: number, address: bigint): string {
  const memory = Deno.openSync(`/proc/${pid}/mem`);
  try {
    const bytes = new Uint8Array(LONGEST_PATH);
    memory.seekSync(address, Deno.SeekMode.Start);
    memory.readSync(bytes);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  } finally {
    memory.close();
  }
}
