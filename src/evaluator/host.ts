import { DELIMITER, isAbsolute, join } from "@std/path";

/** What this system and Deno's permissions offer for starting and ending process trees. */
export interface Host {
  readonly windows: boolean;
  /** Whether any program may be run. Only then does Deno allow `Deno.kill`. */
  readonly unrestricted: boolean;
  /** Whether `/proc` can be read, which takes Linux and every permission. */
  readonly seesProcesses: boolean;
  /** Whether Windows' job objects can be used, which takes FFI. */
  readonly hasJobs: boolean;
  /** Starts a session three to ten times faster than `detached`, which forks the whole heap. */
  readonly setsid: string | undefined;
}

export function isGranted(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

export function readVariable(variable: string): string | undefined {
  return isGranted({ name: "env", variable }) ? Deno.env.get(variable) : undefined;
}

export function inspectHost(): Host {
  const linux = Deno.build.os === "linux";
  const unrestricted = isGranted({ name: "run" });
  const everything = (["read", "write", "net", "env", "run", "sys", "ffi"] as const)
    .every((name) => isGranted({ name }));
  return {
    windows: Deno.build.os === "windows",
    unrestricted,
    seesProcesses: linux && everything && isFile("/proc/self/stat"),
    hasJobs: Deno.build.os === "windows" && isGranted({ name: "ffi" }),
    setsid: linux && unrestricted && isGranted({ name: "read" })
      ? ["/usr/bin", "/bin", ...readVariable("PATH")?.split(DELIMITER) ?? []]
        .filter((folder) => isAbsolute(folder)).map((folder) => join(folder, "setsid")).find(isFile)
      : undefined,
  };
}

/** Whether the memory of a process tree can be read, and so limited. */
export function seesMemory({ windows, hasJobs }: Host = inspectHost()): boolean {
  return windows ? hasJobs : isGranted({ name: "run", command: "ps" });
}

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}
