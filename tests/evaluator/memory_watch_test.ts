import { assert, assertEquals } from "@std/assert";
import { MemoryWatch } from "../../src/evaluator/memory_watch.ts";
import { within } from "../../src/evaluator/deadline.ts";
import { linux, withPool } from "./running.ts";

const GIB = 2 ** 30;
const gauge = {
  read: (trees) => trees.map(({ rough }) => rough * GIB),
  readExactly: ({ rough, exact = rough }) => exact * GIB,
};

/** The limit in GiB at which each tree is ended, on a machine that has room for 10. */
async function limitsPassed(...trees) {
  const watch = new MemoryWatch(gauge, 10 * GIB);
  const watched = trees.map((tree) => watch.watch(tree, tree));
  while (!watched[0].peak) await within(10, new Promise(() => {}));
  watch.close();
  const limits = await Promise.all(watched.map(({ exceeded }) => Promise.race([exceeded, 0])));
  return limits.map((limit) => limit / GIB);
}

Deno.test("the default limit follows the usual peak, and the user's replaces it", async () => {
  const trees = [{ rough: 3, usual: GIB }, { rough: 4, usual: GIB }, { rough: 2, limit: GIB }];
  assertEquals(await limitsPassed(...trees), [0, 3.5, 1]);
  assertEquals(await limitsPassed({ rough: 12, usual: 0, limit: 20 * GIB }), [0]);
});

Deno.test("pages that processes share count once", async () => {
  assertEquals(await limitsPassed({ rough: 30, exact: 1, limit: 2 * GIB }), [0]);
});

Deno.test("when the runs together fill the machine, the largest is ended", async () => {
  assertEquals(await limitsPassed({ rough: 3 }, { rough: 5 }, { rough: 4 }), [0, 3, 0]);
});

Deno.test("a run's processor time has its children's, and not its neighbour's", {
  ignore: !linux,
}, async () => {
  const cwd = Deno.makeTempDirSync();
  const untilBusyFor100 = `until [ $(cut -d' ' -f14 /proc/$$/stat) -ge 10 ]; do
    i=0; while [ $i -lt 5000 ]; do i=$((i + 1)); done; done`;
  const commands = [
    ["sh", "-c", 'sh -c "$0"; true', untilBusyFor100],
    'mkfifo "$OUT/go"; read go < "$OUT/go"',
  ];
  await withPool(cwd, commands, { jobs: 2 }, async ({ run }) => {
    const idle = run({ command: 1 });
    const busy = await run();
    await Deno.writeTextFile(`${cwd}/go`, "\n");
    assert(busy.processorMilliseconds >= 100);
    assert((await idle).processorMilliseconds < busy.processorMilliseconds / 2);
  }).finally(() => Deno.removeSync(cwd, { recursive: true }));
});
