import { join } from "@std/path";
import { isWithin } from "../../../model/nesting.ts";
import type { Snapshot } from "../../../workspace/snapshot.ts";
import { inspectHost, readVariable } from "../../host.ts";
import { type Enclosure, type Entry, type Sandbox, Unavailable } from "../sandbox.ts";
import { withOwnCaches } from "../tool_variables.ts";
import { askedCalls, Gatekeeper } from "./gatekeeper.ts";
import type { Launcher, LaunchScript } from "./launcher.ts";
import { Relay } from "./relay.ts";
import { Label } from "./script.ts";
import { filterCalls } from "./seccomp.ts";
import { AT_FDCWD, OPEN, PRCTL } from "./system_calls.ts";

const RIGHTS = {
  write: 1 << 1,
  /** To make and remove each kind of file. */
  entries: 0b1_1111_1111 << 4,
  /** To move a file to another folder, since version 2. */
  move: 1 << 13,
  /** Since version 3. */
  truncate: 1 << 14,
};
const SIGNAL_SCOPE = 2;
/** The versions of Landlock that differ for mbr, newest first. */
const VERSIONS = [6, 3, 2, 1];

/** What every program expects to write. A debugger writes to its program's memory through /proc. */
// deno-fmt-ignore
const DEVICES = [
  "/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty", "/dev/ptmx",
  "/dev/pts", "/dev/dri", "/dev/kfd", "/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia0", "/proc",
];
/** Semaphores, as of Python's `multiprocessing`, are files there. */
const SHARED_MEMORY = "/dev/shm";

/**
 * Confinement by Landlock, which needs no rights. It can deny a write, but not redirect it. It
 * knows nothing of modes and times, nor before version 6 of signals, so with every permission a
 * `Gatekeeper` decides on those calls.
 */
export class Landlock implements Sandbox {
  readonly mechanism = "landlock";
  readonly #version: number;
  readonly #caches: string;
  readonly #sharedMemory: readonly string[];
  readonly #originals: ReadonlySet<string>;
  #relay: Relay | undefined;

  constructor(
    private readonly launcher: Launcher,
    { site, files }: Snapshot,
    private readonly writable: readonly string[],
    newest = VERSIONS[0],
  ) {
    this.#caches = launcher.scratch.issue();
    const kept = [launcher.scratch.path, site?.top ?? "", readVariable("HOME") ?? ""];
    this.#sharedMemory = kept.some((path) => isWithin(SHARED_MEMORY, path)) ? [] : [SHARED_MEMORY];
    this.#originals = new Set(
      (site?.folders ?? []).flatMap(({ source, place }) =>
        files.filter(({ path }) => !place || isWithin(place, path))
          .map(({ path }) => join(source, path.slice(place.length)))
      ),
    );
    this.#version = this.#findVersion(VERSIONS.filter((version) => version <= newest));
    if (!inspectHost().seesProcesses) return;
    try {
      this.#relay = new Relay(launcher);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
    }
  }

  enclose({ argv, env: given, copy, offline = false, watch }: Entry): Enclosure {
    const script = this.launcher.newScript();
    const env = withOwnCaches(given, this.#caches);
    const writable = [copy.folder, this.#caches, ...this.#sharedMemory, ...this.writable];
    for (const path of this.writable) script.attempt("mknodat", [AT_FDCWD, path, 0o100666]);
    const start = (asked: Parameters<typeof filterCalls>[1]) => {
      script.call("chdir", [copy.workspace]);
      if (this.launcher.owner.uid === 0) script.dropCapabilities();
      restrict(script, this.#version, writable);
      return filterCalls(script, asked, offline);
    };
    if (!this.#relay) {
      start([]);
      script.execute(argv, env);
      return this.launcher.enclosure(script, env);
    }
    const gatekeeper = new Gatekeeper([...writable, ...DEVICES], this.#originals, watch);
    const detach = this.#relay.attach(
      script,
      gatekeeper,
      () => start(askedCalls(this.#version, watch)),
      () => script.execute(argv, env),
    );
    const enclosure = this.launcher.enclosure(script, env);
    return {
      ...enclosure,
      leave(ended) {
        detach();
        return { ...enclosure.leave(ended), ...watch && { effects: gatekeeper.effects } };
      },
    };
  }

  async close(): Promise<void> {
    await this.#relay?.close();
  }

  #findVersion([version, ...older]: readonly number[]): number {
    const script = this.launcher.newScript();
    restrict(script, version, []);
    filterCalls(script, [], true);
    script.exit();
    try {
      this.launcher.probe("Landlock", script);
      return version;
    } catch (error) {
      if (older.length === 0) throw error;
      return this.#findVersion(older);
    }
  }
}

function restrict(script: LaunchScript, version: number, writable: readonly string[]): void {
  const ofFiles = RIGHTS.write | (version >= 3 ? RIGHTS.truncate : 0);
  const all = ofFiles | RIGHTS.entries | (version >= 2 ? RIGHTS.move : 0);
  const handled = script.words([all, 0, version >= 6 ? SIGNAL_SCOPE : 0]);
  const rules = script.call("landlock_create_ruleset", [handled, 24, 0]);
  const allow = (path: string, choices: readonly number[]) => {
    const [done, flags] = [new Label(), OPEN.pathOnly | OPEN.closeOnExec];
    for (const rights of choices) {
      const rule = script.words([rights, 0]);
      script.call("openat", [AT_FDCWD, path, flags], {
        onError: done,
        into: { address: rule + 8 },
      });
      script.call("landlock_add_rule", [rules, 1, rule], { onError: "next", when: [0, done] });
    }
    script.place(done);
  };
  // A rule for a file is refused if it has the rights of a folder.
  for (const path of writable) allow(path, [all, ofFiles]);
  for (const path of DEVICES) allow(path, [ofFiles]);
  script.call("prctl", [PRCTL.noNewRights, 1]);
  script.call("landlock_restrict_self", [rules]);
}
