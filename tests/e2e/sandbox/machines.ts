/** Runs mbr as on machines that allow less than this one, and as another user. */
import { homedir, userInfo } from "node:os";
import { fromFileUrl, join } from "@std/path";
import { numberOf } from "../../../src/evaluator/sandbox/linux/system_calls.ts";
import { e2e, isLikeMacOs, MBR, type Sandbox } from "../harness.ts";

export const isLinux = Deno.build.os === "linux" && !isLikeMacOs;
const isRoot = isLinux && userInfo().uid === 0;
const NOBODY = 65534;

const FORBIDDEN = {
  namespaces: [],
  landlock: ["unshare"],
  none: ["unshare", "landlock_create_ruleset"],
};

export interface Machine {
  mechanism: keyof typeof FORBIDDEN;
  asRoot: boolean;
}

export const MACHINES: Machine[] = ["namespaces", "landlock"].flatMap((mechanism) =>
  [true, false].map((asRoot) => ({ mechanism, asRoot }))
);

function run(program: string, ...args: string[]): void {
  const { success, stderr } = new Deno.Command(program, { args }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

/**
 * Root's home folder has Deno and the compilers, so the user gets to see it through an overlay.
 * Each start has its own, since two mounts that set up one work folder at once can fail.
 */
function asNobody(box: Sandbox): string[] {
  run("chown", "-R", `${NOBODY}:${NOBODY}`, box.top);
  const line = `layer=$(mktemp -d "$2/root.XXXXXX") &&
install -d -o ${NOBODY} -g ${NOBODY} "$layer/upper" "$layer/work" &&
mount -t overlay -o "lowerdir=$1,upperdir=$layer/upper,workdir=$layer/work" overlay "$1" &&
shift 2 && exec setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups "$@"`;
  return ["unshare", "--mount", "sh", "-c", line, "sh", homedir(), box.top];
}

/** The words that start a program on that machine. Call it once the box has its files. */
export function on(box: Sandbox, { mechanism, asRoot }: Machine): string[] {
  const numbers = FORBIDDEN[mechanism].map((call) => `${numberOf(call)}`);
  const forbid = join(box.top, "forbid");
  if (numbers.length && !box.exists(forbid)) {
    run("gcc", "-o", forbid, fromFileUrl(new URL("forbid.c", import.meta.url)));
  }
  return [
    ...asRoot === isRoot ? [] : asRoot ? ["unshare", "--map-root-user"] : asNobody(box),
    ...numbers.length ? [forbid, ...numbers, "--"] : [],
  ];
}

/** mbr on that machine, with a scratch home folder and nothing writable. */
export function confined(box: Sandbox, machine: Machine, env = {}) {
  const HOME = join(box.top, "home");
  Deno.mkdirSync(HOME, { recursive: true });
  const DENO_DIR = Deno.env.get("DENO_DIR") ?? join(homedir(), ".cache/deno");
  return {
    program: [...on(box, machine), ...MBR],
    env: { HOME, DENO_DIR, MBR_WRITABLE: "", ...env },
  };
}

/** One test for each of these machines. */
export function onEach(
  machines: Machine[],
  name: string,
  files: Record<string, string>,
  use: (box: Sandbox, machine: Machine) => Promise<void>,
  needs: string[] = [],
): void {
  for (const machine of machines) {
    const where = `${machine.mechanism}, ${machine.asRoot ? "root" : "not root"}`;
    e2e(`${name} (${where})`, files, (box) => use(box, machine), {
      needs: ["gcc", "unshare", ...needs],
      ignore: !isLinux,
    });
  }
}

/** The machine of the tests' own user with this mechanism. */
export function withOnly(mechanism: Machine["mechanism"]): Machine[] {
  return [{ mechanism, asRoot: isRoot }];
}
