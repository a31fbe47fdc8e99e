import { shellJoin } from "../../src/model/shell.ts";
import { e2e, MBR, until } from "../e2e/harness.ts";
import { run } from "../report/support.ts";

const SHELLS = {
  bash: ["bash --norc", "source <(mbr completions bash)"],
  zsh: ["zsh -f", "autoload compinit; compinit -u -D; source <(mbr completions zsh)"],
  fish: ["fish --no-config", "set fish_autosuggestion_enabled 0; mbr completions fish | source"],
};

/** Each is typed with a Tab where it has a bar, and must then read as it does without the bar. */
const LINES = [
  "mbr resu|me",
  "mbr bu|g.c",
  "mbr check bug.c --max-te|sts",
  "mbr bug.c --strategy cl|assic",
  "mbr bug.c --effort=qu|ick",
  "mbr bug.c --skip-pass shrink-l|iterals",
  "mbr bug.c --language moo|nbit",
  "mbr bug.c --with inc|lude/",
  "mbr completions fi|sh",
  "mbr bug.c -- mbr-test-comp|iler",
  "mbr bug.c -- mbr-test-compiler -c bu|g.c",
];

const FILES = {
  "bug.c": "",
  "include/a.h": "",
  "../bin/mbr": `#!/bin/sh\nexec ${shellJoin(MBR)} "$@"\n`,
  "../bin/mbr-test-compiler": "#!/bin/sh\n",
};

for (const [shell, [start, load]] of Object.entries(SHELLS)) {
  e2e(`Tab completes subcommands, options, values and paths in ${shell}`, FILES, async (box) => {
    const tmux = (...args) =>
      run("tmux", ["-u", "-f", "/dev/null", "-S", `${box.top}/tmux`, ...args], {
        cwd: box.folder,
        env: { PATH: `${box.top}/bin:${Deno.env.get("PATH")}`, SHELL: "/bin/sh" },
      }).stdout;
    const screen = () => tmux("capture-pane", "-p");
    const shows = (text: string) =>
      until(`it shows ${text}`, () => screen().includes(text)).catch((error) => {
        throw new Error(`${error.message}\n${screen().trimEnd()}`);
      });
    const ownFolders = `HISTFILE= XDG_CONFIG_HOME=${box.tmp} XDG_DATA_HOME=${box.tmp}`;
    tmux("new", "-d", "-x", "200", "-y", "24", `${ownFolders} ${start}`);
    try {
      tmux("send-keys", `${load}; echo load''ed`, "Enter");
      await shows("loaded");
      for (const line of LINES) {
        tmux("send-keys", "C-u", line.split("|")[0], "Tab");
        await shows(line.replace("|", ""));
      }
    } finally {
      tmux("kill-server");
    }
  }, { needs: ["tmux", shell] });
}
