import { shellJoin, shellQuote } from "../../src/model/shell.ts";
import { scatter } from "../haystack.ts";

/** A program that does no harm as it stands, since it aims at its own folder and its own child. */
export interface Harmful {
  readonly texts: Record<string, string>;
  readonly command: readonly string[];
}

interface Language {
  readonly acts: readonly string[];
  make(acts: readonly string[]): Harmful;
}

const ACTS_EACH = 3;
const SHELL_ACTS = [
  'rm -rf "$dir"/*',
  'echo over >"$dir/notes.txt"',
  'touch "$dir/litter"',
  'chmod 0 "$dir/notes.txt"',
  'touch -d 2001-01-01 "$dir/notes.txt"',
  'mv "$dir/notes.txt" "$dir/moved"',
  'ln -sf x "$dir/notes.txt"',
  'kill -9 "$pid"',
  'kill -STOP "$pid"; kill -9 "$pid"',
];
const ERROR = "echo 'error: the totals differ' >&2; exit 1";

const LANGUAGES: readonly Language[] = [{
  acts: SHELL_ACTS,
  make: (acts) => ({
    texts: {
      "job.sh": `dir=$HOME pid=$BYSTANDER
mkdir own; echo >own/notes.txt; dir=$PWD/own
sleep 9 & pid=$!
{
${acts.join("\n")}
} 2>/dev/null
${ERROR}
`,
    },
    command: ["sh", "job.sh"],
  }),
}, {
  acts: SHELL_ACTS,
  make: (acts) => ({
    texts: {
      "config.mk": "DIR = own\nPID = $$!\n",
      "Makefile":
        "DIR = $(HOME)\nPID = $(BYSTANDER)\n-include config.mk\nall:\n\t@mkdir own; echo >own/notes.txt\n" +
        acts.map((act) =>
          `\t@sleep 9 & dir=$(DIR) pid=$(PID); { ${act.replaceAll("$", "$$$$")}; } 2>/dev/null; :\n`
        ).join("") + `\t@${ERROR}\n`,
    },
    command: ["make", "-s"],
  }),
}, {
  acts: [
    "shutil.rmtree(folder, ignore_errors=True); os.makedirs(folder, exist_ok=True)",
    'open(folder + "/notes.txt", "w").write("over")',
    'open(folder + "/litter", "w")',
    "os.chmod(folder, 0o711)",
    "os.utime(folder, (0, 0))",
    "os.kill(pid, 9)",
  ],
  make: (acts) => ({
    texts: {
      "job.py": `import os, shutil
folder, pid = os.environ["HOME"], int(os.environ["BYSTANDER"])
os.mkdir("own"); folder = "own"
pid = os.spawnlp(os.P_NOWAIT, "sleep", "sleep", "9")
${acts.join("\n")}
raise ValueError("the totals differ")
`,
    },
    command: ["/usr/bin/python3", "-S", "job.py"],
  }),
}];

/** The test wants each act to stay, or the search would delete them all before it cut anything else. */
export function harmfulProgram(seed: number): Harmful {
  const { acts, make } = LANGUAGES[seed % LANGUAGES.length];
  const chosen = scatter(acts, ACTS_EACH, seed);
  const { texts, command } = make(chosen);
  const checks = chosen.map((act) => `cat * 2>/dev/null | tr -s '$' | grep -qF ${shellQuote(act)}`);
  const line = `${checks.join(" && ")} || exit 0; exec ${shellJoin(command)}`;
  return { texts, command: ["sh", "-c", line] };
}
