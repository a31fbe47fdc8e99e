import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { framesOf, MessageWriter } from "../../src/evaluator/remote/frames.ts";
import { PROTOCOL } from "../../src/evaluator/remote/messages.ts";
import { MOST_RESTARTS } from "../../src/evaluator/remote/remote_worker.ts";
import { IncomingSnapshot } from "../../src/evaluator/remote/snapshot_transfer.ts";
import { unedited } from "../../src/source/candidate.ts";
import { encode } from "../../src/source/utf8.ts";
import { loadSnapshot } from "../../src/workspace/load_snapshot.ts";
import { Scratch } from "../../src/workspace/scratch.ts";
import { indexOf } from "../../src/workspace/snapshot_store.ts";
import { exists, readTree, testInFolder, text, writeTree } from "../workspace/folders.ts";
import {
  IN_GROUP,
  leaving,
  linesOf,
  linux,
  OUT_OF_GROUP,
  program,
  type Rig,
  until,
  untilAllEnded,
  withPool,
} from "./running.ts";

const test = (name: string, body: (cwd: string) => Promise<void>) =>
  testInFolder(name, (cwd) => (writeTree(cwd, { "tmp/": "" }), body(cwd)), !linux);

/** A real worker with two jobs, after some shell. Each life adds its pid to `workers`. */
function worker(cwd: string, name: string, before = "") {
  const script = `cd "$0"; export TMPDIR="$0/tmp" WHO=${name}; echo $$ >>workers; ${before}
    exec "$@" 2`;
  return { name, argv: ["sh", "-c", script, cwd, ...program("worker")] };
}

const admitAll = ({ pool }: Rig) => pool.admitWorkers(() => Promise.resolve(undefined));
const lastWorker = (cwd: string) => Number(linesOf(join(cwd, "workers")).at(-1));
const untilNoCopies = (cwd: string) =>
  until("the copies are gone", () => [...Deno.readDirSync(join(cwd, "tmp"))].length === 0);

test("a worker gets support files, the script and --env, once", async (cwd) => {
  writeTree(cwd, {
    "input": "0123456789".repeat(10_000),
    "test.sh": `#!/bin/sh\nhead -c 6 input; ./lib/tool; wc -c <lib/big; echo "$A$WHO" >&2; ls lib`,
    "lib/tool": "#!/bin/sh\necho tool",
    "lib/big": "x".repeat(2_500_000),
    "lib/empty": "",
    "lib/folder/": "",
  });
  const workers = [worker(cwd, "w", "echo Welcome; printf 'no newline'")];
  const options = { jobs: 0, workers, with: ["lib"], env: { A: "a" } };
  await withPool(cwd, [["./test.sh"]], options, async (rig) => {
    const { run, pool, snapshot } = rig;
    const first = await run();
    assertEquals(text(first.stdout.bytes), "012345tool\n2500000\nbig\nempty\nfolder\ntool\n");
    assertEquals(text(first.stderr.bytes), "aw\n");
    admitAll(rig);
    const sent = pool.shares[0].bytesSent;
    const base = [{ path: "input", bytes: snapshot.files[0].bytes.subarray(2) }];
    const edits = [{ file: 0, start: 1, end: 3, text: encode("-") }];
    assertMatch(text((await run({ candidate: { base, edits } })).stdout.bytes), /^2-5678tool/);
    assert(pool.shares[0].bytesSent - sent < 400);
    assertEquals([pool.capacity, pool.shares[0].tests, rig.notices], [2, 2, []]);
  });
  assertEquals(readTree(join(cwd, "tmp")), {});
});

test("a worker holds a few bases, and gets the others again", async (cwd) => {
  await withPool(cwd, [["cat", "input"]], { jobs: 0, workers: [worker(cwd, "w")] }, async (rig) => {
    const bases = Array.from({ length: 12 }, (_, n) => [
      { path: "input", bytes: encode(`${n},`.repeat(500)) },
    ]);
    const costOf = async (n: number) => {
      const before = rig.pool.shares[0].bytesSent;
      const { stdout } = await rig.run({ candidate: unedited(bases[n]) });
      assertEquals(text(stdout.bytes), text(bases[n][0].bytes));
      return rig.pool.shares[0].bytesSent - before;
    };
    for (const n of bases.keys()) await costOf(n);
    for (const n of [9, 11, 10]) assert(await costOf(n) < 200);
    assert(await costOf(0) > 1000);
  });
});

test("a script is sent, unless the worker has the same one in the same place", async (cwd) => {
  const script = join(cwd, "test.sh");
  writeTree(cwd, { "test.sh": `#!/bin/sh\nprintf %s "$0"` });
  const { snapshot } = loadSnapshot({ cwd, paths: ["test.sh"], commands: [] });
  const commands = [{ argv: [script], program: "outside", absolute: [] }] as const;
  const scratch = new Scratch();
  const placeOf = (bytes: Uint8Array) => {
    const incoming = new IncomingSnapshot(indexOf({ ...snapshot, commands }), scratch);
    incoming.addProgram(0, bytes);
    return incoming.snapshot.commands[0].argv[0];
  };
  assertEquals(placeOf(snapshot.files[0].bytes), script);
  const sent = await new Deno.Command(placeOf(encode("#!/bin/sh\necho other"))).output();
  assertEquals(text(sent.stdout), "other\n");
  scratch.close();
});

test("only a worker that shows the failure gets work", async (cwd) => {
  const workers = [worker(cwd, "good"), worker(cwd, "bad")];
  await withPool(cwd, ["printf $WHO"], { jobs: 0, workers }, async (rig) => {
    const { pool, snapshot, run, notices } = rig;
    pool.admitWorkers(async (worker) => {
      const trial = { candidate: unedited(snapshot.files), timeoutMilliseconds: Infinity };
      const who = text((await worker.run(trial)).stdout.bytes);
      return who === "good" ? undefined : `it printed ${who}`;
    });
    await until("one is dropped", () => notices.length);
    assertEquals(notices, ["dropped worker 'bad': it does not show the failure: it printed bad"]);
    await Promise.all([run(), run(), run()]);
    assertEquals(pool.shares.map(({ tests }) => tests), [3, 0]);
  });
});

test("without local jobs, the start-up checks can move to another worker", async (cwd) => {
  const workers = [worker(cwd, "a"), worker(cwd, "b")];
  await withPool(cwd, ["printf $WHO"], { jobs: 0, workers }, async ({ pool, run }) => {
    const first = text((await run()).stdout.bytes);
    assert(pool.tryAnotherWorker("no crash"));
    assertEquals([first, text((await run()).stdout.bytes)].sort(), ["a", "b"]);
    assert(!pool.tryAnotherWorker("no crash"));
    pool.admitWorkers(() => Promise.resolve("the one that ran them needs no second check"));
    assertEquals(pool.capacity, 2);
  });
});

test("the run does not wait for a worker in a queue, and takes it out at the end", async (cwd) => {
  const workers = [worker(cwd, "queued", "echo $$ >pids; sleep 100")];
  await withPool(cwd, ["true"], { workers }, async (rig) => {
    admitAll(rig);
    await rig.run();
    await until("it is queued", () => linesOf(join(cwd, "pids")).length);
    assertEquals(rig.pool.shares.map(({ state }) => state), ["working", "starting"]);
  });
  await untilAllEnded(cwd);
});

const FIRST_RUN_HANGS = `[ -e "$OUT/hanging" ] && exit 3; ` +
  leaving([IN_GROUP[0], OUT_OF_GROUP[2]], `echo $$ >>"$OUT/pids"; touch "$OUT/hanging"; sleep 100`);

for (const signal of ["SIGKILL", "SIGTERM", "SIGSTOP"] as const) {
  test(`after ${signal} a worker's trial runs again, and nothing is left`, async (cwd) => {
    const silenceMilliseconds = signal === "SIGSTOP" ? 1500 : undefined;
    const options = { jobs: 0, workers: [worker(cwd, "w")], silenceMilliseconds };
    await withPool(cwd, [FIRST_RUN_HANGS], options, async (rig) => {
      admitAll(rig);
      const running = rig.run();
      await until("the test hangs", () => exists(join(cwd, "hanging")));
      // As a scheduler would, the TERM goes to the test too, and first.
      if (signal === "SIGTERM") Deno.kill(Number(linesOf(join(cwd, "pids")).at(-1)), signal);
      Deno.kill(lastWorker(cwd), signal);
      assertEquals((await running).outcome, { kind: "exit", code: 3 });
      assertMatch(rig.notices[0], /^restarting worker 'w' \(1 of \d\): it (exited|was silent)/);
    });
    await untilAllEnded(cwd);
    await untilNoCopies(cwd);
  });
}

test("a cancelled trial ends on the worker", async (cwd) => {
  await withPool(cwd, [FIRST_RUN_HANGS], { jobs: 0, workers: [worker(cwd, "w")] }, async (rig) => {
    const controller = new AbortController();
    const rejected = assertRejects(() => rig.run({ signal: controller.signal }));
    await until("the test hangs", () => exists(join(cwd, "hanging")));
    controller.abort();
    await rejected;
    await untilAllEnded(cwd);
    assertEquals([(await rig.run()).outcome, rig.notices], [{ kind: "exit", code: 3 }, []]);
  });
});

test("when every worker has failed, the run stops and says what each did", async (cwd) => {
  const hello = (protocol: number) =>
    text([...framesOf({ type: "hello", protocol, jobs: 1 }, [])][0]);
  const says = (wire: string) => ["sh", "-c", `printf %s "$0"; cat >/dev/null`, wire];
  const cases: [string[], RegExp, number][] = [
    [["/no/such/program"], /No such file|not found/, 0],
    [says(hello(99)), /speaks protocol 99, and this mbr \d/, 0],
    [says(hello(PROTOCOL) + hello(PROTOCOL)), /starts several workers/, 0],
    [worker(cwd, "full", "TMPDIR=/dev/null/none").argv, /cannot write in the temporary/, 0],
    [says(`${hello(PROTOCOL)}mbr:999999999999:AAAA\n`), /sent an oversized frame/, MOST_RESTARTS],
    [["printf", `${hello(PROTOCOL)}mbr:30:AAAA`], /sent a truncated frame/, MOST_RESTARTS],
    [["sh", "-c", "echo denied >&2; exit 255"], /code 255 before it .*: denied/, MOST_RESTARTS],
  ];
  const workers = cases.map(([argv], index) => ({ name: `${index}`, argv }));
  await withPool(cwd, ["true"], { jobs: 0, workers }, async ({ run, pool }) => {
    const refusal = await assertRejects(() => run());
    assertEquals(refusal.status, "execution-failed");
    for (const [index, [, problem, restarts]] of cases.entries()) {
      assertMatch(refusal.details[index], problem);
      assertEquals(pool.shares[index].restarts, restarts);
    }
  });
});

test("a worker refuses every path that would leave its folder", async (cwd) => {
  const setup = (more = {}) => ({
    type: "setup",
    protocol: PROTOCOL,
    outputLimit: 100,
    heartbeatMilliseconds: 1000,
    index: { files: [], support: [], folders: [], executables: [], commands: [], env: {}, ...more },
  });
  const path = "../../escaped";
  await Promise.all([
    [setup({ support: [{ path, size: 0 }] })],
    [setup({ folders: [join(cwd, "tmp/escaped")] })],
    [setup(), { type: "support", path }],
    [setup(), { type: "start" }, { type: "base", from: null, files: [{ path, pieces: [] }] }],
  ].map(async (messages) => {
    const [shell, ...args] = worker(cwd, "w").argv;
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const child = new Deno.Command(shell, { args, ...streams }).spawn();
    const writer = new MessageWriter(child.stdin);
    for (const message of messages) await writer.send(message);
    const { success, stderr } = await child.output();
    await writer.close();
    assert(!success);
    assertMatch(text(stderr), /Refusal: .*escaped/);
  }));
  assertEquals(readTree(join(cwd, "tmp")), {});
});
