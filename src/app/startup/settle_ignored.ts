import { extname } from "@std/path";
import type { Ignored } from "../../workspace/listing/walk.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { type Snapshot, withoutPrivate } from "../../workspace/snapshot.ts";
import { Meter, type MeterOptions, Stop } from "../run/meter.ts";
import { after } from "../run/waiting.ts";
import { exportLinked } from "../secrets/export_linked.ts";
import { listed } from "./left_out.ts";
import type { Plan } from "./plan.ts";
import { type FailsAlike, sameFailure } from "./same_failure.ts";

const LONG_RUN_MILLISECONDS = 15_000;
/** Each costs a run. */
const MOST_KINDS = 8;

export interface Settled {
  /** With what is left of its budget of tests. */
  readonly plan: Plan;
  readonly loaded: LoadedSnapshot;
  readonly spent?: MeterOptions["spent"];
}

/**
 * Leaves out of a snapshot the ignored files without which the original fails in the same way, and
 * exports the linked ones without which it does not.
 */
export async function settleIgnored(
  plan: Plan,
  loaded: LoadedSnapshot,
  { signal, onEvent, began }: MeterOptions,
): Promise<Settled> {
  if (loaded.ignored.length + loaded.linked.length === 0) return { plan, loaded };
  const { maxTests = Infinity, maxMilliseconds } = plan.options;
  const meter = new Meter(loaded.snapshot.files, { signal, onEvent, began, maxMilliseconds });
  const clearReminder = after(
    LONG_RUN_MILLISECONDS,
    () => meter.notice("the original is still being run, to see if it needs the ignored files"),
  );
  let settled = leavingOut(loaded, []);
  try {
    const failsAlike = await sameFailure(plan, loaded.snapshot, meter);
    if (failsAlike === "uncopyable") settled = leavingOut(loaded, loaded.ignored);
    else if (failsAlike !== "refused") {
      settled = leavingOut(loaded, await findUnneeded(loaded, failsAlike));
      settled = await exportLinked(settled, failsAlike);
    }
  } catch (error) {
    // The run that follows stops too, and says so.
    if (!(error instanceof Stop)) throw error;
  } finally {
    clearReminder();
    meter.close();
  }
  const { tests, seconds } = meter;
  return {
    plan: { ...plan, options: { ...plan.options, maxTests: maxTests - tests } },
    loaded: settled,
    spent: { tests, seconds },
  };
}

function leavingOut(loaded: LoadedSnapshot, unneeded: readonly Ignored[]): LoadedSnapshot {
  const { ignored, snapshot } = loaded;
  const dropped = new Set(unneeded.map(({ place }) => place));
  const kept = ignored.map(({ place }) => place).filter((place) => !dropped.has(place));
  const notices = [
    ...dropped.size
      ? [`private or ignored, and left out of the copy: ${listed([...dropped])}`]
      : [],
    ...kept.length
      ? [`private or ignored, so copied but never reduced or exported: ${listed(kept)}`]
      : [],
  ];
  return {
    ...loaded,
    snapshot: withoutPrivate(snapshot, dropped),
    leftOut: [...loaded.leftOut ?? [], ...dropped],
    notices: [...loaded.notices, ...notices],
  };
}

export function without(snapshot: Snapshot, ignored: readonly Ignored[]): Snapshot {
  return withoutPrivate(snapshot, new Set(ignored.map(({ place }) => place)));
}

async function findUnneeded(
  { snapshot, ignored }: LoadedSnapshot,
  failsAlike: FailsAlike,
): Promise<readonly Ignored[]> {
  const isSpare = (some: readonly Ignored[]) => failsAlike(without(snapshot, some));
  if (ignored.length === 0 || await isSpare(ignored)) return ignored;
  // An old product that stayed could stand in for its source, so what is needed keeps no company.
  let unneeded: readonly Ignored[] = [];
  for (const kind of kindsOf(ignored).slice(0, MOST_KINDS)) {
    const more = [...unneeded, ...kind];
    if (more.length < ignored.length && await isSpare(more)) unneeded = more;
  }
  return unneeded;
}

/** The caches together, then the files of each extension and each folder, the largest group first. */
function kindsOf(ignored: readonly Ignored[]): Ignored[][] {
  const others = ignored.filter(({ isCache }) => !isCache);
  const kinds = Map.groupBy(others, ({ place }) => extname(place) || place);
  return [
    ignored.filter(({ isCache }) => isCache),
    ...[...kinds.values()].sort((a, b) => b.length - a.length),
  ].filter((kind) => kind.length);
}
