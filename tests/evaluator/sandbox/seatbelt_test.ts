import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { Unavailable } from "../../../src/evaluator/sandbox/sandbox.ts";
import { Seatbelt } from "../../../src/evaluator/sandbox/seatbelt.ts";
import { Scratch } from "../../../src/workspace/scratch.ts";
import { e2e } from "../../e2e/harness.ts";

const PROGRAMS = {
  works: "#!/bin/sh\n",
  nested: "#!/bin/sh\necho 'sandbox_apply: Operation not permitted' >&2; exit 71\n",
};

e2e("sandbox-exec gets paths as parameters, and is tried first", PROGRAMS, (box) => {
  const scratch = new Scratch();
  try {
    const copy = { folder: '/tmp/a "b")', workspace: '/tmp/a "b")/work' };
    const entry = { argv: ["-cc", "a.c"], env: {}, copy, workspace: copy.workspace, offline: true };
    const { argv } = new Seatbelt(scratch, ["/log"], box.path("works")).enclose(entry);
    assertEquals([argv[2], argv[6], ...argv.slice(-3)], [
      `PATH0=${copy.folder}`,
      "PATH2=/log",
      "--",
      "-cc",
      "a.c",
    ]);
    assertStringIncludes(
      argv.at(-4)!,
      '(deny file-write*)\n(allow file-write* (subpath (param "PATH0"))',
    );
    assertStringIncludes(argv.at(-4)!, "(deny network-outbound");
    assertThrows(() => new Seatbelt(scratch, [], box.path("nested")), Unavailable, "not permitted");
  } finally {
    scratch.close();
  }
}, { posix: true });
