import { assertEquals, assertMatch } from "@std/assert";
import { BY_LINES, e2e, line, MBR } from "./harness.ts";

const timeOf = (box, path) => Number(Deno.statSync(box.path(path)).mtime);

e2e("make finds a generated file up to date on a worker, after resume and in the result", {
  "Makefile": "check: a.out\n\t@grep needle z.in; ! grep boom a.out\na.out: z.in\n\t@exit 1\n",
  "z.in": "hay\nneedle\nhay\n",
  "a.out": "boom\n",
  "b.txt": "hay\n",
}, async (box) => {
  // They are a few milliseconds apart, as after a checkout.
  const made = Date.now() - 60_000;
  Deno.utimeSync(box.path("z.in"), new Date(made - 3), new Date(made - 3));
  Deno.utimeSync(box.path("a.out"), new Date(made), new Date(made));
  const rules = [
    ".",
    "--protect",
    "Makefile",
    ...BY_LINES,
    "--contains",
    "boom",
    "--contains",
    "needle",
  ];
  await box.mbr(4, [...rules, "--max-tests", "5", "--", "make", "-s"]);
  await box.mbr(0, ["resume", "mbr-out", "-j0", "--worker", line([...MBR, "worker"])]);
  assertEquals([timeOf(box, "mbr-out/reduced/z.in"), timeOf(box, "mbr-out/reduced/a.out")], [
    made - 3,
    made,
  ]);
  const { stdout } = await box.mbr(2, ["mbr-out/reproduce.sh"], { program: ["sh"] });
  assertMatch(stdout, /needle\nboom/);
}, { needs: ["make"], posix: true });
