import { join } from "@std/path";
import { encode } from "../../../source/utf8.ts";
import { infoOf, textOf } from "../../../workspace/looking.ts";
import { isWithin, outermost } from "../../../model/nesting.ts";
import type { Placed, Snapshot } from "../../../workspace/snapshot.ts";
import { complaints, pathsIn, READ_ONLY } from "../denials.ts";
import type { Enclosure, Ended, Entry, Sandbox } from "../sandbox.ts";
import { withoutDaemons } from "../tool_variables.ts";
import type { Launcher, LaunchScript } from "./launcher.ts";
import { Layers } from "./layers.ts";
import {
  attachMount,
  BIND,
  cloneMount,
  isolateMounts,
  makeMountPoint,
  makeReadOnly,
  mountOverlay,
} from "./mounts.ts";
import type { Variable } from "./script.ts";
import { type Sockets, standInForServers, surveyMachine } from "./machine.ts";
import { AT_FDCWD, OPEN, PRCTL, SIGKILL } from "./system_calls.ts";

const NEW = { mounts: 0x2_0000, ipc: 0x800_0000, user: 0x1000_0000, pids: 0x2000_0000 };
/** No devices, programs or setuid bits. */
const PROC_FLAGS = 0b1110;
const NEW_NETWORK = 0x4000_0000;
/** Where a watched run lists what it did. */
const LISTING = "listing";
/** Past so many, the complaints are the program's own, and no layer would end them. */
const MOST_RETRIED = 8;
const CALLED_SERVER = "called a server";
/** Process ids go round in this range, so that tests that share a folder get different ones. */
const PIDS = { first: 1000, step: 997, range: 30_000 };

/** Something that a test sees at `path`, in place of what a layer would show. */
interface Placement {
  readonly path: string;
  readonly mount: Variable;
  readonly isFile?: boolean;
  readonly isOptional?: boolean;
}

/**
 * Confinement by Linux's namespaces. A test has its own processes, and mounts in which everything
 * is read-only or under a throw-away layer, except for its copy.
 */
export class Namespaces implements Sandbox {
  readonly mechanism = "namespaces";
  readonly #layers: Layers;
  /** The user's folders that the copy stands in for. A worker may have none of them. */
  readonly #covered: readonly Placed[];
  readonly #shown: readonly string[];
  readonly #sockets: Sockets;
  readonly #disks: readonly string[];
  #needsUserNamespace: boolean;
  /** The complaints for which a test has been run again, with all layers. */
  readonly #complaints = new Set<string>();
  #runs = 0;

  constructor(
    private readonly launcher: Launcher,
    { site, support }: Snapshot,
    private readonly writable: readonly string[],
  ) {
    const { uid } = launcher.owner;
    this.#covered = site?.folders.filter(({ source }) => infoOf(source)?.isDirectory) ?? [];
    this.#shown = (site?.shown ?? []).filter(({ place }) =>
      !support.some(({ path }) => isWithin(place, path))
    ).map(({ source }) => source);
    const { mountPoints, disks, sockets } = surveyMachine();
    this.#sockets = sockets;
    this.#layers = new Layers(uid, mountPoints, site ? [site.top] : []);
    this.#layers.include(this.#shown);
    // A read-only mount does not keep root from writing to a device.
    this.#disks = uid === 0 ? disks : [];
    // In a user namespace, root would lose the right to read the files of other users.
    this.#needsUserNamespace = uid !== 0;
    try {
      this.#probe();
    } catch (error) {
      if (this.#needsUserNamespace) throw error;
      this.#needsUserNamespace = true;
      this.#probe();
    }
  }

  get ownPath(): string | undefined {
    return this.#covered.find(({ place }) => place === "")?.source;
  }

  enclose(entry: Entry): Enclosure {
    const layers = entry.watch ? this.#layers.widest : this.#layers.usual;
    const script = this.#script(entry, layers);
    const enclosure = this.launcher.enclosure(script, withoutDaemons(entry.env));
    const leave = (launched: Ended) => {
      const ended = enclosure.leave(launched);
      if (!entry.watch) return ended;
      const listing = textOf(join(script.folder, LISTING));
      const written = writtenPaths(listing, layers);
      // A layer's own folder is listed if an entry was made there, even one that is gone again.
      const dropped = outermost(written.filter((path) => !layers.includes(path)));
      // Python does without its caches, and a layer over /usr would slow every test.
      this.#layers.include(written.filter((path) => !path.includes("/__pycache__/")));
      const calledServer = listing.startsWith(CALLED_SERVER);
      return { ...ended, effects: { dropped, layers, calledServer } };
    };
    return { ...enclosure, leave };
  }

  widens(ended: Ended): boolean {
    const lines = complaints(ended, READ_ONLY);
    // A run that was not watched had only the usual layers, and may not say where it failed.
    const mayHaveLacked = lines.length > 0 && !ended.effects && !this.#complaints.has(lines[0]);
    if (mayHaveLacked && this.#complaints.size < MOST_RETRIED) this.#complaints.add(lines[0]);
    return this.#layers.include(lines.flatMap(pathsIn)) ||
      mayHaveLacked && this.#complaints.has(lines[0]);
  }

  #showsOwnPath({ copy, workspace, inOwnFolder }: Entry): boolean {
    return workspace !== copy.workspace && !inOwnFolder;
  }

  #probe(): void {
    const folder = this.launcher.scratch.issue();
    const copy = { folder, workspace: folder };
    const entry = { argv: [], env: {}, copy, workspace: folder, offline: true, inOwnFolder: true };
    this.launcher.probe("namespaces", this.#script(entry, []));
  }

  /** The script's first process stays outside, and its child is process 1 of the test. */
  #script(entry: Entry, layers: readonly string[]): LaunchScript {
    const script = this.launcher.newScript();
    const listing = entry.watch &&
      script.call("openat", [
        AT_FDCWD,
        LISTING,
        OPEN.write | OPEN.create | OPEN.truncate | OPEN.closeOnExec,
        0o600,
      ]);
    this.#unshare(script, entry);
    const init = script.fork(0, () => {
      script.call("prctl", [PRCTL.parentDeathSignal, SIGKILL]);
      this.#mountFiles(script, entry, layers);
      this.#mountProcesses(script);
      if (listing && this.#showsOwnPath(entry)) {
        standInForServers(script, this.#sockets.ofServers, listing, `${CALLED_SERVER}\n`);
      }
      script.awaitCommand(script.fork(0, () => this.#start(script, entry)));
      if (listing) listLayers(script, listing, entry.env);
      // That ends every process that the test has left.
      script.exit();
    });
    script.call("wait4", [init]);
    script.exit();
    return script;
  }

  #unshare(script: LaunchScript, { offline }: Entry): void {
    const { uid, gid } = this.launcher.owner;
    const user = this.#needsUserNamespace ? NEW.user : 0;
    script.call("unshare", [user | NEW.mounts | NEW.pids | NEW.ipc | (offline ? NEW_NETWORK : 0)]);
    if (user) {
      writeText(script, "/proc/self/setgroups", "deny");
      writeText(script, "/proc/self/uid_map", `${uid} ${uid} 1`);
      writeText(script, "/proc/self/gid_map", `${gid} ${gid} 1`);
    }
    if (offline) raiseLoopback(script);
  }

  #mountFiles(script: LaunchScript, entry: Entry, layers: readonly string[]): void {
    const { copy, builds = [], inOwnFolder, workspace } = entry;
    isolateMounts(script);
    // The layers are held in memory, in a folder that is the current one from here on.
    script.call("mount", ["tmpfs", script.folder, "tmpfs", 0, "size=25%"]);
    script.call("chdir", [script.folder]);
    for (const build of builds) {
      script.optionally((skip) => {
        mountOverlay(script, { ...build, at: join(copy.workspace, build.place) }, skip);
        for (const path of build.removed) {
          script.attempt("unlinkat", [AT_FDCWD, join(copy.workspace, build.place, path)]);
        }
      });
    }
    const covered = inOwnFolder ? [] : this.#covered;
    const writable = this.writable.filter((path) => !inOwnFolder || !isWithin(path, workspace));
    const placements: Placement[] = [
      ...writable.map((path) => {
        script.attempt("mknodat", [AT_FDCWD, path, 0o100666]);
        return clonedAsItIs(script, path);
      }),
      // No socket can be reached through a layer.
      ...[...this.#sockets.ofSystem, ...this.#showsOwnPath(entry) ? [] : this.#sockets.ofServers]
        .filter((path) => layers.some((layer) => isWithin(layer, path)))
        .map((path) => clonedAsItIs(script, path)),
      { path: copy.folder, mount: cloneMount(script, copy.folder) },
      ...covered.map(({ source, place }) => ({
        path: source,
        mount: cloneMount(script, join(copy.workspace, place)),
      })),
    ];
    const held = cloneMount(script, ".");
    makeReadOnly(script, "/");
    attachMount(script, held, script.folder);
    script.call("fchdir", [held]);
    for (const [number, at] of layers.entries()) mountLayer(script, at, `${number}`);
    placements.push(...this.#shown.map((path) => clonedAsItIs(script, path)));

    // Outer ones first. Of two at one path, the later is seen.
    placements.sort((a, b) => a.path.length - b.path.length);
    for (const { path, mount, isFile = false, isOptional } of placements) {
      const outer = covered.find(({ source }) => isWithin(source, path));
      if (outer) makeMountPoint(script, outer.source, path, isFile);
      attachMount(script, mount, path, isOptional ? { onError: "next" } : {});
    }
    for (const disk of this.#disks) script.attempt("mount", ["/dev/full", disk, 0, BIND]);
  }

  #mountProcesses(script: LaunchScript): void {
    script.call("mount", ["proc", "/proc", "proc", PROC_FLAGS]);
    const last = PIDS.first + this.#runs++ * PIDS.step % PIDS.range;
    script.optionally((skip) => writeText(script, "/proc/sys/kernel/ns_last_pid", `${last}`, skip));
    if (this.launcher.owner.uid !== 0) return;
    for (const path of ["/proc/sys", "/proc/sysrq-trigger"]) {
      script.optionally((skip) => {
        script.call("mount", [path, path, 0, BIND], skip);
        makeReadOnly(script, path);
      });
    }
  }

  #start(script: LaunchScript, { argv, env, workspace }: Entry): void {
    // Its own group, so that `kill 0` cannot reach the process that waits outside.
    script.call("setsid", []);
    script.call("chdir", [workspace]);
    if (this.launcher.owner.uid === 0) script.dropCapabilities();
    if (argv.length) script.execute(argv, env);
    else script.exit();
  }
}

function clonedAsItIs(script: LaunchScript, path: string): Placement {
  const mount = cloneMount(script, path, { onError: "next" });
  return { path, mount, isFile: !infoOf(path)?.isDirectory, isOptional: true };
}

/** Where the system refuses a layer, the folder stays read-only. */
function mountLayer(script: LaunchScript, at: string, folder: string): void {
  script.optionally((skip) => {
    for (const name of ["", "/upper", "/work"]) {
      script.call("mkdirat", [AT_FDCWD, `_${folder}${name}`, 0o700], skip);
    }
    script.call("fchmodat", [AT_FDCWD, `_${folder}/upper`, (infoOf(at)?.mode ?? 0o755) & 0o7777]);
    script.call("utimensat", [AT_FDCWD, `_${folder}/upper`, script.words([0, 0, 0, 0])]);
    mountOverlay(script, { at, lower: [at], folder: `_${folder}` }, skip);
  });
}

/** The layers end with the test, so `find` has to list them from within. */
function listLayers(script: LaunchScript, listing: Variable, env: Entry["env"]): void {
  script.call("dup3", [listing, 1, 0]);
  script.attempt("close", [2]);
  const leaves = ["-path", "./_*/upper/*", "(", "!", "-type", "d", "-o", "-empty", ")"];
  const changedTops = ["-path", "./_*/upper", "-mtime", "-365"];
  script.execute(["find", ".", ...leaves, "-o", ...changedTops], env, { reports: false });
}

function writtenPaths(listing: string, layers: readonly string[]): string[] {
  return Array.from(
    listing.matchAll(/^\.\/_(\d+)\/upper(.*)$/gm),
    ([, number, path]) => layers[Number(number)] + path,
  );
}

function writeText(
  script: LaunchScript,
  path: string,
  text: string,
  skip?: Parameters<LaunchScript["call"]>[2],
): void {
  const fd = script.call("openat", [AT_FDCWD, path, OPEN.write | OPEN.closeOnExec], skip);
  script.call("write", [fd, text, text.length], skip);
  // A mount cannot become read-only while a file on it is open for writing.
  script.call("close", [fd]);
}

function raiseLoopback(script: LaunchScript): void {
  const [internet, datagrams, setFlags, up] = [2, 2, 0x8914, 1];
  const request = new Uint8Array(40);
  request.set(encode("lo"));
  request[16] = up;
  const socket = script.call("socket", [internet, datagrams | OPEN.closeOnExec]);
  script.call("ioctl", [socket, setFlags, script.data(request)]);
}
