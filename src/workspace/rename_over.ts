const WINDOWS_TRIES = 6;
const PAUSE_MILLISECONDS = 10;

/**
 * Puts a finished file in the place of another. Windows refuses that while a program has the old
 * one open. A virus scanner soon lets go; for a viewer that does not, the file is overwritten.
 */
export function renameOver(staging: string, target: string): void {
  for (let tries = 1;; tries++) {
    try {
      return Deno.renameSync(staging, target);
    } catch (error) {
      if (Deno.build.os !== "windows" || error instanceof Deno.errors.NotFound) throw error;
      if (tries === WINDOWS_TRIES) return overwrite(staging, target, error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MILLISECONDS);
    }
  }
}

function overwrite(staging: string, target: string, refusal: unknown): void {
  if (!Deno.statSync(staging).isFile) throw refusal;
  Deno.writeFileSync(target, Deno.readFileSync(staging));
  Deno.removeSync(staging);
}
