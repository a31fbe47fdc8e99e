// Prints what a hundred runs leave open. It is a process of its own, since tests that run in
// parallel share their descriptors.

import { withPool } from "../running.ts";

const count = (folder: string) => [...Deno.readDirSync(folder)].length;

await withPool(Deno.cwd(), [["cat"], ["./missing"]], { stdin: true }, async ({ run, pool }) => {
  await run();
  const before = count("/proc/self/fd");
  for (let n = 0; n < 100; n++) await run({ command: n % 2 });
  const descriptors = count("/proc/self/fd") - before;
  console.log(JSON.stringify({ descriptors, folders: count(pool.scratchPath!) }));
});
