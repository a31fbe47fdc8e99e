import { safeText } from "../../report/safe_text.ts";

const encoder = new TextEncoder();

export function writeStderr(text: string): void {
  const bytes = encoder.encode(text);
  try {
    for (let at = 0; at < bytes.length;) at += Deno.stderr.writeSync(bytes.subarray(at));
  } catch {
    // A closed pipe or a hung-up terminal must not keep the run from saving its result.
  }
}

export function noticeText(message: string): string {
  return `${safeText(message)}\n`;
}

/** Calls `action` regularly, without keeping the process alive, until the result is called. */
export function every(milliseconds: number, action: () => void): () => void {
  const timer = setInterval(action, milliseconds);
  Deno.unrefTimer(timer);
  return () => clearInterval(timer);
}
