import { copies } from "./cost/copies.ts";
import { jobs } from "./cost/jobs.ts";
import { needles } from "./cost/needles.ts";
import { overhead } from "./cost/overhead.ts";
import { since } from "./cost/since.ts";
import { standalone } from "./cost/standalone.ts";
import { virtual } from "./cost/virtual.ts";
import { corpus } from "./peers/corpus.ts";
import { formats } from "./peers/formats.ts";
import { real } from "./peers/real.ts";
import { causes } from "./quality/causes.ts";
import { commands } from "./quality/commands.ts";
import { dependencies } from "./quality/dependencies.ts";
import { findings } from "./quality/findings.ts";
import { flaky } from "./quality/flaky.ts";
import { harm } from "./quality/harm.ts";
import { sweep } from "./quality/sweep.ts";
import { tree } from "./quality/tree.ts";
import { tuned } from "./quality/tuned.ts";
import { freshTwins, twins } from "./quality/twins.ts";
import { unseen } from "./quality/unseen.ts";
import { endurance } from "./scale/endurance.ts";
import { large } from "./scale/large.ts";
import { stubborn } from "./scale/stubborn.ts";
import { triage } from "./scale/triage.ts";
import type { Suite } from "./suite.ts";

/** Each group's suites are in the folder of its name. */
export const GROUPS: Readonly<Record<string, readonly Suite[]>> = {
  quality: [
    findings,
    unseen,
    tuned,
    commands,
    causes,
    dependencies,
    twins,
    freshTwins,
    flaky,
    harm,
    sweep,
    tree,
  ],
  cost: [needles, since, overhead, jobs, virtual, copies, standalone],
  scale: [large, stubborn, endurance, triage],
  peers: [corpus, real, formats],
};

export const SUITES: readonly Suite[] = Object.values(GROUPS).flat();
