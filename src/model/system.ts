/**
 * The system that mbr was built for. It is a constant, and the one part of Deno that the pure
 * layers know: the numbers of signals and the quoting of hints depend on it, and the search never.
 */
export const SYSTEM: string = Deno.build.os;
