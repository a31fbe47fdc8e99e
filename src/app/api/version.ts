/** The version in `deno.json`. A test keeps the two equal. */
export const VERSION = "0.2.0";
