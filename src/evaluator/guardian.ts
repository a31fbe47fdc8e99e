import { encode } from "../source/utf8.ts";
import { OWNER_MARKER, type Scratch } from "../workspace/scratch.ts";
import { writeAll } from "../workspace/tree_writer.ts";
import type { Host } from "./host.ts";
import { spawnGroup } from "./process_group.ts";

const RECORD_WIDTH = 12;

// Its stdin closes without a line only when mbr has died. Like `Strays`, it goes by our
// sessions and our variable.
const SCRIPT = `
trap '' INT TERM HUP
PATH=$PATH:/usr/bin:/bin
read -r dismissed && exit
scratch=$1 owner=$2 variable=$3
ours() { [ ! -L "$scratch" ] && [ "$(cat "$scratch/${OWNER_MARKER}")" = "$owner" ]; }
marked() {
  if [ -r /proc/self/environ ]; then grep -lsz "^$variable=" /proc/[0-9]*/environ | cut -d/ -f3
  else ps axeww -o pid= -o command= | awk -v name="$variable" 'index($0, " " name "=") { print $1 }'
  fi
}
sessions=
ours && while read -r leader; do
  [ -n "$leader" ] && sessions="$sessions $leader" && kill -s KILL -- "-$leader"
done < "$scratch/groups"
for round in 1 2 3 4 5 6 7 8; do
  found=$(marked)
  for stat in /proc/[0-9]*/stat; do
    read -r line < "$stat" || continue
    set -- \${line##*) }
    case "$sessions " in *" $4 "*) [ "$1" = Z ] || found="$found \${line%% *}" ;; esac
  done
  [ -n "$found" ] || break
  kill -s KILL $found
done
ours || exit
rm -rf "$scratch" || { chmod -R u+rwx "$scratch"; rm -rf "$scratch"; }
`;

/**
 * A shell that outlives a SIGKILL of mbr, ends the running tests and removes the scratch folder.
 * The groups are listed in a file, so that a run costs two writes and never wakes the shell.
 */
export class Guardian {
  readonly #shell: Deno.ChildProcess;
  readonly #groups: Deno.FsFile;
  readonly #records: (number | undefined)[] = [];

  constructor(host: Host, scratch: Scratch, variable: string) {
    this.#groups = Deno.openSync(`${scratch.path}/groups`, { write: true, createNew: true });
    this.#shell = spawnGroup(
      host,
      ["/bin/sh", "-c", SCRIPT, "mbr-guardian", scratch.path, scratch.owner, variable],
      { cwd: "/", stdin: "piped", stdout: "null", stderr: "null" },
    );
    this.#shell.unref();
  }

  watch(leader: number): void {
    const free = this.#records.indexOf(undefined);
    this.#record(free < 0 ? this.#records.length : free, leader);
  }

  forget(leader: number): void {
    this.#record(this.#records.indexOf(leader), undefined);
  }

  async dismiss(): Promise<void> {
    this.#groups.close();
    this.#shell.ref();
    const writer = this.#shell.stdin.getWriter();
    await writer.write(encode("\n")).then(() => writer.close()).catch(() => {});
    await this.#shell.status;
  }

  #record(index: number, leader: number | undefined): void {
    this.#records[index] = leader;
    this.#groups.seekSync(index * RECORD_WIDTH, Deno.SeekMode.Start);
    writeAll(this.#groups, encode(`${leader ?? ""}`.padEnd(RECORD_WIDTH - 1) + "\n"));
  }
}
