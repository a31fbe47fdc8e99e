import type { View } from "../../model/confinement.ts";
import { transcribe } from "../../predicate/output/transcript.ts";
import { buildCacheAdvice } from "../../workspace/reuse/build_cache_advice.ts";
import { listed } from "../startup/left_out.ts";
import type { StartUpContext } from "../startup/context.ts";
import { mayTripOnNamespaces } from "./hindrances.ts";
import { type Runs, Sample } from "./sample.ts";

const ONLINE =
  "the tests keep the network, since the original does not fail in the same way without it";

export interface Choice {
  readonly view: View;
  /** The original in that view. */
  readonly sample: Sample;
  /** All the runs that went as they do in that view, which start-up need not make again. */
  readonly runs: readonly Runs[];
  readonly notices: readonly string[];
}

/**
 * Finds the view for a command: without the network, at the project's own path and with warm builds,
 * each as far as the original still fails in the same way. Most commands take two runs, which
 * start-up would have made anyway.
 */
export async function chooseView(context: StartUpContext): Promise<Choice> {
  const { snapshot } = context;
  const plain = await Sample.of(context, {}, { fresh: true });
  const [{ mechanism, milliseconds }] = plain.runs[0];
  const advised = (choice: Choice): Choice => {
    const kept = [...snapshot.buildCaches, ...choice.view.warm ?? []];
    const advice = buildCacheAdvice(plain.effects("builds"), milliseconds, kept);
    return { ...choice, notices: [...choice.notices, ...advice] };
  };
  if (mechanism === "none") return advised(choiceOf(plain));
  if (mechanism === "namespaces" && mayTripOnNamespaces(plain)) {
    const other = await underLandlock(context, plain);
    if (other) return advised(other);
  }
  const isWhole = snapshot.site?.folders.some(({ place }) => place === "");
  const own = mechanism === "namespaces" && isWhole && await atOwnPath(context, plain);
  return advised(own || await offlineIfAlike(context, plain));
}

function choiceOf(sample: Sample, alike: readonly Sample[] = [], notices: string[] = []): Choice {
  const runs = [sample, ...alike].flatMap(({ runs }) => runs);
  return { view: sample.view, sample, runs, notices };
}

async function offlineIfAlike(context: StartUpContext, online: Sample): Promise<Choice> {
  const view = { ...online.view, offline: true };
  const offline = await Sample.of(context, view, { fresh: true, timedBy: [online] });
  return await offline.agreesWith(online)
    ? choiceOf(offline, [online])
    : choiceOf(online, [], [ONLINE]);
}

/** Landlock leaves mounts, processes and sockets as they are, so it shows if namespaces are to blame. */
async function underLandlock(context: StartUpContext, plain: Sample): Promise<Choice | undefined> {
  const view = { withoutNamespaces: true };
  const second = await Sample.of(context, view, { fresh: true, watch: "pretend" });
  if (mayTripOnNamespaces(second) || await second.agreesWith(plain)) return undefined;
  const choice = await offlineIfAlike(context, await Sample.of(context, view, { fresh: true }));
  const notice = "the command fails in another way under namespaces, so Landlock confines it";
  return { ...choice, notices: [...choice.notices, notice] };
}

/** A server outside would take that path to mean the user's files, so its client gets no choice. */
async function atOwnPath(context: StartUpContext, plain: Sample): Promise<Choice | undefined> {
  const { site, buildCaches } = context.snapshot;
  const made = plain.effects("builds");
  const sound = made.filter(({ isSound }) => isSound).map(({ place }) => place);
  const warm = [...new Set([...sound, ...buildCaches])];
  const hoped = await Sample.of(context, { atOwnPath: true, offline: true, warm }, {
    timedBy: [plain],
  });
  if (hoped.runs[0].some(({ effects }) => effects?.calledServer)) return undefined;
  const configured = site!.configured.filter((folder) =>
    !sound.includes(folder) && isMentioned(folder, plain, context)
  );
  if (configured.length === 0 && await holdsWarm(hoped, plain)) return choiceOf(hoped, [plain]);

  const cold = await Sample.of(context, { atOwnPath: true, configured }, { fresh: true });
  const needsOwnPath = await cold.surelyDiffers(plain);
  // There the project and TMPDIR are two mounts, and no file can be renamed from one to the other.
  if (needsOwnPath && mayTripOnNamespaces(cold) && !mayTripOnNamespaces(plain)) return undefined;
  const choice = await offlineIfAlike(context, cold);
  // What needs the network may be a server on this machine.
  if (!needsOwnPath) return choice.view.offline ? choice : choiceOf(plain, [], [ONLINE]);
  const view = { ...choice.view, needsOwnPath, warm: [...warm, ...configured] };
  const warmed = view.warm.length > 0 && await Sample.of(context, view, { timedBy: [cold] });
  const notice = `the failure shows only at the project's own path, ${site!.top}` +
    (configured.length ? `, or with ${listed(configured)} as it is configured there` : "") +
    "; the result will need the same";
  return {
    ...choice,
    view: warmed && await holdsWarm(warmed, cold) ? view : { ...choice.view, needsOwnPath },
    notices: [...choice.notices, notice],
  };
}

/** Whether the commands name a folder, or complain of it. */
function isMentioned(place: string, { runs }: Sample, { snapshot }: StartUpContext): boolean {
  const outputs = runs[0].map(transcribe).flatMap(({ stdout, stderr }) => [stdout, stderr]);
  return [...snapshot.commands.flatMap(({ argv }) => argv), ...outputs]
    .some((text) => text.includes(place));
}

/** A failure may show only while a file is compiled, so a second run has to show it too. */
async function holdsWarm(sample: Sample, cold: Sample): Promise<boolean> {
  if (sample.view.warm?.length) {
    sample.runs.pop();
    await sample.add();
  }
  return await sample.agreesWith(cold);
}
