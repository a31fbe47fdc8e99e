import { Refusal } from "../../model/refusal.ts";
import { shellQuote } from "../../model/shell.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";

const MOST_NAMED = 6;
const OF_THE_COPY = ["baseline-failed", "input-ignored", "execution-failed"];

export function listed(places: readonly string[]): string {
  const more = places.length - MOST_NAMED;
  return places.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Adds what the copy lacks to a refusal that this may have caused. */
export function namingLeftOut(error: unknown, { leftOut = [] }: Surroundings): unknown {
  if (!(error instanceof Refusal) || !OF_THE_COPY.includes(error.status ?? "")) return error;
  if (leftOut.length === 0 || error.hint?.includes("--with")) return error;
  // History is the least likely to be missed.
  const places = leftOut.toSorted((a, b) =>
    Number(a.endsWith(".git")) - Number(b.endsWith(".git"))
  );
  const advice = `if the failure needs one, add it, as by --with ${shellQuote(places[0])}`;
  const details = [...error.details, `left out of the copy: ${listed(places)}; ${advice}`];
  return new Refusal(error.message, { details, hint: error.hint, status: error.status });
}
