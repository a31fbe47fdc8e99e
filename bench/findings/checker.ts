/** One message of a linter or compiler. Lines and columns count from 1. */
export interface Diagnostic {
  /** `error` is any other reason why the file is not valid, such as an undefined name. */
  readonly kind: "syntax" | "error" | "finding";
  readonly code: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** A linter or compiler that stays loaded between calls. */
export interface Checker {
  check(text: string): Diagnostic[] | Promise<Diagnostic[]>;
  close?(): void | Promise<void>;
}

export function isValid(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.every(({ kind }) => kind === "finding");
}

/** What a checker that gave up on a file says of it. */
export function crash(reason: unknown): Diagnostic[] {
  return [{ kind: "error", code: "crash", line: 1, column: 1, message: `${reason}` }];
}

/** Runs a program with this text as its input, whatever its exit code. */
export async function pipeThrough(
  [program, ...args]: readonly string[],
  text: string,
): Promise<{ stdout: string; stderr: string }> {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, ...pipes }).spawn();
  const [{ stdout, stderr, signal }] = await Promise.all([
    child.output(),
    new Blob([text]).stream().pipeTo(child.stdin),
  ]);
  // Throwing keeps a run that Ctrl-C cut short out of the cache.
  if (signal === "SIGINT" || signal === "SIGTERM") throw new Error(`${program} got ${signal}`);
  return { stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}
