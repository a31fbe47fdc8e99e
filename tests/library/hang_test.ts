import { assertEquals, assertMatch } from "@std/assert";
import { reduceCommand } from "../../mod.ts";
import { e2e } from "../e2e/harness.ts";

e2e("when the original seems to hang, --expect timeout is suggested", {
  "a.txt": "a\n",
}, async (box) => {
  const { setTimeout } = globalThis;
  // Long waits pass a hundred times as fast.
  globalThis.setTimeout = (work, wait) => setTimeout(work, wait >= 10_000 ? wait / 100 : wait);
  const stopper = new AbortController();
  try {
    const { status } = await reduceCommand({
      cwd: box.folder,
      paths: ["a.txt"],
      command: box.script("await sleep(60);"),
      signal: stopper.signal,
      onEvent: ({ message }) => message && stopper.abort(message),
    });
    assertEquals(status, "cancelled");
  } finally {
    globalThis.setTimeout = setTimeout;
  }
  assertMatch(stopper.signal.reason, /still going.*--expect timeout.*--slower-than/);
});
