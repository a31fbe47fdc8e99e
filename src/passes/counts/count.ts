import { replace } from "../../edit/changes.ts";
import type { Change } from "../../edit/pass.ts";
import type { Place } from "../../edit/places.ts";

/** A number in the text that may say how many of something follow. */
export interface Count extends Place {
  readonly value: number;
}

/** Too much is equal to 1 by chance. */
export const FEWEST_COUNTED = 2;

export function lowered({ value, ...place }: Count, by: number): Change[] {
  return by ? [replace(place, String(value - by))] : [];
}
