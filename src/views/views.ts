import type { View } from "./view.ts";

/** The built-in views, in the order that they are tried. Guesses come last. */
export const VIEWS: readonly View[] = [];
