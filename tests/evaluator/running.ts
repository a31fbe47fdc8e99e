import { assert } from "@std/assert";
import { fromFileUrl, join } from "@std/path";
import { Pool, type PoolOptions } from "../../src/evaluator/pool.ts";
import type { Trial } from "../../src/evaluator/trial.ts";
import type { Observation } from "../../src/model/observation.ts";
import { unedited } from "../../src/source/candidate.ts";
import { loadSnapshot, type SnapshotOptions } from "../../src/workspace/load_snapshot.ts";
import type { Snapshot } from "../../src/workspace/snapshot.ts";
import { exists, writeTree } from "../workspace/folders.ts";

export const linux = Deno.build.os === "linux" && !Deno.env.get("MBR_LIKE_MACOS");
export const pause = (milliseconds: number) =>
  new Promise((done) => setTimeout(done, milliseconds));

/** The argv that runs a file of `programs/`. */
export function program(name: string, flags = ["-A"]) {
  const path = (relative: string) => fromFileUrl(new URL(relative, import.meta.url));
  const config = ["-c", path("../../deno.json")];
  return [Deno.execPath(), "run", "--no-check", ...config, ...flags, path(`programs/${name}.ts`)];
}

export interface Rig {
  pool: Pool;
  snapshot: Snapshot;
  notices: string[];
  run(trial?: Partial<Trial>): Promise<Observation>;
}

/** Gives `body` a pool over the file `input` in `cwd`. A command that is one string is for `sh`. */
export async function withPool(
  cwd: string,
  commands: (string | string[])[],
  options: Partial<SnapshotOptions & PoolOptions>,
  body: (rig: Rig) => Promise<void>,
) {
  if (!exists(join(cwd, "input"))) writeTree(cwd, { input: "original" });
  const loaded = loadSnapshot({
    paths: ["input"],
    ...options,
    cwd,
    env: { OUT: cwd, ...options.env },
    commands: commands.map((words) => typeof words === "string" ? ["sh", "-c", words] : words),
  });
  // These tests are of what holds without a sandbox, and follow processes by their ids.
  const snapshot = { ...loaded.snapshot, sandbox: { off: true } };
  const notices: string[] = [];
  const pool = new Pool(snapshot, { jobs: 1, onNotice: (n) => notices.push(n), ...options });
  const defaults = { candidate: unedited(snapshot.files), timeoutMilliseconds: 60_000 };
  try {
    await body({ pool, snapshot, notices, run: (trial) => pool.run({ ...defaults, ...trial }) });
  } finally {
    await pool.close();
  }
}

export async function until(what: string, condition: () => unknown) {
  for (const deadline = Date.now() + 30_000; !condition(); await pause(10)) {
    assert(Date.now() < deadline, `still waiting until ${what}`);
  }
}

export function linesOf(path: string) {
  return exists(path) ? Deno.readTextFileSync(path).split("\n").slice(0, -1) : [];
}

export function isAlive(pid: string | number) {
  try {
    return !/\) Z /.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** Ways for a test to leave a process behind. Each adds one line to `$OUT/pids`. */
const LINGER = `sh -c 'trap "" TERM; echo $$ >>"$OUT/pids"; exec sleep 100'`;
export const IN_GROUP = [`${LINGER} &`, `(${LINGER} >/dev/null 2>&1 &) ;`];
export const OUT_OF_GROUP = [
  `timeout 100 ${LINGER} &`,
  `env -i OUT="$OUT" timeout 100 ${LINGER} >/dev/null 2>&1 &`,
  `setsid ${LINGER} &`,
  `(cd /; setsid ${LINGER} >/dev/null 2>&1 &) ;`,
];

/** A script that starts these processes, waits until they run, and then does `last`. */
export function leaving(ways: string[], last: string) {
  const allRun = `[ "$(cat "$OUT/pids" 2>/dev/null | wc -l)" -ge ${ways.length} ]`;
  return `${ways.join(" ")} until ${allRun}; do sleep 0.01; done; ${last}`;
}

export const untilAllEnded = (cwd: string) =>
  until("all have ended", () => !linesOf(join(cwd, "pids")).some(isAlive));
