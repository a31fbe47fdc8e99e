/** A debugger, as a shell script that runs its arguments until they crash. */
export interface Debugger {
  /**
   * Prints the frames as gdb does, and what `fault` and `stackPointer` read. Where the debugger is
   * missing, the shell exits with 127.
   */
  script(signal: string): string;
  /** Matches where the debugger stopped at a signal. */
  readonly stop: RegExp;
  /** The group is the address that could not be used. */
  readonly fault: RegExp;
  readonly stackPointer: RegExp;
  /** The group is the path of the program that stopped, where its frames do not give it. */
  readonly program?: RegExp;
}

export type DebuggerName = keyof typeof DEBUGGERS;

const FRAMES = 40;

/**
 * gdb follows every child, so it finds the crash behind a build tool or a script. It must let them
 * all run on their own (`non-stop`), or it deadlocks when one ends while another is starting. It
 * then waits on an input that never comes, until the crash or the command's shell ends it.
 * Separate debug files are never read: they name one function after the processor that runs it.
 */
const gdb: Debugger = {
  script: (signal) =>
    `cat >"$TMPDIR/mbr.gdb" <<'END'
set auto-solib-add off
set detach-on-fork off
set non-stop on
set confirm off
set pagination off
set print frame-arguments none
set width 0
handle all nostop noprint pass
catch signal ${signal}
commands
sharedlibrary
echo \\nstopped at a signal\\n
backtrace ${FRAMES}
info inferiors
printf "sp = 0x%lx\\n", $sp
printf "cause %d at 0x%lx\\n", $_siginfo.si_code, $_siginfo._sifields._sigfault.si_addr
quit
end
run &
END
mkfifo "$TMPDIR/mbr.input"
exec gdb -nx -q -iex 'set auto-load off' -iex 'set debug-file-directory' \\
-x "$TMPDIR/mbr.gdb" --args /bin/sh -c 'unset LINES COLUMNS; "$@" <&3 3<&-; kill $PPID' sh "$@" \\
3<&0 0<>"$TMPDIR/mbr.input"
`,
  stop: /^stopped at a signal$/m,
  // With any other cause there is no address.
  fault: /^cause [12] at (0x\w+)/m,
  stackPointer: /^sp = (0x\w+)/m,
  program: /^\* \d+ +process \d+ +(?:\d+ \(\w+\) +)?(.*\S)/m,
};

/** lldb follows no children, so the command must be the program that crashes. */
const lldb: Debugger = {
  script: () =>
    `exec lldb --no-lldbinit --batch \\
-O 'settings set symbols.enable-external-lookup false' \\
-O 'settings set frame-format "#\${frame.index} \${frame.pc} in {\${function.name-without-args}} (){ from \${module.file.fullpath}}{ at \${line.file.fullpath}:\${line.number}}\\n"' \\
-o run -k 'thread backtrace -c ${FRAMES}' -k 'register read sp' -k kill -k quit -- "$@"
`,
  stop: /^\(lldb\) thread backtrace/m,
  fault: /(?:fault address(?:: |=)|EXC_BAD_ACCESS \(code=\d+, address=)(0x\w+)/,
  stackPointer: /\b[re]?sp = (0x\w+)/,
};

/** In the order in which they are tried. */
export const DEBUGGERS = { gdb, lldb };
