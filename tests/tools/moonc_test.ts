import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { withScratch } from "../../bench/supervise.ts";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { ROOT } from "../../tools/run.ts";
import { isInstalled } from "../e2e/harness.ts";

const ignore = !["node", "npm", "tar"].every(isInstalled);

Deno.test(
  "moonc reports each outcome of the real compiler",
  { ignore },
  (t) =>
    withScratch((cwd) =>
      withMoonc(async (program) => {
        async function moonc(args, source = "", env = {}) {
          await Deno.writeTextFile(join(cwd, "a b.mbt"), source);
          const { code, stdout, stderr } = await new Deno.Command(program, { args, cwd, env })
            .output();
          const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
          return { code, out, err };
        }

        await t.step("an error, the same with and without the server", async () => {
          const source = 'fn f() -> Int { "x=1" }\n';
          const served = await moonc(["check", "--no-warn", "a b.mbt"], source);
          assertEquals(served.code, 1);
          assertMatch(served.err, /^Error: \[4014\] a b\.mbt:1:17: [^]*"x=1"[^]*, 1 errors\.\n$/);

          const alone = await new Deno.Command(join(ROOT, "tools/moonc/moonc"), {
            args: ["check", "--no-warn", "a b.mbt"],
            cwd,
            env: { MOONC_SOCKET: join(cwd, "none") },
          }).output();
          assertEquals([alone.code, new TextDecoder().decode(alone.stderr)], [1, served.err]);
        });

        await t.step("a program's output and its panic", async () => {
          const ran = await moonc(["run", "a b.mbt"], "fn main { println(6 * 7); panic() }");
          assertEquals([ran.code, ran.out], [4, "42\n"]);
          assertStringIncludes(ran.err, "RuntimeError: panic");
        });

        await t.step("the demo's crash", async () => {
          const { code, err } = await moonc(["build", join(ROOT, "testdata/demo/downloads.mbt")]);
          assertEquals(code, 3);
          assertStringIncludes(err, 'Error: Invalid_argument("Basic_lst.fold_right2")');
        });

        await t.step("an error across the packages of a module", async () => {
          const module = join(ROOT, "bench/cases/corpus/moonbit-module/ledger");
          assertMatch((await moonc(["check", "--no-warn", module])).err, /^Error: \[4094\] /);
        });

        await t.step("bad usage and a timeout", async () => {
          assertEquals((await moonc(["check", "missing.mbt"])).code, 2);
          assertEquals((await moonc(["lint", "a b.mbt"])).code, 2);
          assertEquals(
            (await moonc(["check", "a b.mbt"], "", { MOONC_TIMEOUT: "0.001" })).code,
            124,
          );
        });
      })
    ),
);
