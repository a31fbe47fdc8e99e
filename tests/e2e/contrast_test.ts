import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { e2e } from "./harness.ts";

const POSIX = { posix: true };

e2e("a crash under a banner and a clock keeps its reason", {
  "in.txt": "first\nalpha\nsecond\nbeta\n",
  "tool.sh": `grep -q alpha in.txt && why="ring torn" || why="heap full"
grep -q . in.txt || exit 0
printf '[10:%02d:00] unexpected panic\\n%s\\n' "$(wc -c <in.txt)" "$why" >&2
exit 1`,
}, async (box) => {
  await box.mbr(0, ["in.txt", "--with", "tool.sh", "--", "sh", "tool.sh"]);
  assertEquals(box.read("mbr-out/reduced/in.txt").trim(), "alpha");
}, POSIX);

e2e("an ignored file stays if a silent crash is another one without it", {
  ".gitignore": "app\nlocal.ini\n",
  "local.ini": "port\n",
  "app.c": `#include <stdio.h>
#include <string.h>
static char line[80];
static void load(void) { fgets(line, 80, fopen("local.ini", "r")); }
static int parse(void) { return strchr(line, '=')[1]; }
int main(void) { load(); return parse(); }`,
}, async (box) => {
  const command = ["sh", "-c", "gcc -g -w app.c -o app && ./app"];
  const { stdout, stderr } = await box.mbr(0, ["check", ".", "--", ...command]);
  assertStringIncludes(stderr, "copied but never reduced or exported: local.ini");
  assert(!stdout.includes("fgets"), stdout);
}, { needs: ["gcc", "gdb"] });

e2e("--since keeps an ignored file that the failure needs", {
  ".gitignore": "local.cfg\n",
  "local.cfg": "",
  "app.sh": "true\n",
}, async (box) => {
  const git = "git -c user.name=a -c user.email=a@example.invalid";
  const args = ["-c", `git init -q && git add -A && ${git} commit -qm base`];
  assert((await new Deno.Command("sh", { args, cwd: box.folder }).output()).success);
  box.write(
    "app.sh",
    "test -f local.cfg || { echo 'error: no settings' >&2; exit 1; }\n" +
      "echo 'error: size is zero' >&2; exit 1\n",
  );
  const { stdout } = await box.mbr(0, ["check", ".", "--since", "HEAD", "--", "sh", "app.sh"]);
  assertStringIncludes(stdout, "size is zero");
}, { posix: true, needs: ["git"] });

e2e("a parse error that any broken input gets is reduced, with a notice", {
  "Makefile": "all: a\n\techo a\na:\n  echo b\n",
}, async (box) => {
  const { stderr } = await box.mbr(0, ["Makefile", "--", "make"]);
  assertStringIncludes(stderr, "any broken input fails the same way");
  assert(box.read("mbr-out/reduced/Makefile").length < 5);
}, { needs: ["make"] });
