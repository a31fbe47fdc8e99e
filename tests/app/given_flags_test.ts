import { assertEquals } from "@std/assert";
import { withoutGivenFlags } from "../../src/app/explain/given_flags.ts";

const CASES = [
  [{ workspace: "." }, "add --with a.h or --workspace .", "add --with a.h"],
  [{ workspace: "." }, "add --with a.h, or --workspace .", "add --with a.h"],
  [{ with: ["b.h"] }, "add --with a.h", "add --with a.h"],
  [{ with: ["a.h"] }, "it differs; add --with a.h", "it differs"],
  [{ timeoutMilliseconds: 5 }, "raise --timeout", "raise --timeout"],
  [{ expect: 0 }, "add --expect 0; or add --expect timeout", "or add --expect timeout"],
  [{ env: { A: "1" } }, "build with -g, or for Rust add --env A=1", "build with -g"],
  [{ require: ["x"] }, "use --regex, or check more with --require", "use --regex"],
  [
    { contains: [], stdin: false },
    "use --stdin; add --contains X",
    "use --stdin; add --contains X",
  ],
] as const;

Deno.test("advice goes only if its flag was given, and with that value", () => {
  for (const [given, hint, left] of CASES) {
    assertEquals(withoutGivenFlags(hint, { paths: [], command: [], ...given }), left);
  }
});
