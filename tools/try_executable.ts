import { assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { run } from "./run.ts";

const SOURCE = `struct point { int x, y; };
static int area(struct point corner) { return corner.x * corner.y; }
int shift(const struct point *origin, int step) {
  int before = area(*origin);
  origin->x = step;
  return before;
}
`;

/**
 * Reduces a real gcc error with an installed or compiled mbr, outside the checkout, and returns
 * the result. `deno compile` can succeed and write something else, so only a run proves a build.
 */
export async function tryExecutable(mbr: string, env: Record<string, string>): Promise<string> {
  const cwd = await Deno.makeTempDir({ prefix: "mbr-try-" });
  try {
    await Deno.writeTextFile(join(cwd, "bug.c"), SOURCE);
    const gcc = ["gcc", "-fsyntax-only", "bug.c"];
    await run([mbr, "bug.c", "--effort", "quick", "--", ...gcc], { cwd, env });
    const reduced = join(cwd, "mbr-out", "reduced");
    const failure = await run(gcc, { cwd: reduced, env: { LC_ALL: "C" } }).catch(String);
    assertStringIncludes(failure, "read-only object");
    return await Deno.readTextFile(join(reduced, "bug.c"));
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}
