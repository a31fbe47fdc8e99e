import { systemReason } from "../../workspace/file_errors.ts";
import type { Scratch } from "../../workspace/scratch.ts";
import { type Enclosure, type Ended, type Entry, type Sandbox, Unavailable } from "./sandbox.ts";
import { withOwnCaches } from "./tool_variables.ts";

const PROGRAM = "/usr/bin/sandbox-exec";
/** It exits with this code, and prints one line, when it cannot start the command. */
const CANNOT_START = { code: 71, line: /^sandbox-exec: execvp\(\) of .* failed: (.*)\n$/ };

/** The paths are parameters, so that none has to be quoted. A later rule wins. */
export function seatbeltProfile(writablePaths: number, offline: boolean): string {
  const paths = Array.from({ length: writablePaths }, (_, at) => `(subpath (param "PATH${at}"))`);
  return [
    "(version 1)",
    "(allow default)",
    "(deny signal)",
    "(allow signal (target same-sandbox))",
    "(deny file-write*)",
    `(allow file-write* ${paths.join(" ")})`,
    '(allow file-write* (regex #"^/dev/(null|zero|u?random|ptmx|tty.*|fd/.*|dtracehelper)$"))',
    // Apple's compilers keep their caches here, whatever TMPDIR says.
    '(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/(C/|T/xcrun_db)"))',
    ...offline
      ? [
        '(deny network-outbound (remote ip "*:*"))',
        '(allow network-outbound (remote ip "localhost:*"))',
      ]
      : [],
  ].join("\n");
}

/** Confinement on macOS, by `sandbox-exec`. It can deny a write, but not redirect it. */
export class Seatbelt implements Sandbox {
  readonly mechanism = "sandbox-exec";
  readonly #caches: string;

  constructor(
    scratch: Scratch,
    private readonly writable: readonly string[],
    private readonly program = PROGRAM,
  ) {
    this.#caches = scratch.issue();
    let tried: Deno.CommandOutput;
    try {
      const args = [...this.#options(this.#caches, true), "/usr/bin/true"];
      tried = new Deno.Command(program, { args }).outputSync();
    } catch (error) {
      throw new Unavailable(`${program}: ${systemReason(error)}`);
    }
    if (!tried.success) throw new Unavailable(new TextDecoder().decode(tried.stderr).trim());
  }

  enclose({ argv, env, copy, offline = false }: Entry): Enclosure {
    return {
      argv: [this.program, ...this.#options(copy.folder, offline), ...argv],
      cwd: copy.workspace,
      env: withOwnCaches(env, this.#caches),
      leave: withLaunchFailure,
    };
  }

  #options(folder: string, offline: boolean): string[] {
    const paths = [folder, this.#caches, ...this.writable];
    const parameters = paths.flatMap((path, at) => ["-D", `PATH${at}=${path}`]);
    return [...parameters, "-p", seatbeltProfile(paths.length, offline), "--"];
  }
}

function withLaunchFailure(ended: Ended): Ended {
  const { outcome, stderr } = ended;
  if (outcome.kind !== "exit" || outcome.code !== CANNOT_START.code) return ended;
  const reason = CANNOT_START.line.exec(new TextDecoder().decode(stderr.bytes))?.[1];
  return reason ? { ...ended, outcome: { kind: "launch-failed", reason } } : ended;
}
