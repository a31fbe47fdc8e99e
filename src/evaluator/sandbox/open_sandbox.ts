import { Refusal } from "../../model/refusal.ts";
import type { Scratch } from "../../workspace/scratch.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { isGranted } from "../host.ts";
import { Landlock } from "./linux/landlock.ts";
import { Launcher } from "./linux/launcher.ts";
import { Namespaces } from "./linux/namespaces.ts";
import { type Sandbox, Unavailable, UNCONFINED } from "./sandbox.ts";
import { Seatbelt } from "./seatbelt.ts";
import { writablePaths } from "./writable.ts";

/** The strongest confinement that works here. With none, a run that needs one is refused. `skipped` mechanisms are passed over. */
export function openSandbox(snapshot: Snapshot, scratch: Scratch, skipped = 0): Sandbox {
  const { off, executed } = snapshot.sandbox ?? {};
  if (off) return UNCONFINED;
  const reasons: string[] = [];
  for (const open of mechanisms(snapshot, scratch).slice(skipped)) {
    try {
      return open();
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      reasons.push(error.message);
    }
  }
  if (executed === undefined || skipped) return UNCONFINED;
  const scoped = Deno.build.os !== "windows" && !isGranted({ name: "run" });
  throw new Refusal(
    `the command would run what is left of ${executed}, and cannot be confined here`,
    {
      details: [
        "a program that is cut at random can delete or overwrite any of your files",
        ...reasons,
      ],
      hint: (scoped ? "use the flags that `mbr permissions` prints; or, " : "") +
        "on a machine that you can throw away or with files that do no harm, add --no-sandbox",
    },
  );
}

function mechanisms(snapshot: Snapshot, scratch: Scratch): (() => Sandbox)[] {
  const unavailable = (reason: string) => [(): never => {
    throw new Unavailable(reason);
  }];
  const { os } = Deno.build;
  if (os !== "linux" && os !== "darwin") return unavailable(`mbr has no sandbox for ${os}`);
  if (!isGranted({ name: "run" })) return unavailable("it takes --allow-run without a list");
  const writable = writablePaths(snapshot);
  if (os === "darwin") return [() => new Seatbelt(scratch, writable)];
  const launcher = new Launcher(scratch);
  return [
    () => new Namespaces(launcher, snapshot, writable),
    () => new Landlock(launcher, snapshot, writable),
  ];
}
