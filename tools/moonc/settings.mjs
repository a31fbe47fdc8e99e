import { resolve } from "node:path";
import { env } from "node:process";

export const COMPILER_VERSION = "0.1.202605123";

/** The suffix counts changes to what `install.mjs` writes. */
export const INSTALLATION = resolve(env.MOONC_CACHE, `${COMPILER_VERSION}-1`);
export const SOCKET = resolve(env.MOONC_SOCKET);

export const EXIT = { ok: 0, errors: 1, usage: 2, crash: 3, failed: 4, timeout: 124 };

/** Ends a request with this exit code, and this text on stderr. */
export class Failure extends Error {
  constructor(code, text) {
    super(text);
    this.code = code;
  }
}

/** The reply to a request that threw. Anything unforeseen, such as a missing file, is bad usage. */
export function failedReply(error) {
  return error instanceof Failure
    ? { code: error.code, stderr: `${error.message}\n` }
    : { code: EXIT.usage, stderr: `moonc: ${error.message}\n` };
}
