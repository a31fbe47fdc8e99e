import type { Refusal } from "../model/refusal.ts";
import { safeLine, safeText } from "./safe_text.ts";

/** The cause, the evidence and the way out, with a last newline. */
export function renderRefusal({ message, details, hint }: Refusal): string {
  const rest = hint === undefined ? details : [...details, `hint: ${hint}`];
  const indented = rest.map((text) => `  ${safeText(text).replaceAll("\n", "\n    ")}\n`);
  return `error: ${safeLine(message)}\n${indented.join("")}`;
}
