import { Refusal } from "../../model/refusal.ts";
import { createDisplay, quietDisplay } from "../terminal/create_display.ts";
import type { Display } from "../terminal/display.ts";
import { plainDisplay } from "../terminal/plain.ts";
import { writeStderr } from "../terminal/stream.ts";
import { choiceOf, type Flags } from "./flag_values.ts";

/** Where the stand-in tells of its work, and how much. */
export interface CreduceLog {
  readonly display: Display;
  readonly write: (text: string) => void;
  readonly debug: boolean;
}

export function openLog(flags: Flags): CreduceLog {
  const asked = choiceOf(flags, "--log-level", ["DEBUG", "INFO", "WARNING", "ERROR"]);
  const level = flags.has("--debug") ? "DEBUG" : asked ?? "INFO";
  const file = flags.get("--log-file");
  const write = file === undefined ? writeStderr : appender(file);
  // Diffs on stdout would run through the live view.
  const isPlain = file !== undefined || flags.has("--print-diff");
  const display = level === "WARNING" || level === "ERROR"
    ? quietDisplay(write)
    : isPlain
    ? plainDisplay(write)
    : createDisplay();
  return { display, write, debug: level === "DEBUG" };
}

function appender(path: string): (text: string) => void {
  const append = (text: string) => Deno.writeTextFileSync(path, text, { append: true });
  try {
    append("");
  } catch (error) {
    throw new Refusal(`cannot write the log ${path}: ${(error as Error).message}`);
  }
  return (text) => {
    try {
      append(text);
    } catch {
      writeStderr(text);
    }
  };
}
