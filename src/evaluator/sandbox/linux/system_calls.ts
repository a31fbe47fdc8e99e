import type { Architecture } from "./interpreter.ts";

/** Each call's number on x86-64, and on AArch64 if it exists there. */
// deno-fmt-ignore
const NUMBERS = {
  read: [0, 63], write: [1, 64], pwrite64: [18, 68], close: [3, 57], ioctl: [16, 29], dup3: [292, 24],
  chdir: [80, 49], fchdir: [81, 50], memfd_create: [319, 279],
  socket: [41, 198], bind: [49, 200], listen: [50, 201], accept4: [288, 242],
  clone: [56, 220], execve: [59, 221], exit_group: [231, 94], wait4: [61, 260],
  getpid: [39, 172], setsid: [112, 157], prctl: [157, 167],
  unshare: [272, 97], mount: [165, 40], open_tree: [428, 428], move_mount: [429, 429],
  mount_setattr: [442, 442], seccomp: [317, 277], landlock_create_ruleset: [444, 444],
  landlock_add_rule: [445, 445], landlock_restrict_self: [446, 446],
  kill: [62, 129], tkill: [200, 130], tgkill: [234, 131], rt_sigqueueinfo: [129, 138],
  rt_tgsigqueueinfo: [297, 240], pidfd_open: [434, 434],
  open: [2], creat: [85], openat: [257, 56], mkdir: [83], mkdirat: [258, 34], mknodat: [259, 33],
  rmdir: [84], unlink: [87], unlinkat: [263, 35], truncate: [76, 45],
  rename: [82], renameat: [264, 38], renameat2: [316, 276],
  link: [86], linkat: [265, 37], symlink: [88], symlinkat: [266, 36],
  chmod: [90], fchmod: [91, 52], fchmodat: [268, 53], fchmodat2: [452, 452],
  chown: [92], lchown: [94], fchown: [93, 55], fchownat: [260, 54],
  utime: [132], utimes: [235], futimesat: [261], utimensat: [280, 88],
  setxattr: [188, 5], lsetxattr: [189, 6], fsetxattr: [190, 7],
  removexattr: [197, 14], lremovexattr: [198, 15], fremovexattr: [199, 16],
} as const satisfies Record<string, readonly number[]>;

export type SystemCall = keyof typeof NUMBERS;

export function numberOf(
  call: SystemCall,
  architecture: Architecture = Deno.build.arch,
): number | undefined {
  return NUMBERS[call][architecture === "x86_64" ? 0 : 1];
}

export const AT_FDCWD = -100;
export const SIGKILL = 9;
export const SIGCHLD = 17;

export const OPEN = {
  write: 1,
  readWrite: 2,
  create: 0o100,
  truncate: 0o1000,
  closeOnExec: 0o2000000,
  pathOnly: 0o10000000,
};

export const ERRNO = { EPERM: 1, ENOENT: 2, ENOEXEC: 8, EACCES: 13, ENOTDIR: 20 };

export const PRCTL = { parentDeathSignal: 1, dropCapability: 24, subreaper: 36, noNewRights: 38 };
