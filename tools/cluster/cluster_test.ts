// The command line with workers behind a real sshd and a real Slurm: `deno task test:cluster`.

import { assert, assertEquals, assertMatch } from "@std/assert";
import { delay } from "@std/async/delay";
import { fromFileUrl } from "@std/path";
import type { Report } from "../../src/report/report.ts";
import { isAlive, linesOf, until } from "../../tests/evaluator/running.ts";
import { readTree, writeTree } from "../../tests/workspace/folders.ts";
import { Daemons, run } from "./daemons.ts";
import { SLURM_CPUS, startSlurm } from "./slurm.ts";
import { startSshd } from "./sshd.ts";

const MBR = Deno.env.has("MBR_BIN")
  ? [Deno.env.get("MBR_BIN")!]
  : [Deno.execPath(), "run", "-A", fromFileUrl(new URL("../../cli.ts", import.meta.url))];

// While `$OUT/hold` exists, a run on a worker stops short of its verdict and notes its pids. A
// worker that is lost then has a candidate that may be interesting, and must not count as rejected.
const TEST = `#!/bin/sh
echo "$WHO $LOCAL_SECRET" >>"$OUT/runs"
if [ -n "$WHO" ] && [ -e "$OUT/hold" ] && [ "$(wc -l <"$OUT/runs")" -gt 12 ]; then
  setsid sleep 100 &
  printf '%s\\n' $$ $! >>"$OUT/pids"
  echo "$PPID $SLURM_JOB_ID" >>"$OUT/held"
  sleep 100
  exit 1
fi
[ "$WHO" != broken ] || { echo "cc: not found" >&2; exit 127; }
! grep -qvxFf input.txt needed.txt
`;

/** One reduction of 200 lines, four of them needed, in a folder of its own. */
class Reduction {
  constructor(readonly folder: string, private readonly env: Record<string, string> = {}) {
    const lines = Array.from({ length: 200 }, (_, n) => `line${n * 7919 % 1000}\n`);
    writeTree(folder, {
      "input.txt": lines.join(""),
      "needed.txt": [3, 70, 71, 166].map((n) => lines[n]).join(""),
      "test.sh": TEST,
      "tmp/": "",
    });
  }

  /** The words that start a worker, which tells the test who it is. */
  worker(who: string, ...flags: string[]): string[] {
    const cache = Deno.env.has("DENO_DIR") ? [`DENO_DIR=${Deno.env.get("DENO_DIR")}`] : [];
    return ["env", ...cache, `WHO=${who}`, `TMPDIR=${this.folder}/tmp`, ...MBR, "worker", ...flags];
  }

  start(...flags: string[]) {
    const options = ["--with", "needed.txt", "--env", `OUT=${this.folder}`, "--timeout", "90"];
    // The test's processes are followed by their ids, which namespaces would hide.
    return this.mbr(
      "input.txt",
      ...options,
      "--no-sandbox",
      "--expect",
      "0",
      ...flags,
      "--",
      "./test.sh",
    );
  }

  mbr(...args: string[]) {
    const child = new Deno.Command(MBR[0], {
      args: [...MBR.slice(1), ...args],
      cwd: this.folder,
      env: { ...this.env, LOCAL_SECRET: "secret", TMPDIR: `${this.folder}/tmp` },
      stdout: "null",
      stderr: "piped",
    }).spawn();
    const ended = Promise.all([child.status, new Response(child.stderr).text()]);
    return { child, ended: ended.then(([{ code }, stderr]) => ({ code, stderr })) };
  }

  /** The pid and Slurm job of a worker that is held in the middle of a run. */
  async heldWorker(): Promise<{ pid: number; job: string }> {
    await until("a worker is held", () => linesOf(`${this.folder}/held`).length);
    Deno.removeSync(`${this.folder}/hold`);
    const [pid, job] = linesOf(`${this.folder}/held`)[0].split(" ");
    return { pid: Number(pid), job };
  }

  get report(): Report {
    return JSON.parse(Deno.readTextFileSync(`${this.folder}/mbr-out/report.json`));
  }

  get result(): Record<string, string> {
    return readTree(`${this.folder}/mbr-out/reduced`);
  }

  async assertNothingLeft(): Promise<void> {
    await until("the tests have ended", () => !linesOf(`${this.folder}/pids`).some(isAlive));
    await until("the copies are gone", () => ![...Deno.readDirSync(`${this.folder}/tmp`)].length);
  }
}

const quoted = (words: string[]) => words.map((word) => `'${word}'`).join(" ");

/** ssh gives its words to a shell, so they are quoted twice. */
const over = (ssh: string[], words: string[]) => `${quoted(ssh)} "${quoted(words)}"`;

async function localResult(folder: string): Promise<Record<string, string>> {
  const local = new Reduction(`${folder}/local`);
  const { code, stderr } = await local.start("-j", "1").ended;
  assertEquals(code, 0, stderr);
  return local.result;
}

function clusterTest(
  name: string,
  body: (t: Deno.TestContext, d: Daemons, top: string) => unknown,
) {
  Deno.test(name, async (t) => {
    const daemons = new Daemons();
    const top = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "mbr-cluster-" }));
    try {
      await body(t, daemons, top);
    } finally {
      await daemons.stop();
      Deno.removeSync(top, { recursive: true });
    }
  });
}

clusterTest("over ssh", async (t, daemons, top) => {
  const ssh = await startSshd(daemons, top);
  const expected = await localResult(top);

  await t.step("workers give the local result, and a broken one is dropped", async () => {
    const reduction = new Reduction(`${top}/two good ones`);
    const { code, stderr } = await reduction.start(
      ...["-j", "0", "--worker", over(ssh, reduction.worker("broken"))],
      ...["--worker", `2*${over(ssh, reduction.worker("good", "-j", "3"))}`],
    ).ended;
    assertEquals(code, 0, stderr);
    assertEquals(reduction.result, expected);
    assertMatch(stderr, /dropped worker .*broken.* does not show the failure.*127/s);
    assertEquals(reduction.report.workers.filter(({ tests }) => tests > 5).length, 2);
    assert(linesOf(`${reduction.folder}/runs`).every((line) => !line.includes("secret")));
    await reduction.assertNothingLeft();
  });

  await t.step("a killed worker is restarted, and its candidates run again", async () => {
    const reduction = new Reduction(`${top}/killed`);
    writeTree(reduction.folder, { hold: "" });
    const worker = over(ssh, reduction.worker("good", "-j", "3"));
    const { ended } = reduction.start("-j", "0", "--worker", worker);
    Deno.kill((await reduction.heldWorker()).pid, "SIGKILL");
    const { code, stderr } = await ended;
    assertEquals(code, 0, stderr);
    assertMatch(stderr, /restarting worker/);
    assertEquals(reduction.result, expected);
    await reduction.assertNothingLeft();
  });

  for (const signal of ["SIGINT", "SIGKILL"] as const) {
    await t.step(`after ${signal} of mbr its workers clean up, and it resumes`, async () => {
      const reduction = new Reduction(`${top}/${signal}`);
      writeTree(reduction.folder, { hold: "" });
      const flags = ["-j", "0", "--worker", over(ssh, reduction.worker("good", "-j", "3"))];
      const { child, ended } = reduction.start(...flags);
      const { pid } = await reduction.heldWorker();
      child.kill(signal);
      assertEquals((await ended).code, signal === "SIGINT" ? 130 : 137);
      await until("the worker has exited", () => !isAlive(pid));
      await reduction.assertNothingLeft();
      const { code, stderr } = await reduction.mbr("resume", "mbr-out", ...flags).ended;
      assertEquals(code, 0, stderr);
      assertEquals(reduction.result, expected);
    });
  }

  await t.step("with no worker left the run saves, exits 5, and resumes locally", async () => {
    const reduction = new Reduction(`${top}/none-left`);
    writeTree(reduction.folder, { hold: "" });
    const worker = over(ssh, reduction.worker("good", "-j", "1"));
    const { ended } = reduction.start("-j", "0", "--worker", worker);
    const { pid } = await reduction.heldWorker();
    Deno.writeTextFileSync(`${top}/user_key.pub`, "");
    Deno.kill(pid, "SIGKILL");
    const { code, stderr } = await ended;
    assertEquals([code, reduction.report.status], [5, "execution-failed"], stderr);
    assertMatch(stderr, /no worker is left.*Permission denied/s);
    assertEquals((await reduction.mbr("resume", "mbr-out", "-j", "2").ended).code, 0);
    assertEquals(reduction.result, expected);
    await reduction.assertNothingLeft();
  });
});

clusterTest("through Slurm", async (t, daemons, top) => {
  const env = await startSlurm(daemons, top);
  const expected = await localResult(top);
  const srun = (reduction: Reduction, cpus: number) =>
    `srun -c ${cpus} ${quoted(reduction.worker("good"))}`;
  const assertQueueEmpties = async () => {
    for (let tries = 0; await run(["squeue", "--noheader"], env); tries++) {
      assert(tries < 100, "a job is still in the queue");
      await delay(100);
    }
  };

  await t.step("the run does not wait for queued workers, and cancels them", async () => {
    const reduction = new Reduction(`${top}/queued`, env);
    const workers = `4*${srun(reduction, SLURM_CPUS / 2)}`;
    const { code, stderr } = await reduction.start("-j", "0", "--worker", workers).ended;
    assertEquals(code, 0, stderr);
    assertEquals(reduction.result, expected);
    assert(reduction.report.workers.filter(({ tests }) => tests > 0).length <= 2);
    await assertQueueEmpties();
    await reduction.assertNothingLeft();
  });

  await t.step("a cancelled job's candidates are not counted as rejections", async () => {
    const reduction = new Reduction(`${top}/cancelled`, env);
    writeTree(reduction.folder, { hold: "" });
    const { ended } = reduction.start("-j", "0", "--worker", srun(reduction, 4));
    await run(["scancel", (await reduction.heldWorker()).job], env);
    const { code, stderr } = await ended;
    assertEquals(code, 0, stderr);
    assertMatch(stderr, /restarting worker/);
    assertEquals(reduction.result, expected);
    await assertQueueEmpties();
    await reduction.assertNothingLeft();
  });
});
