import { join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { shellQuote } from "../../model/shell.ts";
import type { Surroundings } from "../../workspace/load_snapshot.ts";
import { mayBeSeen } from "../../workspace/looking.ts";

const MOST_NAMED = 6;
const NO_FOLDER = /not a directory|no such file|not found/i;
const OF_THE_COPY = ["baseline-failed", "input-ignored", "execution-failed"];

export function listed(places: readonly string[]): string {
  const more = places.length - MOST_NAMED;
  return places.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Adds what the copy lacks to a refusal that this may have caused. */
export function namingLeftOut(error: unknown, { top, leftOut = [] }: Surroundings): unknown {
  if (!(error instanceof Refusal) || !OF_THE_COPY.includes(error.status ?? "")) return error;
  const configured = leftOut.find((place) =>
    error.details.some((line) => line.includes(place) && NO_FOLDER.test(line)) &&
    mayBeSeen(join(top, place, "CMakeCache.txt"))
  );
  if (configured) return withoutCmakeFolder(error, configured);
  if (leftOut.length === 0 || error.hint?.includes("--with")) return error;
  // History is the least likely to be missed.
  const places = leftOut.toSorted((a, b) =>
    Number(a.endsWith(".git")) - Number(b.endsWith(".git"))
  );
  const advice = `if the failure needs one, add it, as by --with ${shellQuote(places[0])}`;
  const details = [...error.details, `left out of the copy: ${listed(places)}; ${advice}`];
  return new Refusal(error.message, { details, hint: error.hint, status: error.status });
}

/** Copying it is no way out: it would build the user's own files. */
function withoutCmakeFolder({ message, details, status }: Refusal, place: string): Refusal {
  const folder = shellQuote(place);
  return new Refusal(message, {
    details: [...details, `left out of the copy: ${place}, which CMake has tied to your own files`],
    hint: `let the command configure it, as in sh -c 'cmake -B ${folder} && ...', ` +
      `and add --build-cache ${folder}`,
    status,
  });
}
