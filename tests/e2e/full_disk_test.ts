import { assertEquals, assertMatch } from "@std/assert";
import { shellJoin } from "../../src/model/shell.ts";
import { e2e, haystack, isInstalled, MBR } from "./harness.ts";

const FILES = {
  "in.txt": haystack(200, { 9: "alpha" }),
  // It fills the disk once, when the input has shrunk twice or more.
  "test.sh": "#!/bin/sh\ngrep -q alpha in.txt || exit 1\n" +
    'if [ $(wc -l < in.txt) -lt 70 ] && mkdir "$DISK.once"; then cat /dev/zero > "$DISK/fill"; fi\n' +
    "exit 0\n",
};

/** A private mount namespace gives a real, small disk that ends with the test. */
const UNSHARE = ["unshare", "--map-root-user", "--mount"];
const MOUNT = 'mount -t tmpfs -o size=512k tmpfs "$DISK"';
const canMount = Deno.build.os === "linux" && isInstalled("unshare") &&
  new Deno.Command(UNSHARE[0], { args: [...UNSHARE.slice(1), "true"] }).outputSync().success;

for (
  const [place, setting, output, advice] of [
    ["the result folder", "", "disk/out", "--output"],
    ["the temporary folder", "export TMPDIR=$DISK", "out", "TMPDIR"],
  ]
) {
  e2e(
    `when the disk of ${place} fills, the run stops whole and can be resumed`,
    FILES,
    async (box) => {
      const script = `export DISK=$PWD/disk; mkdir disk && ${MOUNT} || exit
      ${setting}
      ${shellJoin(MBR)} in.txt -j1 --expect 0 -o ${output} -- ./test.sh
      echo "exit $?"
      cp ${output}/reduced/in.txt saved.txt && rm disk/fill && ${shellJoin(MBR)} resume ${output}`;
      const { stdout, stderr } = await box.mbr(0, ["sh", "-c", script], { program: UNSHARE });
      assertEquals(stdout, "exit 5\nalpha\n");
      assertMatch(stderr, new RegExp(`No space left.*\n {2}hint: the disk is full.*${advice}`));
      assertMatch(box.read("saved.txt"), /alpha/);
      const stated = /so far reduced .* to ([\d,]+) B/.exec(stderr)![1].replace(",", "");
      assertEquals(Number(stated), box.bytes("saved.txt").length);
    },
    { posix: true, ignore: !canMount },
  );
}
