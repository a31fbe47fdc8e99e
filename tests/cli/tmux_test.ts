import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { shellJoin } from "../../src/model/shell.ts";
import { e2e, MBR, until } from "../e2e/harness.ts";
import { run } from "../report/support.ts";

/** Stalls on every proper part of the file that has the needle, so that the view stands still. */
const STALL = "grep -q needle a.txt || exit; [ $(wc -l <a.txt) = 3 ] || sleep 600";
const FILES = { "a.txt": "one\n\x1b]2;pwned\x07\x1b[31m needle\nthree\n" };
// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[3[1-7]m/;

for (const NO_COLOR of ["", "1"]) {
  const name = `in tmux the view survives a resize and Ctrl-C, with NO_COLOR=${NO_COLOR}`;
  e2e(name, FILES, async (box) => {
    const tmux = (...args) =>
      run("tmux", ["-u", "-f", "/dev/null", "-S", `${box.top}/tmux`, ...args], {
        cwd: box.folder,
        env: { NO_COLOR, CI: "", TMPDIR: box.tmp, SHELL: "/bin/sh" },
      }).stdout;
    const screen = (...flags) => tmux("capture-pane", "-p", "-J", "-S", "-", ...flags);
    const mbr = [...MBR, "a.txt", "--expect", "0", "--timeout", "10m", "--", "sh", "-c", STALL];
    tmux("new", "-d", "-x", "80", "-y", "24", `trap : INT; ${shellJoin(mbr)}; echo exit $?; cat`);
    try {
      await until("the text shows", () => screen().includes("needle"));
      assertMatch(screen(), /% removed.*\n█/);
      assertEquals(COLOUR.test(screen("-e")), !NO_COLOR);

      tmux("resize-window", "-x", "30", "-y", "9");
      await until("the text no longer fits", () => !screen().includes("needle"));
      tmux("resize-window", "-x", "100", "-y", "30");
      await until("the text is back", () => screen().includes("needle"));
      assertEquals(screen().match(/% removed/g).length, 1);

      tmux("send-keys", "C-c");
      await until("it exits", () => /^exit \d+$/m.test(screen().replace(/ +$/gm, "")));
      assertMatch(screen(), /continue with: mbr resume mbr-out\s+exit 130/);
      assertNotMatch(screen() + tmux("display", "-p", "#{pane_title}"), /[█─]|^pwned/m);
    } finally {
      tmux("kill-server");
    }
  }, { needs: ["tmux"] });
}
