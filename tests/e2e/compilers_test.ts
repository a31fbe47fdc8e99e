import {
  assert,
  assertEquals,
  assertLessOrEqual,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "@std/path";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { e2e, ROOT } from "./harness.ts";

const TWO_ERRORS = `#include "limits_of.h"

struct cell { int value; struct cell *next; };

static int sum(const struct cell *list) {
  int total = 0;
  for (; list; list = list->next) total += list->value;
  return total;
}

void clear(const struct cell *list) {
  if (sum(list) > MOST) list->value = 0;
}

int last(void) { return undeclared; }
`;

e2e("a gcc diagnostic needs no script, and gives the same bytes at 1, 3 and 16 jobs", {
  "list.c": TWO_ERRORS,
  "limits_of.h": "#define MOST 100\n",
}, async (box) => {
  const gcc = ["-fsyntax-only", "list.c"];
  const refused = await box.mbr(3, ["list.c", "--", "gcc", ...gcc]);
  assertStringIncludes(refused.stderr, "--with limits_of.h");
  for (const jobs of ["1", "3", "16"]) {
    const options = ["--with", "limits_of.h", "-j", jobs, "-o", jobs];
    await box.mbr(0, ["list.c", ...options, "--", "gcc", ...gcc]);
    assertEquals(box.tree(`${jobs}/reduced`), box.tree("1/reduced"));
  }
  assertLessOrEqual(box.report("1").final.bytes, 100);
  const { stderr } = await box.mbr(1, gcc, { program: ["gcc"], cwd: "1/reduced" });
  const errors = stderr.split("\n").filter((line) => line.includes("error:"));
  assertEquals(errors.length, 1, stderr);
  // On macOS, gcc is clang.
  assertMatch(errors[0], /in read-only object|cannot assign to .*const-qualified/);
}, { needs: ["gcc"] });

e2e("a crash of the MoonBit compiler needs no script", {
  "downloads.mbt": Deno.readTextFileSync(join(ROOT, "testdata/demo/downloads.mbt")),
}, (box) =>
  withMoonc(async (moonc) => {
    const command = [moonc, "build", "downloads.mbt"];
    await box.mbr(0, ["downloads.mbt", "--effort", "quick", "--", ...command]);
    const { original, final } = box.report();
    assert(final.bytes < original.bytes / 5, box.read("mbr-out/reduced/downloads.mbt"));
    const { stderr } = await box.mbr(3, [], { program: [box.path("mbr-out/reproduce.sh")] });
    assertStringIncludes(stderr, 'Invalid_argument("Basic_lst.fold_right2")');
    assert(!/^Error: \[\d+\]/m.test(stderr), stderr);
  }), { posix: true, needs: ["node", "npm"] });
