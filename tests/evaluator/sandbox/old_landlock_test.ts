import { assertEquals } from "@std/assert";
import { Landlock } from "../../../src/evaluator/sandbox/linux/landlock.ts";
import { Launcher } from "../../../src/evaluator/sandbox/linux/launcher.ts";
import { Scratch } from "../../../src/workspace/scratch.ts";
import { e2e } from "../../e2e/harness.ts";

// Ubuntu 24.04 has version 4, which knows nothing of signals. Before 3, it knew nothing of truncate.
for (const version of [3, 2]) {
  e2e(
    `under Landlock ${version}, a test signals only its own processes`,
    { kept: "text" },
    async (box) => {
      const scratch = new Scratch();
      const sandbox = new Landlock(new Launcher(scratch), { files: [] }, [], version);
      const bystander = new Deno.Command("sleep", { args: ["600"] }).spawn();
      try {
        const folder = scratch.issue();
        const line = `kill -9 ${bystander.pid} || echo denied; perl -e 'truncate "${
          box.path("kept")
        }", 0'
sleep 600 & kill $! && echo own; timeout 0.01 sleep 600; echo $?`;
        const copy = { folder, workspace: folder };
        const { argv, cwd } = sandbox.enclose({
          argv: ["sh", "-c", line],
          env: {},
          copy,
          workspace: folder,
        });
        const { stdout } = await new Deno.Command(argv[0], { cwd }).output();
        assertEquals(new TextDecoder().decode(stdout), "denied\nown\n124\n");
        assertEquals(box.read("kept"), "text");
      } finally {
        bystander.kill("SIGTERM");
        await sandbox.close();
        scratch.close();
      }
      assertEquals((await bystander.status).signal, "SIGTERM");
    },
    { needs: ["perl"], ignore: Deno.build.os !== "linux" },
  );
}
