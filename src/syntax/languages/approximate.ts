import type { Profile } from "../profile.ts";

/** What the profiles share that say little more than could be learnt from a tidy file. */
export const APPROXIMATE = {
  isApproximate: true,
  statements: "indentation",
  keepsSpaces: true,
  sharesNames: true,
} as const satisfies Partial<Profile>;
